// A reduction while it runs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { answering, inspect, press, runRepro, scenario, sees, signedIn } from "./browser.js";
import { CRASH_SOURCE, api, corpus, submit } from "./service.js";

await scenario("a real kernel shrinks in view, and what is kept crashes", async (page) => {
  const { command, files } = corpus("c-omp-rdf");
  const original = readFileSync(join(files, "rdf.c"), "utf8");
  await page.locator("#files").setInputFiles(join(files, "rdf.c"));
  // It soon loses a part, and then takes many minutes to find that it needs the rest.
  await page.locator("#command").fill(`sleep 0.3; test $(wc -c < rdf.c) -ge 5000 && ${command}`);
  await press(page, "Reduce");
  await page.waitForURL("/reductions/*");
  try {
    await sees(page, "h1", "internal compiler error");
    const hasShrunk = (/** @type {number} */ length) => {
      const [now, before] = ["tokens", "before"].map((id) => document.getElementById(id)?.textContent);
      return now !== before && (document.querySelector("#sources code")?.textContent ?? "").length < length - 500;
    };
    await page.waitForFunction(hasShrunk, original.length);
    await page.reload();
    await page.waitForFunction(hasShrunk, original.length);
    await sees(page, "#phase", "Reducing");
    await sees(page, "#worker", /For \d+ \w+ on/);
    await sees(page, "#chart .curve");
    await sees(page, "#sources .keyword");
    await sees(page, ".overview");
    await press(page, "Make a link");
    await sees(page, "[data-issued]");
    await inspect(page, "live");

    const other = await signedIn();
    await other.goto((await submit("clang-16 -c behind.c", { "behind.c": CRASH_SOURCE })).page);
    await sees(other, "#place", "Number 1");
    await press(other, "Cancel");
    await sees(other, "#head .state", "cancelled");
    await inspect(other, "cancelled");

    await answering(page, () => press(page, "Cancel"), false);
    await press(page, "Stop and keep this");
    await sees(page, ".notice", "stopped early");
    assert.match(await page.locator("[data-issued] input").inputValue(), /share=/);
    const kept = readFileSync(join(await runRepro(page), "files/rdf.c"), "utf8");
    assert(kept.length < original.length);
    assert.doesNotMatch(kept, /^\s*\n|\n{4}/);
  } finally {
    await api(`/api/v1${new URL(page.url()).pathname}/cancel`, { method: "POST" });
  }
});

await scenario("a first run that hangs is cancelled and reduced as a hang", async (page) => {
  const stuck = await submit("python3 stuck.py", { "stuck.py": "import time\ntime.sleep(1000)\n" });
  await page.goto(stuck.page);
  await sees(page, "#hang");
  await inspect(page, "stuck");
  await press(page, "Cancel, and reduce it as a hang");
  await sees(page, "h1", "Reduce again");
  assert.equal((await api(stuck.url)).state, "cancelled");
  await page.getByLabel("Still running after").fill("0.2");
  await page.getByLabel("Time limit").fill("0");
  await press(page, "Reduce");
  await sees(page, "#head .state", "done");
});
