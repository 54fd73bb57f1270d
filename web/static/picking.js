// Files and folders that are picked or dropped.

import { choose } from "./chosen.js";
import { Trouble, byId, on } from "./dom.js";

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
  byId("upload").classList.add("dropping");
});
on("dragleave", PAGE, () => byId("upload").classList.remove("dropping"));
on("drop", PAGE, async (_, event) => {
  byId("upload").classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  // The entries must be taken while the event lasts.
  const items = [...event.dataTransfer.items].map((it) => ({ entry: it.webkitGetAsEntry(), file: it.getAsFile() }));
  for (const { entry, file } of items) {
    if (entry?.isDirectory) choose(await walk(entry));
    else if (file) choose([[file.name, file]]);
  }
});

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
