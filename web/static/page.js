// Keeps parts of the page current by swapping in what the server renders.

import { reach } from "./api.js";
import { Trouble } from "./dom.js";

/** @param {string} address */
export async function load(address) {
  const response = await reach(address);
  if (response.status >= 500) throw new Trouble("The service could not answer. Try again.");
  return { ok: response.ok, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

/**
 * A page that lacks one of these parts is another kind of page, such as the one to sign in, and is shown whole.
 * @param {Document} page
 * @param {string[]} ids
 */
export function swap(page, ids) {
  const focused = document.activeElement;
  for (const id of ids.every((id) => page.getElementById(id)) ? ids : ["main"]) {
    const [shown, next] = [document.getElementById(id), page.getElementById(id)];
    if (shown && next && !shown.isEqualNode(next)) replace(shown, next);
  }
  document.title = page.title;
  if (focused && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("swapped"));
}

/**
 * Listings stay where they were scrolled to, and what has data-keep stays as it is.
 * @param {Element} shown
 * @param {Element} next
 */
function replace(shown, next) {
  const scrolled = [...shown.querySelectorAll("#sources pre")].map((listing) => listing.scrollTop);
  for (const kept of shown.querySelectorAll("[data-keep]")) next.querySelector(`#${kept.id}`)?.replaceWith(kept);
  shown.replaceWith(next);
  next.querySelectorAll("#sources pre").forEach((listing, index) => (listing.scrollTop = scrolled[index] ?? 0));
}

/**
 * An answer for an address that the user has left is dropped.
 * @param {string[]} ids
 */
export async function refresh(ids) {
  const address = location.href;
  const { page } = await load(address);
  if (address === location.href) swap(page, ids);
}

/**
 * Now, and whenever a part has been swapped.
 * @param {() => unknown} act
 */
export function whenShown(act) {
  document.addEventListener("swapped", act);
  act();
}
