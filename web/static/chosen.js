// The files that were picked or dropped.

import { call, clearMistakes, reach, refusal } from "./api.js";
import { Trouble, byId, grouped, make } from "./dom.js";

const ARCHIVE = /^[^/]*\.(zip|tar|tgz|tzst|tar\.gz|tar\.zst)$/i;
const MOST_CHIPS = 24;

/** @type {Map<string, File>} by relative path */
const files = new Map();

/** @param {Iterable<[string, File]>} found */
export function choose(found) {
  for (const [path, file] of found) {
    if (!path.split("/").includes(".git")) files.set(path, file);
  }
  list();
}

export function forgetAll() {
  files.clear();
  delete byId("chosen").dataset.kept;
  list();
}

/**
 * The entries must be taken while the event lasts.
 * @param {DataTransfer} dropped
 */
export async function chooseDropped(dropped) {
  const items = [...dropped.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  for (const { entry, file } of items) {
    if (entry?.isDirectory) choose(await walk(entry));
    else if (file) choose([[file.name, file]]);
  }
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function walk(entry) {
  /** @param {(error: Trouble) => void} fail */
  const unreadable = (fail) => () => fail(new Trouble(`${entry.name} cannot be read.`));
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise((got, fail) => file.file(got, unreadable(fail)))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const next = () => new Promise((got, fail) => reader.readEntries(got, unreadable(fail)));
  const found = [];
  for (let some = await next(); some.length; some = await next()) {
    found.push(await Promise.all(some.filter(({ name }) => name !== ".git").map(walk)));
  }
  return found.flat(2);
}

/**
 * As fields of the API's form. A folder that is all there is becomes the working folder, and so loses its name.
 * @param {boolean} isAlone
 * @returns {Promise<["file" | "archive", Blob, string][]>}
 */
export async function parts(isAlone) {
  const { kept } = byId("chosen").dataset;
  const roots = new Set([...files.keys()].map((path) => path.slice(0, path.indexOf("/") + 1)));
  const root = isAlone && !kept && roots.size === 1 ? [...roots][0] : "";
  /** @type {["file" | "archive", Blob, string][]} */
  const all = [...files].map(([path, file]) => [
    ARCHIVE.test(path) ? "archive" : "file",
    file,
    path.slice(root.length),
  ]);
  if (!kept) return all;
  const response = await reach(kept);
  // The session is at fault, and the API says how.
  if (response.status === 401 || response.status === 409) await call("GET", "/api/v1/me");
  const remedy = "Remove them, and add your own.";
  if (!response.ok) throw refusal({ field: "file", cause: "The unchanged files are gone.", remedy });
  return [...all, ["archive", await response.blob(), "kept.tar.gz"]];
}

export function list() {
  const shown = byId("chosen");
  const paths = [...files.keys()];
  const [named, rest] = [paths.slice(0, MOST_CHIPS), paths.slice(MOST_CHIPS)];
  const chips = named.map((path) => chip(path, () => files.delete(path)));
  if (rest.length) chips.push(chip(`${grouped(rest.length)} more`, () => rest.forEach((path) => files.delete(path))));
  if (shown.dataset.kept) chips.push(chip(shown.dataset.label ?? "", () => delete shown.dataset.kept));
  shown.replaceChildren(...chips);
  clearMistakes();
}

/**
 * @param {string} text
 * @param {() => unknown} remove
 */
function chip(text, remove) {
  const item = make("li");
  const button = make("button", { type: "button", textContent: "×", ariaLabel: `Remove ${text}` });
  button.addEventListener("click", () => {
    remove();
    list();
    byId("files").focus();
  });
  item.append(make("code", { textContent: text }), button);
  return item;
}
