// Two people, or two tabs, at work on the same thing.

import assert from "node:assert/strict";
import { inspect, press, scenario, sees } from "./browser.js";
import { CRASH_SOURCE, TOKEN, api, reduce } from "./service.js";

/**
 * @param {string} method
 * @param {string} path
 * @param {object} fields
 */
const send = (method, path, fields) => api(`/api/v1${path}`, { method, body: JSON.stringify(fields) });

/**
 * Presses Save, and waits until the form has dealt with the answer.
 * @param {import("playwright-core").Locator} form
 */
async function save(form) {
  await form.getByRole("button", { name: "Save" }).click();
  await form.and(form.page().locator(":not([aria-busy])")).waitFor();
}

await scenario(
  "a crash's form saves only what was changed, and never over a newer edit",
  async (page) => {
    let inputs = 0;
    const occur = () =>
      reduce("clang-16 -c edits.c", { "edits.c": `int v${inputs++};\n#pragma clang __debug crash\n` });
    const crash = `/crashes/${(await occur()).crash_id}`;
    const stored = () => api(`/api/v1${crash}`);
    const [form, notes] = [page.locator("form[data-edit]"), page.locator("[name=notes]")];
    await page.goto(crash);
    await send("PATCH", crash, { notes: "theirs\r\ntoo", link: "https://example.org/1" });
    await page.getByText("Fixed", { exact: true }).click();
    await save(form);
    const fixed = await stored();
    assert.deepEqual([fixed.state, fixed.notes, fixed.link], ["fixed", "theirs\r\ntoo", "https://example.org/1"]);
    assert.equal(await notes.inputValue(), "theirs\ntoo");

    // The page still shows it as fixed.
    await occur();
    await notes.fill("mine");
    await save(form);
    const reopened = await stored();
    assert.deepEqual([reopened.state, reopened.notes, Boolean(reopened.reopened_at)], ["open", "mine", true]);
    await sees(page, "#head .badge", "reopened");
    assert(await page.locator("[name=state][value=open]").isChecked());

    await send("PATCH", crash, { notes: "<b>newer</b>" });
    await notes.fill("mine, at length");
    await save(form);
    await sees(page, ".field:has([name=notes]) #mistake", "<b>newer</b>");
    assert.deepEqual([await notes.inputValue(), (await stored()).notes], ["mine, at length", "<b>newer</b>"]);
    await inspect(page, "conflict");
    await save(form);
    assert.equal((await stored()).notes, "mine, at length");

    // It is open again, as the page shows it, but for a new reason.
    await send("PATCH", crash, { state: "fixed" });
    await occur();
    await page.getByText("Fixed", { exact: true }).click();
    await save(form);
    await sees(page, "#mistake", "changed meanwhile");
    assert.equal((await stored()).state, "open");
    await save(form);
    assert.equal((await stored()).state, "fixed");
  },
  /status of 409/,
);

await scenario(
  "a project's form changes one limit, and keeps what was typed",
  async (page) => {
    const limits = async () => {
      const { max_running, retention_days } = await api("/api/v1/projects/edited");
      return [max_running, retention_days];
    };
    await send("POST", "/projects", { name: "edited", retention_days: 7 });
    await page.goto("/settings/projects");
    const form = page.locator("#limits-edited");
    await send("PATCH", "/projects/edited", { retention_days: null });
    await form.getByLabel("Jobs at once").fill("3");
    await page.getByLabel("New project").fill("beside");
    await press(page, "Create");
    await sees(page, ".project", "beside");
    await save(form);
    assert.deepEqual(await limits(), [3, null]);

    await send("PATCH", "/projects/edited", { max_running: 5 });
    await form.getByLabel("Jobs at once").fill("4");
    await save(form);
    await sees(page, "#mistake", /Jobs at once was changed meanwhile, and is now “5”/);
    assert.deepEqual(await limits(), [5, null]);
  },
  /status of 409/,
);

await scenario(
  "a page acts only in the project that its header names",
  async (page) => {
    await send("POST", "/projects", { name: "elsewhere" });
    const { token } = await send("POST", "/projects/elsewhere/tokens", { name: "tab", role: "submit" });
    await page.getByLabel("Source").fill(CRASH_SOURCE);
    await page.locator("#command").fill("clang-16 -c tabs.c");
    const tab = await page.context().newPage();
    await tab.goto(`/sign-in?token=${token}`);
    await press(page, "Reduce");
    await sees(page, "#mistake", "meant for the project default");
    await tab.goto("/reductions");
    await sees(tab, ".empty", "No reductions");

    await tab.goto(`/sign-in?token=${TOKEN}`);
    await press(page, "Reduce");
    await sees(page, "#head .state", "done");
  },
  /status of 409/,
);
