// Sends the form to the API, so that a refusal loses nothing that was typed or chosen.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is missing`);
  return found;
}

const form = element("upload", HTMLFormElement);
const command = element("command", HTMLTextAreaElement);
const source = element("source", HTMLTextAreaElement);
const path = element("path", HTMLInputElement);
const problem = element("problem", HTMLElement);
const reduce = element("reduce", HTMLButtonElement);

/** @type {Map<string, File>} by relative path */
const chosen = new Map();

/** @param {Iterable<File>} files */
function choose(files) {
  for (const file of files) {
    // A chosen folder is where the command runs, so its own name is dropped.
    chosen.set(file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name, file);
  }
  listChosen();
}

function listChosen() {
  problem.hidden = true;
  const items = [...chosen.keys()].map((name) => {
    const item = document.createElement("li");
    const remove = item.appendChild(document.createElement("button"));
    remove.type = "button";
    remove.textContent = `${name} ×`;
    remove.ariaLabel = `Remove ${name}`;
    remove.addEventListener("click", () => {
      chosen.delete(name);
      listChosen();
    });
    return item;
  });
  element("chosen", HTMLElement).replaceChildren(...items);
}

/** @param {string} text */
function complain(text) {
  problem.textContent = text;
  problem.hidden = false;
}

async function submit() {
  const body = new FormData();
  body.append("command", command.value);
  for (const [name, file] of chosen) body.append("file", file, name);
  if (source.value.trim()) {
    if (!path.value.trim()) {
      path.focus();
      return complain("The pasted source needs a file name. Use the one in the command.");
    }
    body.append("file", new Blob([source.value]), path.value.trim());
  }
  const response = await fetch("/api/v1/reductions", { method: "POST", body });
  const answer = await response.json();
  if (response.ok) location.assign(answer.page);
  else complain(`${answer.error.cause} ${answer.error.remedy}`);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  problem.hidden = true;
  reduce.disabled = true;
  submit()
    .catch(() => complain("The upload did not arrive. Check its size and that the service is running."))
    .finally(() => (reduce.disabled = false));
});

for (const id of ["files", "folder"]) {
  const picker = element(id, HTMLInputElement);
  picker.addEventListener("change", () => {
    choose(picker.files ?? []);
    picker.value = "";
  });
}

form.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("dropping");
});
form.addEventListener("dragleave", () => form.classList.remove("dropping"));
form.addEventListener("drop", (event) => {
  form.classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    complain("A folder cannot be dropped. Use “Add a folder”.");
  } else {
    choose(event.dataTransfer.files);
  }
});

for (const example of form.querySelectorAll("button")) {
  const { dataset } = example;
  if (!dataset.command) continue;
  example.addEventListener("click", () => {
    command.value = dataset.command ?? "";
    path.value = dataset.path ?? "";
    source.value = dataset.source ?? "";
    chosen.clear();
    listChosen();
    reduce.focus();
  });
}
