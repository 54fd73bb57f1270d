// A new installation, which has no worker at first.

import assert from "node:assert/strict";
import { inspect, press, scenario, sees } from "./browser.js";
import { CRASH_SOURCE, start, stop } from "./service.js";

await scenario("an empty service says what to do", async (page) => {
  await sees(page, ".notice", "No worker is running");
  assert.equal(await page.locator("[data-example]").count(), 0);
  await inspect(page, "form-no-worker");
  for (const [section, text] of [
    ["Reductions", "No reductions"],
    ["Crashes", "No crashes yet"],
    ["Settings", "No worker"],
  ]) {
    await press(page, section);
    await sees(page, ".empty", text);
    await inspect(page, `${section.toLowerCase()}-empty`);
  }
});

await scenario(
  "a waiting page outlasts a restart of the service",
  async (page) => {
    await page.getByLabel("Source").fill(CRASH_SOURCE);
    await page.locator("#command").fill("clang-16 -fsyntax-only first.c");
    await page.keyboard.press("Control+Enter");
    await sees(page, "#place", "Number 1");
    await sees(page, "#sharing", "once the first run has shown");
    await inspect(page, "queued");
    await stop();
    await sees(page, "#offline");
    await inspect(page, "offline");
    await start(1);
    await sees(page, "#head .state", "done");
    await sees(page, "#shared-files", "first.c");
    assert.doesNotMatch(await page.locator('[data-name="first.c"]').innerText(), /unneeded/);
  },
  /net::ERR_/,
);
