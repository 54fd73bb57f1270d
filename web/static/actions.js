// What the templates ask for with data attributes: forms that call the API, tabs, copying and searching.

import { attempt, call } from "./api.js";
import { find, on, toast } from "./dom.js";
import { refresh } from "./page.js";

const WATCH_MILLISECONDS = 2000;

// data-api is a method and an address. data-confirm asks first. Afterwards, data-then goes to another page,
// data-refresh renews a part of this one, data-secret shows that field of the answer, and data-done says a word.
on("submit", "form[data-api]", (form, event) => {
  event.preventDefault();
  const { api = "", confirm: question, then, refresh: part, secret, done } = form.dataset;
  if (question && !confirm(question)) return;
  return attempt(form, async () => {
    const [method, address] = api.split(" ");
    const values = form instanceof HTMLFormElement ? Object.fromEntries(new FormData(form)) : {};
    const answer = await call(method, address, JSON.stringify(values));
    if (then) return location.assign(then);
    if (method === "POST" && form instanceof HTMLFormElement) form.reset();
    if (secret) reveal(form, answer[secret], answer.id);
    const revoked = method === "DELETE" && document.querySelector(`[data-issued="${address.split("/").pop()}"]`);
    if (revoked instanceof HTMLElement) revoked.hidden = true;
    if (part) await refresh([part]);
    if (done) toast(done);
  });
});

/**
 * @param {HTMLElement} form
 * @param {string} secret a token, or the path of a page
 * @param {string} id of what it belongs to
 */
function reveal(form, secret, id) {
  const holder = find("[data-issued]", HTMLElement, form);
  [holder.hidden, holder.dataset.issued] = [false, id];
  const shown = find("[data-issued] input", HTMLInputElement, form);
  shown.value = secret.startsWith("/") ? location.origin + secret : secret;
  shown.select();
}

// A part is renewed for as long as it has data-watch.
setInterval(() => {
  const watched = document.querySelector("[data-watch]");
  if (watched && !document.hidden) refresh([watched.id]).catch((error) => toast(error.message));
}, WATCH_MILLISECONDS);

// The tabs under data-swap change only the parts that it names.
on("click", "[data-swap] a", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", link.getAttribute("href"));
  return refresh(link.closest("[data-swap]")?.getAttribute("data-swap")?.split(" ") ?? ["main"]);
});

for (const name of /** @type {const} */ (["input", "submit"])) {
  on(name, "#search", (_, event) => {
    event.preventDefault();
    const address = new URL(location.href);
    for (const name of ["q", "seems_fixed", "sort", "after"]) address.searchParams.delete(name);
    for (const [name, value] of new FormData(find("#search", HTMLFormElement))) {
      if (value) address.searchParams.set(name, String(value));
    }
    history.replaceState(null, "", address);
    return refresh(["found"]);
  });
}

on("click", "[data-copy]", async (button) => {
  const holder = button.closest("figure, [data-issued]") ?? button;
  const shown = find("pre, input", HTMLElement, holder);
  const text = shown instanceof HTMLInputElement ? shown.value : (shown.textContent ?? "");
  try {
    // A command that ends in a line break would run as it is pasted.
    await navigator.clipboard.writeText(holder.matches(".command") ? text.trimEnd() : text);
  } catch {
    // Over plain HTTP there is only the older way.
    if (shown instanceof HTMLInputElement) shown.select();
    else getSelection()?.selectAllChildren(shown);
    if (!document.execCommand("copy")) return toast("It is selected. Press Ctrl+C to copy it.");
  }
  toast("Copied.");
});
