// A reduction that has ended.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { clipboard, download, inspect, press, runRepro, scenario, sees } from "./browser.js";
import { CRASH_SOURCE, reduce, scratch } from "./service.js";

await scenario("an example gives a repro, with all that goes with it", async (page) => {
  await inspect(page, "form");
  await page.getByRole("button", { name: "HIP kernel" }).click();
  await sees(page, "#head .state", "done");
  await sees(page, "mark", "unsupported libcall legalization");
  assert.equal(await page.locator("mark", { hasText: "PLEASE submit" }).count(), 0);
  await inspect(page, "result");

  const repro = readFileSync(join(await runRepro(page), "files/ntt.hip"), "utf8");
  assert.equal(readFileSync(await download(page, "Download ntt.hip"), "utf8"), repro);
  await press(page, "Copy ntt.hip");
  await sees(page, "#toast", "Copied");
  assert.equal((await clipboard(page)).trim(), repro.trim());

  await press(page, "Diff");
  await sees(page, ".fold", "lines removed");
  await sees(page, "[data-name='Your command']", "--offload-arch=gfx90a");
  await inspect(page, "diff");
  for (const [tab, selector, text] of [
    ["Versions", "tr", /clang\+\+-16\s+same bug/],
    ["Tests", "#panel pre", "XFAIL"],
    ["IR repro", "#panel pre", "define"],
    ["Bug report", "[data-name='bug-report.md']", "libcall"],
  ]) {
    await press(page, String(tab));
    await sees(page, String(selector), text);
    await inspect(page, String(tab).toLowerCase().replace(" ", "-"));
  }
  assert(await page.locator("#last-pass").isHidden());
  await press(page, "IR repro");
  assert.match(await download(page, "Download ntt_fixed.ll"), /ntt_fixed\.ll$/);
  await press(page, "Bug report");
  await page.reload();
  assert.match(readFileSync(await download(page, "Download bug-report.md"), "utf8"), /libcall/);
});

await scenario("a pipeline's result marks its frames, and leads to the last pass alone", async (page) => {
  const source = `func.func @copy(%m: memref<8xcomplex<f32>>) {
  linalg.copy ins(%m : memref<8xcomplex<f32>>) outs(%m : memref<8xcomplex<f32>>)
  return
}`;
  const command = "mlir-opt-16 a.mlir -convert-linalg-to-affine-loops -affine-super-vectorize=virtual-vector-size=8";
  await page.goto((await reduce(command, { "a.mlir": source })).page);
  await sees(page, "#last-pass code", /^(?!.*convert-linalg).*affine-super-vectorize/);
  await sees(page, "mark", /#\d+ 0x/);
  assert.equal(await page.locator("mark", { hasText: /PLEASE submit|Program arguments/ }).count(), 0);
  await press(page, "Show that repro");
  await sees(page, "#panel pre", "affine.for");
  await inspect(page, "last-pass");
});

await scenario("the folds of a long diff open from either end, or at a line", async (page) => {
  const declarations = Array.from({ length: 1000 }, (_, index) => `int v${index + 1};\n`).join("");
  const { page: address } = await reduce("clang-16 -fsyntax-only long.c", { "long.c": declarations + CRASH_SOURCE });
  await page.goto(`${address}?tab=diff`);
  assert((await page.locator(".diff .line").count()) < 20);
  for (const [button, number] of [
    ["Show the last 400", 900],
    ["Show the first 400", 300],
    ["Show", 500],
  ]) {
    await press(page, String(button));
    await sees(page, `.removed [data-number="${number}"]`, `int v${number};`);
  }
  assert.equal(await page.locator(".removed .line", { hasText: /int v\d/ }).count(), 1000);

  for (const [line, selector, text] of [
    ["5000", "#jump", "no such line"],
    ["long.c:700:5", "#target + div .line:first-child", "int v700;"],
  ]) {
    await page.getByLabel("Line of the original").fill(line);
    await press(page, "Go to line");
    await sees(page, selector, text);
  }
  await inspect(page, "diff-line");
});

await scenario("a failed job says why, and can be put right", async (page) => {
  const files = { "a.c": '#include "b.h"\nint f(void) { return missing; }\n', "b.h": "", "data.bin": "\0" };
  const command = "test -e data.bin && clang-16 -fcolor-diagnostics -c a.c";
  await page.goto((await reduce(command, files, { time_limit: "600" })).page);
  await sees(page, ".notice", "What to try");
  await sees(page, "mark", "error: use of undeclared identifier 'missing'");
  await inspect(page, "failed");

  await press(page, "Keep this failure");
  assert.equal(await page.locator("#option-match").inputValue(), "use of undeclared identifier");
  await page.locator("#option-match").fill("");
  await sees(page, "#chosen", /data\.bin.*b\.h/);
  assert.equal(Number(await page.getByLabel("Time limit").inputValue()), 600);
  await inspect(page, "again");
  await page.getByLabel("Source").fill(`#include "b.h"\n${CRASH_SOURCE}`);
  await press(page, "Reduce");
  await sees(page, "#head .state", "done");

  await press(page, "Reduce again");
  await sees(page, "h1", "Reduce again");
  assert.doesNotMatch(await page.getByLabel("Source").inputValue(), /unneeded/);
});

await scenario("what is copied from a result crashes, though it has an empty file and a folder", async (page) => {
  const files = { "src/a.c": CRASH_SOURCE, "my lib/first.c": "int unneeded;\n" };
  const command = "test -e '../my lib/first.c' && clang-16 -fsyntax-only '../my lib/first.c' a.c";
  await page.goto((await reduce(command, files, { workdir: "src" })).page);
  await sees(page, "[data-name='my lib/first.c']", "an empty file");
  await inspect(page, "empty-file");
  const copied = [];
  for (const name of ["src/a.c", "my lib/first.c", "Command"]) {
    await press(page, `Copy ${name}`);
    await page.locator("#toast span").evaluate((toast) => toast.remove());
    copied.push(await clipboard(page));
  }
  const [source, ...lines] = copied;
  const script = `mkdir src && cat > src/a.c\n${lines.join("\n")}`;
  assert.match(String(spawnSync("bash", ["-c", script], { cwd: scratch(), input: source }).stderr), /Stack dump/);
});

await scenario("a wrong result comes from the form, and both of its commands work when pasted", async (page) => {
  await page.getByLabel("File name").fill("src/sign.c");
  await page.getByLabel("Source").fill("int main() { return (char)200 < 0; }\n");
  await page.locator("#command").fill("gcc-12 -funsigned-char sign.c && ./a.out");
  await press(page, "a reference");
  await page.getByLabel("Another answer").fill("gcc-12 -fsigned-char sign.c && ./a.out # as it should be");
  await page.getByLabel("Working folder").fill("src");
  await page.getByLabel("Time limit").fill("0");
  await press(page, "Reduce");
  await sees(page, "#tabs", "Answers");
  await sees(page, "[data-name='Expected, exit status 1']", "Nothing was printed");
  await inspect(page, "wrong-result");
  const cwd = join(await runRepro(page), "files");

  await press(page, "Triage this crash");
  await sees(page, "h1", "Wrong result (src/sign.c)");
  let script = "";
  for (const name of ["Command", "Reference"]) {
    await press(page, `Copy ${name}`);
    await page.locator("#toast span").evaluate((toast) => toast.remove());
    script += `${await clipboard(page)}\necho $?\n`;
  }
  const { stdout, stderr } = spawnSync("bash", ["-c", script], { cwd, encoding: "utf8" });
  assert.equal(stderr + stdout, "0\n1\n");
});
