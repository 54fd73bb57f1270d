// The list of the chosen files, where each can be found, opened, renamed or removed.

import { clearMistakes } from "./api.js";
import { announce, contents, files, lonelyFolder } from "./chosen.js";
import { Trouble, byId, find, grouped, make, on } from "./dom.js";
import { emptyEditor } from "./editors.js";

const MOST_ROWS = 100;
/** With fewer, there is no need to search. */
const MANY = 8;
/** The field may hold a whole log. */
const MOST_COMMAND_CHARS = 5000;
const BY_NAME = new Intl.Collator("en", { numeric: true });

const sift = () => find("#sift", HTMLInputElement);
const pathOf = (/** @type {HTMLElement} */ button) => button.parentElement?.querySelector("code")?.textContent ?? "";

/**
 * Where a file goes in the list, as `file_order` has it in the database: 0 if the command has its path, 1 if its name,
 * and 3 if it is hidden.
 * @param {string} path from the root of the files
 * @param {string[]} words of the command, each after a slash
 */
function order(path, words) {
  const isNamed = (/** @type {string} */ end) => words.some((word) => word.endsWith(`/${end}`));
  if (isNamed(path)) return 0;
  if (isNamed(path.replace(/.*\//, ""))) return 1;
  return `/${path}`.includes("/.") ? 3 : 2;
}

/** Those that the search finds. The command's own come first, or the largest if there is too much to send. */
function found() {
  const command = find("#command", HTMLTextAreaElement).value.slice(0, MOST_COMMAND_CHARS);
  const [words, root] = [command.split(/[\s'";&|<>()=@]+/).map((word) => `/${word}`), lonelyFolder()];
  const total = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  const isTooMuch = total > Number(byId("upload").dataset.mostBytes);
  return [...files]
    .filter(([path]) => path.toLowerCase().includes(sift().value.trim().toLowerCase()))
    .map(([path, { size }]) => ({ path, size, order: isTooMuch ? -size : order(path.slice(root.length), words) }))
    .sort((one, other) => one.order - other.order || BY_NAME.compare(one.path, other.path));
}

function list() {
  const all = found();
  byId("chosen").replaceChildren(...all.slice(0, MOST_ROWS).map(row));
  byId("sifting").hidden = files.size < MANY && !sift().value;
  const part = all.length < files.size ? `${grouped(all.length)} of ` : "";
  const cut = all.length > MOST_ROWS ? `; ${MOST_ROWS} are listed` : "";
  byId("tally").textContent = `${part}${grouped(files.size)} files${cut}`;
}

/** @param {{ path: string, size: number }} file */
function row({ path, size }) {
  const amount = size < 2 ** 20 ? `${grouped(Math.ceil(size / 2 ** 10))} KiB` : `${grouped(size / 2 ** 20)} MiB`;
  const item = make("li");
  item.append(make("code", { textContent: path }), make("span", { className: "hint", textContent: amount }));
  for (const value of ["Open", "Rename", "Remove"]) {
    const ariaLabel = `${value} ${path}`;
    item.append(make("button", { type: "button", className: "quiet", textContent: value, value, ariaLabel }));
  }
  return item;
}

document.addEventListener("chosen", () => {
  clearMistakes();
  list();
});
on("input", "#sift, #command", list);
on("keydown", "#sift", (_, event) => event.key === "Enter" && event.preventDefault());

on("click", "#chosen [value=Open]", async (button) => {
  const name = pathOf(button);
  const file = files.get(name);
  if (!file) return;
  const isSmall = file.size <= Number(byId("upload").dataset.mostTextBytes);
  const source = isSmall ? await (await contents(file)).text() : "";
  // Nothing else would come back from a text area as it went in.
  if (!source.trim() || source.includes("\0") || source.includes("\ufffd")) {
    throw new Trouble(`${name} is empty, too large or not UTF-8. To replace it, add a file of that name.`);
  }
  if (!files.delete(name)) return;
  const { path, text } = emptyEditor();
  [path.value, text.value] = [name, source];
  announce();
  text.focus();
});

on("click", "#chosen [value=Rename]", (button) => {
  const before = pathOf(button);
  const [file, path] = [files.get(before), prompt("Its path, from the root of the files:", before)?.trim()];
  if (!file || !path || path === before || (files.has(path) && !confirm(`Replace ${path}?`))) return;
  files.set(path, file).delete(before);
  announce();
  byId("files").focus();
});

on("click", "#chosen [value=Remove]", (button) => {
  files.delete(pathOf(button));
  announce();
  byId("files").focus();
});

on("click", "#remove-found", () => {
  const all = found();
  if (!confirm(`Remove ${grouped(all.length)} of the files?`)) return;
  for (const { path } of all) files.delete(path);
  sift().value = "";
  announce();
  byId("files").focus();
});
