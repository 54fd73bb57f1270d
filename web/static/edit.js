// Forms that edit something which others edit too. They send only what was changed, and say what it was before.
// data-edit is its address in the API, and data-saved its fields as this page last saw them.

import { attempt, call, refusal } from "./api.js";
import { Trouble, on, toast } from "./dom.js";
import { refresh } from "./page.js";

/** @typedef {Record<string, string | number | null>} Fields */

/** @type {Record<string, string[]>} a field that the service also changes by itself, and where that shows */
const TRACES = { state: ["reopened_at"] };

on("submit", "form[data-edit]", (form, event) => {
  event.preventDefault();
  if (!(form instanceof HTMLFormElement)) return;
  const changes = changed(form);
  for (const name of Object.keys(changes).filter((name) => changes[name] !== null)) {
    const question = form.querySelector(`[data-confirm-change]:has([name=${name}])`);
    if (question && !confirm(question.getAttribute("data-confirm-change") ?? "")) return;
  }
  return attempt(form, () => save(form, changes));
});

addEventListener("beforeunload", (event) => {
  const forms = [...document.forms].filter((form) => form.dataset.edit);
  if (forms.some((form) => Object.keys(changed(form)).length)) event.preventDefault();
});

// An address that is pasted often has a space around it.
on("change", "[inputmode=url]", (field) => field instanceof HTMLInputElement && (field.value = field.value.trim()));

/**
 * @param {HTMLFormElement} form
 * @param {Fields} changes
 */
async function save(form, changes) {
  const { edit: address = "", refresh: part } = form.dataset;
  const names = Object.keys(changes);
  try {
    const was = pick(saved(form), names);
    takeOver(form, await call("PATCH", address, JSON.stringify({ ...changes, was })), names);
    toast("Saved.");
  } catch (error) {
    if (!(error instanceof Trouble && error.kind === "changed_meanwhile" && error.field)) throw error;
    const { field } = error;
    const now = await call("GET", address);
    takeOver(form, now, [field]);
    if (part) await refresh([part]);
    const value = now[field] === null || now[field] === "" ? "empty" : `“${now[field]}”`;
    const cause = `The field \`${field}\` was changed meanwhile, and is now ${value}.`;
    throw refusal({ field, cause, remedy: "Nothing was saved. Save again to replace that with yours." });
  }
  if (part) await refresh([part]);
}

/**
 * Shows the service's values in the fields that the user has left alone. Those that are `seen` keep what was
 * typed, and from now on count as changes to the service's values.
 * @param {HTMLFormElement} form
 * @param {Fields} now
 * @param {string[]} seen
 */
function takeOver(form, now, seen) {
  const changes = changed(form);
  const untouched = Object.keys(typed(form)).filter((name) => !(name in changes) && !seen.includes(name));
  for (const name of untouched) Object.assign(form.elements.namedItem(name) ?? {}, { value: String(now[name] ?? "") });
  form.dataset.saved = JSON.stringify({ ...saved(form), ...pick(now, [...untouched, ...seen]) });
}

/**
 * @param {Fields} fields
 * @param {string[]} names
 */
function pick(fields, names) {
  const all = names.flatMap((name) => [name, ...(TRACES[name] ?? [])]);
  return Object.fromEntries(all.map((name) => [name, fields[name]]));
}

/**
 * @param {HTMLFormElement} form
 * @returns {Fields}
 */
function saved(form) {
  return JSON.parse(form.dataset.saved ?? "{}");
}

/**
 * @param {HTMLFormElement} form
 * @returns {Fields}
 */
function typed(form) {
  const isNumber = (/** @type {string} */ name) => form.querySelector(`[name=${name}][type=number]`);
  const entries = [...new FormData(form)];
  return Object.fromEntries(entries.map(([name, text]) => [name, isNumber(name) ? (text ? +text : null) : `${text}`]));
}

/** @param {HTMLFormElement} form */
function changed(form) {
  // A text area has only one kind of line break.
  const plain = (/** @type {unknown} */ value) => String(value).replace(/\r\n?/g, "\n");
  const before = saved(form);
  return Object.fromEntries(Object.entries(typed(form)).filter(([name, now]) => plain(now) !== plain(before[name])));
}
