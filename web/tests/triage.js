// The crash list, and a crash's page.

import assert from "node:assert/strict";
import { inspect, press, scenario, sees } from "./browser.js";
import { api, origin, reduce } from "./service.js";

/** @param {number} number makes it another input */
const occur = (number) =>
  reduce("clang-16 -c fatal.c", { "fatal.c": `int v${number};\n#pragma clang __debug llvm_fatal_error\n` });

await scenario(
  "a crash is found, marked as fixed, and reopened",
  async (page) => {
    await occur(1);
    await occur(2);
    await press(page, "Crashes");
    await sees(page, ".list li", /llvm_fatal_error\s+new[^]*2 times/);
    await inspect(page, "crashes");
    await page.getByLabel("Order").selectOption("count");
    await page.waitForURL(/sort=count/);
    await page.getByLabel("Order").selectOption("");
    await page.getByLabel("Search").fill("no such words");
    await sees(page, ".empty", "No open crash matches");
    await page.getByLabel("Search").fill("LLVM_fatal");
    await sees(page, ".list li");
    assert.equal(new URL(page.url()).search, "?state=open&q=LLVM_fatal");
    await page.reload();
    await page.locator(".list a").click();

    await sees(page, "#sources", "llvm_fatal_error");
    assert.equal(await page.locator(".list li").count(), 2);
    await page.getByText("Fixed", { exact: true }).click();
    await page.getByLabel("Notes").fill("Only in debug pragmas.");
    await page.getByLabel("Issue or fix").fill("javascript:alert(1)");
    await press(page, "Save");
    await sees(page, ".field:has([name=link]) #mistake", "https://");
    await page.getByLabel("Issue or fix").fill(" https://example.org/issues/12 ");
    await press(page, "Save");
    await sees(page, "#head .state", "fixed");
    await page.reload();
    assert.equal(await page.getByLabel("Notes").inputValue(), "Only in debug pragmas.");
    await inspect(page, "crash");

    await page.goto("/crashes?state=open&q=debug+pragmas");
    await press(page, "Look in all states");
    await sees(page, ".list li:has(.fixed)");
    assert.equal(await page.locator(".list li").count(), 1);
    await press(page, "Crashes");
    await press(page, "Fixed 1");
    await sees(page, ".list li:has(.fixed)", "llvm_fatal_error");
    await occur(3);
    await page.locator("#state-Open").click();
    await sees(page, ".list li:has(.open)", /llvm_fatal_error\s+reopened[^]*3 times/);
    await page.goto("/crashes?state=reopened");
    await sees(page, ".list li", "llvm_fatal_error");
    assert.equal(await page.locator(".list li").count(), await page.locator(".list li", { hasText: "reopened" }).count());

    await page.goto("/reductions?state=done&limit=2");
    const first = await page.locator(".list a").first().getAttribute("href");
    await press(page, "Next page");
    await sees(page, ".pager", "First page");
    assert.notEqual(await page.locator(".list a").first().getAttribute("href"), first);
    await page.goto("/reductions");
    await inspect(page, "reductions");
  },
  /status of 400/,
);

await scenario(
  "a suggested crash is merged, and split off again",
  async (page) => {
    /** @type {(type: string, level: string) => Promise<any>} */
    const store = (type, level) =>
      reduce(
        `clang-14 --target=m68k-linux-gnu ${level} -S store.c`,
        { "store.c": `${type} a[7];\nvoid g() { a[5] = 1; }\n` },
        { time_limit: "0" },
      );
    const [short, byte] = [await store("short", "-O0"), await store("char", "-O0"), await store("short", "-O1")];
    await api(`${short.url}/extras?wait=120`);
    await page.goto("/crashes?q=store");
    await sees(page, ".list li", "probably the same as 1 more");
    await page.goto(`/crashes/${short.crash_id}`);
    await sees(page, "#suggestions", /store \(s8\)\s+With .*char for short, the repro of this crash shows that one/);
    await inspect(page, "crash-suggestion");
    await press(page, "Merge into this");
    await sees(page, "#head", "seen 3 times");
    await page.goto(`/crashes/${byte.crash_id}`);
    await sees(page, "#merged", "store (s8)");
    await inspect(page, "crash-merged");
    await press(page, "Split off");
    await sees(page, "h1", "store (s8)");
    assert.equal(await page.locator("#suggestions").count(), 0);

    await page.goto(`/crashes/${short.crash_id}`);
    await page.getByLabel("Split off the commands").fill("-O3");
    await press(page, "Split");
    await sees(page, "#mistake", "does not tell");
    await page.getByLabel("Split off the commands").fill("-O1");
    await press(page, "Split");
    await sees(page, ".list li", "only with -O1");
    await page.locator(".list li", { hasText: "only with -O1" }).locator("a").click();
    await sees(page, "#head", "only with -O1");
    await page.getByLabel("Merge another crash").fill(`${origin}/crashes/${short.crash_id}`);
    await press(page, "Merge");
    await sees(page, "#head", "seen 2 times");

    await page.goto(`${short.page}?tab=cause`);
    await sees(page, "#panel", "The likely culprit is the pass");
    await inspect(page, "cause");
  },
  /status of 400/,
);
