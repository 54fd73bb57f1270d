// The form for a new reduction. It goes to the API, so that a refusal loses nothing that was typed or chosen.

import { attempt, call, clearMistakes, refusal } from "./api.js";
import { choose, chooseDropped, forgetAll, list, parts } from "./chosen.js";
import { byId, find, on } from "./dom.js";

const form = () => find("#upload", HTMLFormElement);
const command = () => find("#command", HTMLTextAreaElement);

/** What was pasted, while the command that was taken from it stands in its place. */
let log = "";
/** The user wants this text as the command, though it reads like a log. */
let insisted = "";

function editors() {
  return [...byId("editors").children].map((editor) => ({
    editor,
    path: find("[data-path]", HTMLInputElement, editor),
    text: find("[data-text]", HTMLTextAreaElement, editor),
  }));
}

/**
 * If the field holds a log, its command takes its place.
 * @returns {Promise<string[] | undefined>} the sources that the command names, unless the API will refuse it
 */
async function readCommand() {
  const text = command().value;
  const found = await call("POST", "/paste", text);
  if (!found.is_log || text === insisted || text !== command().value) return found.command ? found.sources : undefined;
  const of = found.crash ? `a log of “${found.crash}”` : "a log";
  const cause = `The command is not in this text, ${of}.`;
  if (!found.command) throw refusal({ field: "command", cause, remedy: "Type it here." });
  [log, command().value] = [text, found.command];
  const needed = found.sources.length ? ` It reads ${found.sources.join(", ")}.` : "";
  find("#taken span", HTMLElement).textContent = `Taken from ${of}.${needed}`;
  byId("taken").hidden = false;
  return found.sources;
}

async function submit() {
  if (!command().value.trim()) {
    const remedy = "Type the line that crashes, or paste its log.";
    throw refusal({ field: "command", cause: "The command is missing.", remedy });
  }
  const pasted = editors().filter(({ text }) => text.value.trim());
  const files = await parts(!pasted.length);
  const isTaken = (/** @type {string} */ name) =>
    files.some((part) => part[2] === name) || pasted.some(({ path }) => path.value.trim() === name);
  const sources = await readCommand();
  for (const { path, text } of pasted) {
    const name = path.value.trim() || sources?.find((name) => !isTaken(name));
    if (!name && sources) {
      const remedy = "Type one above it, or name the file in the command.";
      throw refusal({ field: "file", cause: "The pasted source has no file name.", remedy });
    }
    files.push(["file", new Blob([text.value]), name ?? ""]);
  }
  const unsendable = files.find((part) => /\p{Cc}/u.test(part[2]));
  if (unsendable) {
    const cause = `The file name ${JSON.stringify(unsendable[2])} has a control character.`;
    throw refusal({ field: "file", cause, remedy: "Rename the file, or remove it." });
  }
  const mostBytes = Number(form().dataset.mostBytes);
  if (files.reduce((sum, part) => sum + part[1].size, 0) > mostBytes) {
    const remedy = "Keep those that the command reads, or add them as an archive.";
    throw refusal({ field: "file", cause: `The files are larger than ${mostBytes >> 20} MiB.`, remedy });
  }
  const body = new FormData();
  for (const [name, value] of new FormData(form())) {
    const isList = form().querySelector(`[name=${name}][data-lines]`);
    for (const line of isList ? String(value).split("\n") : [String(value)]) body.append(name, line.trim());
  }
  for (const part of files) body.append(...part);
  const reduction = await call("POST", "/api/v1/reductions", body);
  // It fails at once if no worker has its compiler.
  if (reduction.error) throw refusal(reduction.error);
  location.assign(reduction.page);
}

on("submit", "#upload", (form, event) => {
  event.preventDefault();
  return attempt(form, submit);
});

on("keydown", "#upload", (_, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form().requestSubmit();
});

on("input", "#command", (_, event) => {
  byId("taken").hidden = true;
  clearMistakes();
  const isPaste = event instanceof InputEvent && event.inputType === "insertFromPaste";
  if (isPaste) return attempt(find(".field:has(#command)", HTMLElement), async () => void (await readCommand()));
});

on("click", "#taken button", () => {
  command().value = insisted = log;
  byId("taken").hidden = true;
  command().focus();
});

function addEditor() {
  byId("editors").append(editors()[0].editor.cloneNode(true));
  const { path, text } = editors().reverse()[0];
  path.value = text.value = "";
  return path;
}

on("click", "#add-editor", () => {
  addEditor().focus();
  clearMistakes();
});

on("change", "#files, #folder", (picker) => {
  if (!(picker instanceof HTMLInputElement)) return;
  choose([...(picker.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
  picker.value = "";
});

// The whole page takes a drop, since the browser would leave it for a file that lands beside the form.
const PAGE = "html:has(#upload)";
on("dragover", PAGE, (_, event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  form().classList.add("dropping");
});
on("dragleave", PAGE, () => form().classList.remove("dropping"));
on("drop", PAGE, (_, event) => {
  form().classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  return chooseDropped(event.dataTransfer);
});

on("click", "[data-example]", ({ dataset }) => {
  form().reset();
  forgetAll();
  const [{ path, text }, ...others] = editors();
  for (const { editor } of others) editor.remove();
  [path.value, text.value, command().value] = [dataset.example ?? "", dataset.source ?? "", dataset.command ?? ""];
  form().requestSubmit();
});

function controls() {
  return /** @type {HTMLInputElement[]} */ ([...form().querySelectorAll("textarea, input:not([type=file])")]);
}

// What was typed goes with the page's place in the history, so it outlasts a reload and no other page sees it.
function keep() {
  const values = controls().map(({ type, checked, value }) => (type === "checkbox" ? checked : value));
  history.replaceState({ editors: editors().length, values, isOpen: byId("options").hasAttribute("open") }, "");
}

/** @param {{ editors: number, values: (string | boolean)[], isOpen: boolean }} kept */
function restore(kept) {
  while (editors().length < kept.editors) addEditor();
  for (const { editor } of editors().slice(kept.editors)) editor.remove();
  for (const [index, control] of controls().entries()) {
    Object.assign(control, { [control.type === "checkbox" ? "checked" : "value"]: kept.values[index] ?? "" });
  }
  byId("options").toggleAttribute("open", kept.isOpen);
}

if (document.getElementById("upload")) {
  if (history.state) restore(history.state);
  addEventListener("beforeunload", keep);
  list();
}
