// The form's text areas, each with the name of its file. There is always one.

import { clearMistakes } from "./api.js";
import { byId, find, on } from "./dom.js";

export function editors() {
  return [...byId("editors").children].map((editor) => ({
    editor,
    path: find("[data-path]", HTMLInputElement, editor),
    text: find("[data-text]", HTMLTextAreaElement, editor),
  }));
}

export function filledEditors() {
  return editors().filter(({ text }) => text.value.trim());
}

export function addEditor() {
  byId("editors").append(editors()[0].editor.cloneNode(true));
  const added = editors().reverse()[0];
  added.path.value = added.text.value = "";
  return added;
}

export function emptyEditor() {
  return editors().find(({ path, text }) => !path.value && !text.value) ?? addEditor();
}

/** @param {Element} editor */
export function closeEditor(editor) {
  if (editors().length === 1) addEditor();
  editor.remove();
}

on("click", "#add-editor", () => {
  addEditor().path.focus();
  clearMistakes();
});

on("click", "[data-close]", (button) => {
  const closed = editors().find(({ editor }) => editor.contains(button));
  if (!closed || (closed.text.value.trim() && !confirm("Remove this file with its text?"))) return;
  closeEditor(closed.editor);
  byId("add-editor").focus();
});
