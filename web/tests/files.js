// A case's files in the form, and all that the form must not lose or double.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { answering, clipboard, folderScenario, inspect, press, scenario, sees } from "./browser.js";
import { CRASH_SOURCE, api, reduce, scratch } from "./service.js";

/** @param {Record<string, string>} files */
function folderWith(files) {
  const folder = join(scratch(), "project");
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

await scenario("any of 300 files can be found, opened, renamed or removed", async (page) => {
  const others = Array.from({ length: 298 }, (_, number) => [`${number % 2 ? ".ci" : "lib"}/${number}.h`, "int a;"]);
  const files = { ...Object.fromEntries(others), "src/z.c": '#include "z.h"\n', "misplaced.h": '#include "8.h"\n' };
  await page.goto((await reduce("clang-16 -Ilib -c src/z.c", files, { priority: "7" })).page);
  assert.equal(await page.locator("#sources figure").first().getAttribute("data-name"), "src/z.c");
  await press(page, "Edit and try again");
  await sees(page, "#tally", "299 files");
  assert.equal(await page.getByLabel("File name").inputValue(), "src/z.c");
  assert.equal(await page.getByLabel("Priority").inputValue(), "7");

  await page.getByLabel("Find a file").fill(".ci/");
  await press(page, "Remove these");
  await page.getByLabel("Find a file").fill("mispl");
  await answering(page, () => press(page, "Rename misplaced.h"), "src/z.h");
  await page.getByLabel("Find a file").fill("/8.");
  await press(page, "Open lib/8.h");
  await sees(page, ".editor + .editor");
  assert.equal(await page.getByLabel("Source").last().inputValue(), "int a;");
  await page.getByLabel("Source").last().fill(CRASH_SOURCE);
  await page.getByLabel("Find a file").clear();
  await inspect(page, "many-files");
  await press(page, "Reduce");
  await sees(page, "#head .state", "done");
  await sees(page, "#sharing", "Not shared: 148 other files");
});

await scenario("the list has the command's own file first, and the others by name", async (page) => {
  const names = ["h10.h", ".hidden", "df.c", "h9.h", "rdf.c"];
  await page.locator("#files").setInputFiles(names.map((name) => join(folderWith({ [name]: "int a;" }), name)));
  await page.locator("#command").fill("gcc -c src/rdf.c");
  assert.deepEqual(await page.locator("#chosen code").allInnerTexts(), ["rdf.c", "df.c", "h9.h", "h10.h", ".hidden"]);
});

await folderScenario("a missing header comes with its project's folder", async (page) => {
  const source = { "main.c": '#include "include/crash.h"\n' };
  await page.goto(`${(await reduce("clang-16 -c main.c", source)).page}/again`);
  await page.locator("#folder").setInputFiles(folderWith({ ...source, "include/crash.h": CRASH_SOURCE }));
  await press(page, "Reduce");
  await sees(page, "#head .state", "done");
});

await folderScenario("of a folder that is too large, the largest file comes first and can go", async (page) => {
  const folder = folderWith({ "large.c": CRASH_SOURCE, "zz/core": "" });
  truncateSync(join(folder, "zz/core"), 70 << 20);
  await page.locator("#folder").setInputFiles(folder);
  await page.locator("#command").fill("clang-16 -c large.c");
  await press(page, "Reduce");
  await sees(page, "#mistake", "larger than 64 MiB");
  await sees(page, "#chosen li:first-child", /core\s*70 MiB/);
  await press(page, "Remove project/zz/core");
  await press(page, "Open project/large.c");
  await page.locator("#chosen").waitFor({ state: "hidden" });
  await press(page, "Reduce");
  await sees(page, "#head .state", "done");
});

await scenario("an example asks before it replaces text, and a second press makes no second reduction", async (page) => {
  await page.getByLabel("Source").fill(CRASH_SOURCE);
  await page.locator("#command").fill("clang-16 -c once.c");
  await answering(page, () => page.locator("[data-example]").first().click(), false);
  assert.equal(await page.getByLabel("Source").inputValue(), CRASH_SOURCE);
  // With no content, the browser stays on the form, as it does while a page is slow to come.
  await page.route("/reductions/*", (route) => route.fulfill({ status: 204 }));
  for (let presses = 0; presses < 2; presses++) {
    await Promise.all([page.waitForResponse("/reductions/*"), page.locator("#command").press("Control+Enter")]);
  }
  const { items } = await api("/api/v1/reductions");
  assert.equal(items.filter((/** @type {any} */ { command }) => command.endsWith("once.c")).length, 1);
});

await scenario("the original command is copied with its folder and its variables", async (page) => {
  const files = { "src/a.c": CRASH_SOURCE };
  const command = 'test "$MODE" = "a b" && clang-16 -fsyntax-only a.c';
  const done = await reduce(command, files, { workdir: "src", env: "MODE=a b" });
  await page.goto(`${done.page}?tab=diff`);
  await press(page, "Copy Your command");
  await sees(page, "#toast", "Copied");
  const { stderr } = spawnSync("bash", ["-c", await clipboard(page)], { cwd: folderWith(files) });
  assert.match(String(stderr), /Stack dump/);
});
