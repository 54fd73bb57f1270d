// The form's files that are not in an editor: those that were picked, and those of an earlier reduction.

import { reach, refusal, unlessRefused } from "./api.js";
import { byId } from "./dom.js";
import { closeEditor, filledEditors } from "./editors.js";

/** @typedef {{ path: string, size: number }} Stored one that the service has, under this path */
/** @typedef {["file" | "archive", Blob, string]} Part of the API's form */

const ARCHIVE = /^[^/]*\.(zip|tar|tgz|tzst|tar\.gz|tar\.zst)$/i;

/** @type {Map<string, File | Stored>} by relative path */
export const files = new Map();
/** The top folders that were picked, each with its slash. */
const folders = new Set();

const topFolder = (/** @type {string} */ path) => path.slice(0, path.indexOf("/") + 1);
const editorsByPath = () => new Map(filledEditors().map(({ path, editor }) => [path.value.trim(), editor]));

export function announce() {
  document.dispatchEvent(new Event("chosen"));
}

/** @param {[string, File][]} found one folder, or single files */
export function choose(found) {
  const top = topFolder(found[0]?.[0] ?? "");
  const opened = editorsByPath();
  const isKnown = (/** @type {string} */ path) => files.has(path) || opened.has(path);
  // A folder that holds a file of the form is that file's project, and so loses its name.
  const root = found.some(([path]) => isKnown(path.slice(top.length))) ? top : "";
  if (top !== root) folders.add(top);
  for (const [whole, file] of found.filter(([path]) => !path.split("/").includes(".git"))) {
    const path = whole.slice(root.length);
    const open = opened.get(path);
    // A folder only fills in around what is being edited.
    if (open && (top || !confirm(`Replace the text of ${path} with this file?`))) continue;
    if (open) closeEditor(open);
    files.set(path, file);
  }
  announce();
}

/** @param {File | Stored} file */
export async function contents(file) {
  if (file instanceof File) return file;
  return stored(`&${new URLSearchParams({ path: file.path })}`);
}

/**
 * @param {string} query
 * @param {RequestInit} [request]
 */
async function stored(query, request) {
  const response = await reach(byId("chosen").dataset.address + query, request);
  const remedy = "Remove them, and add your own.";
  if (response.status === 404) throw refusal({ field: "file", cause: "The earlier files are gone.", remedy });
  return (await unlessRefused(response)).blob();
}

/**
 * A folder that is all there is becomes the working folder, and so loses its name.
 * @returns {string} what to take from the start of each path
 */
export function lonelyFolder() {
  const paths = [...files.keys(), ...filledEditors().map(({ path }) => path.value.trim())];
  return [...folders].find((folder) => paths.every((path) => path.startsWith(folder))) ?? "";
}

/** @returns {Promise<Part[]>} */
export async function parts() {
  const root = lonelyFolder();
  /** @type {Part[]} */
  const all = [];
  /** @type {[string, string][]} */
  const kept = [];
  for (const [path, file] of files) {
    if (file instanceof File) all.push([ARCHIVE.test(path) ? "archive" : "file", file, path.slice(root.length)]);
    else kept.push([file.path, path.slice(root.length)]);
  }
  if (!kept.length) return all;
  const archive = await stored("", { method: "POST", body: JSON.stringify(Object.fromEntries(kept)) });
  return [...all, ["archive", archive, "kept.tar.gz"]];
}

/** Those of the earlier reduction, but for any that a reload has left in an editor. */
export function chooseKept() {
  /** @type {Stored[]} */
  const kept = JSON.parse(byId("chosen").dataset.kept ?? "[]");
  const opened = editorsByPath();
  for (const file of kept.filter(({ path }) => !opened.has(path))) files.set(file.path, file);
  announce();
}
