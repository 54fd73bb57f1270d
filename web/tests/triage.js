// The crash list, and a crash's page.

import assert from "node:assert/strict";
import { inspect, press, scenario, sees } from "./browser.js";
import { reduce } from "./service.js";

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

    await press(page, "Crashes");
    await press(page, "Fixed 1");
    await sees(page, ".list li:has(.fixed)", "llvm_fatal_error");
    await occur(3);
    await page.locator("#state-Open").click();
    await sees(page, ".list li:has(.open)", /llvm_fatal_error\s+reopened[^]*3 times/);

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
