// The ways to hand in a crash.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderScenario, inspect, press, runRepro, scenario, sees } from "./browser.js";
import { CRASH_SOURCE, corpus, scratch } from "./service.js";

const COMMAND = "clang-16 -Iinclude -fsyntax-only 'src/my main.c'";

function project() {
  const folder = join(scratch(), "project");
  for (const name of ["src", "include"]) mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, "src/my main.c"), '#include "crash.h"\r\nint main(void) {}\r\n');
  writeFileSync(join(folder, "include/crash.h"), CRASH_SOURCE);
  return folder;
}

/** @param {import("./browser.js").Page} page */
async function reduceProject(page) {
  await page.locator("#command").fill(COMMAND);
  await press(page, "Reduce");
  await sees(page, "#head .state", "done");
  await sees(page, "#sources", "parser_crash");
}

await folderScenario("a folder is picked", async (page) => {
  await page.locator("#folder").setInputFiles(project());
  await sees(page, "#chosen", "include/crash.h");
  await inspect(page, "form-files");
  await reduceProject(page);
  await runRepro(page);
});

await folderScenario("a folder and an archive are dropped", async (page) => {
  const cwd = project();
  execFileSync("tar", ["-czf", "headers.tar.gz", "include"], { cwd });
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(cwd, "src"), join(cwd, "headers.tar.gz")], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
  await sees(page, "#chosen", /headers\.tar\.gz.*src\/my main\.c/);
  await reduceProject(page);
});

await scenario("the command is taken from a pasted log", async (page) => {
  const cwd = project();
  const { stderr } = spawnSync("bash", ["-c", `${COMMAND} -fcolor-diagnostics`], { cwd, encoding: "utf8" });
  await page.evaluate((log) => navigator.clipboard.writeText(log), `It dies like this:\n\n$ make\n${stderr}`);
  await page.locator("#command").press("Control+V");
  await sees(page, "#taken", "It reads src/my main.c.");
  assert.match(await page.locator("#command").inputValue(), /^\S*clang-16 -Iinclude -fsyntax-only [^\n]*$/);
  await page.getByLabel("Source").fill(readFileSync(join(cwd, "src/my main.c"), "utf8"));
  await press(page, "Paste another");
  await page.keyboard.type("include/crash.h");
  await page.getByLabel("Source").last().fill(CRASH_SOURCE);
  await inspect(page, "form-log");
  await press(page, "Reduce");
  await sees(page, "#head .state", "done");
});

await scenario("the log of a parallel build gives the command that crashed, and not the last", async (page) => {
  const cwd = scratch();
  const { files } = corpus("c-omp-rdf");
  copyFileSync(join(files, "rdf.c"), join(cwd, "rdf.c"));
  for (const name of ["io.c", "main.c"]) writeFileSync(join(cwd, name), "int a;\n");
  // The crash waits until the other commands have been printed.
  const makefile = "SHELL = ./in-order\nall: io.o rdf.o main.o\n%.o: %.c\n\tgcc-12 -fopenmp -c $< -o $@\n";
  const shell = '#!/bin/sh\ncase $2 in *rdf*) until test -e main.o; do sleep 0.05; done; esac\nexec sh "$@"\n';
  writeFileSync(join(cwd, "Makefile"), makefile);
  writeFileSync(join(cwd, "in-order"), shell, { mode: 0o755 });
  const { stdout } = spawnSync("bash", ["-c", "make -k -j3 2>&1"], { cwd, encoding: "utf8", env: { PATH: "/usr/bin" } });
  assert.match(stdout, /-c main\.c[^]*internal compiler error/);

  await page.evaluate((log) => navigator.clipboard.writeText(log), stdout);
  await page.locator("#command").press("Control+V");
  await sees(page, "#taken", "It reads rdf.c.");
  assert.equal(await page.locator("#command").inputValue(), "gcc-12 -fopenmp -c rdf.c -o rdf.o");
  await page.locator("#files").setInputFiles(join(cwd, "rdf.c"));
  await press(page, "Reduce");
  await sees(page, "#head .state", "done");
});

await scenario("typing starts in the source, and outlasts a reload", async (page) => {
  await sees(page, "[data-text]:focus");
  await page.keyboard.insertText('#include "b.h"');
  await page.keyboard.press("Tab");
  await page.keyboard.insertText("clang-16 -fsyntax-only typed.c");
  await press(page, "Paste another");
  await page.keyboard.insertText("b.h");
  await page.getByLabel("Source").last().fill(CRASH_SOURCE);
  await page.getByText("Options").click();
  await page.getByLabel("system headers").check();
  await page.reload();
  assert(await page.getByLabel("system headers").isChecked());
  await press(page, "Reduce");
  await sees(page, "#head .state", "done");
  await sees(page, ".command", "typed.c");
  await page.goBack();
  await sees(page, "#upload");
  assert.equal(await page.getByLabel("File name").last().inputValue(), "b.h");
  await page.goto("/reductions");
  await press(page, "New");
  await sees(page, "#command:placeholder-shown");
});

await scenario(
  "a mistake is shown beside its field, and nothing is lost",
  async (page) => {
    const refused = async (/** @type {string} */ field, /** @type {string} */ text) => {
      await press(page, "Reduce");
      await sees(page, `.field:has(${field}:focus) #mistake`, text);
      assert.equal(await page.locator(":focus").getAttribute("aria-invalid"), "true");
    };
    await refused("#command", "The command is missing");
    await page.locator("#command").fill("clang-16 -c kept.c");
    await refused("[data-text]", "The upload is empty");
    await page
      .locator("#files")
      .setInputFiles({ name: "kept.h", mimeType: "text/plain", buffer: Buffer.from("int a;") });
    await page.getByLabel("Source").fill(CRASH_SOURCE);
    await page.locator("#command").fill('clang-16 -c "kept.c');
    await refused("#command", "a quote is never closed");
    await page.locator("#command").fill("clang-16 --version");
    await refused("[data-text]", "has no file name");
    await page.getByLabel("File name").fill("\x1b[1mkept.c");
    await refused("[data-text]", "control character");
    await page.getByLabel("File name").clear();
    await page.locator("#command").fill("clang-99 -c kept.c");
    await refused("#command", "lacks clang-99");
    await page.locator("#command").fill("clang-16 -c kept.c");
    await page.getByText("Options").click();
    for (const [name, wrong, text] of [
      ["match", "(", "regular expression"],
      ["env", "1=2", "not valid"],
      ["priority", "99999999999999999999", "Priority is not valid"],
      ["time_limit", "soon", "Time limit is not valid"],
    ]) {
      await page.locator(`[name=${name}]`).fill(wrong);
      await page.getByText("Options").first().click();
      await refused(`[name=${name}]`, text);
      if (name === "time_limit") await inspect(page, "form-mistake");
      await page.locator(`[name=${name}]`).clear();
    }
    await sees(page, "#chosen", "kept.h");
    await press(page, "Reduce");
    await sees(page, "#head .state", "done");
  },
  /status of 400/,
);
