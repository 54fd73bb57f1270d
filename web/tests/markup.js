// What users write stays text.

import assert from "node:assert/strict";
import { press, scenario, sees } from "./browser.js";
import { api, reduce } from "./service.js";

/** It leaves a text area and an attribute, if it can. */
const MARKUP = `</textarea>"><img class=injected src=x>`;
/** A file's name has no slash, and a form would encode its double quote. */
const NAME = "<img class=injected>.c";

await scenario(
  "markup in every field is shown as text",
  async (page) => {
    const shows = async (/** @type {string} */ selector, text = MARKUP) => {
      await sees(page, selector, text);
      assert.equal(await page.locator(".injected").count(), 0);
    };
    const holds = async (/** @type {string} */ label, text = MARKUP) => {
      assert((await page.getByLabel(label).inputValue()).includes(text), label);
      await shows("h1", "");
    };
    await page
      .locator("#files")
      .setInputFiles({ name: NAME, mimeType: "text/plain", buffer: Buffer.from(`#error ${MARKUP}\nint x;\n`) });
    await shows("#chosen", NAME);
    await page.locator("#command").fill(`clang-16 -fcolor-diagnostics -c '${NAME}' '-DM=${MARKUP}'`);
    await page.getByText("Options").click();
    await page.getByLabel("Only these files").fill(MARKUP);
    await press(page, "Reduce");
    await shows("#mistake", "<img class=injected src=x>");
    await page.getByLabel("Only these files").fill(NAME);
    await page.getByLabel("Output that matches").fill(`error: .*${MARKUP}`);
    await page.getByLabel("Variables").fill(`V=${MARKUP}`);
    await page.getByLabel("Must keep succeeding").fill(`test -s '${NAME}' -a '${MARKUP}'`);
    await press(page, "Reduce");

    await sees(page, "#head .state", "done");
    const result = page.url();
    for (const selector of ["h1", "#sources pre", "mark"]) await shows(selector);
    await shows("#sources figcaption", NAME);
    assert((await page.title()).includes(MARKUP));
    assert.doesNotMatch(await page.locator("#panel").innerText(), /\[\d*m|\ufffd/);
    for (const [tab, selector] of [
      ["Diff", ".diff"],
      ["Bug report", "[data-name='bug-report.md']"],
    ]) {
      await press(page, tab);
      await shows(selector);
    }
    await press(page, "Edit the original and reduce again");
    for (const label of ["Source", "Command or", "Output that matches", "Variables", "Must keep succeeding"])
      await holds(label);
    await holds("File name", NAME);

    await page.goto(result);
    await press(page, "Triage this crash");
    await page.getByLabel("Notes").fill(MARKUP);
    await page.getByLabel("Issue or fix").fill(`https://example.org/"><img/class=injected>`);
    await press(page, "Save");
    await shows("#head a", "<img/class=injected>");
    await page.reload();
    await holds("Notes");
    await page.goto(`/crashes?q=${encodeURIComponent(MARKUP)}`);
    await holds("Search");
    await shows(".list a");

    const failed = await reduce(
      `gcc-12 -fdiagnostics-color=always -fdiagnostics-urls=always -Wall -Werror -c a.c '-DM=\x1b[1m${MARKUP}'`,
      {
        [`${NAME}/a.c`]: `void f(void) { int unused; } // ${MARKUP}\n`,
      },
      { workdir: NAME },
    );
    await page.goto(failed.page);
    await shows(".output");
    await shows(".command", `in ${NAME}`);
    await sees(page, ".output", "[-Werror=unused-variable]");
    for (const address of ["/", "/reductions"]) {
      await page.goto(address);
      await shows(".list code", `-DM=${MARKUP}`);
    }
    await page.goto(failed.page);
    await press(page, "Delete this reduction");
    await page.waitForURL("/reductions");
    await assert.rejects(api(failed.url), /no such reduction/);

    await page.goto("/settings/tokens");
    await page.getByLabel("New token").fill(MARKUP);
    await press(page, "Create");
    await shows("#tokens");
  },
  /status of 400/,
);
