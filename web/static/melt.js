// The source as it melts away: lines fade before they go, in the listing and in an overview of the whole file.

import { find, make, pause } from "./dom.js";

/** As long as the stylesheet's `melt`. */
const MELT_MILLISECONDS = 320;
/** About as many as a listing shows at once. */
const LINES_IN_VIEW = 26;
const LARGEST_SCALE = 0.14;

export function drawOverviews() {
  for (const listing of document.querySelectorAll("#sources .listing")) {
    listing.querySelector(".overview")?.remove();
    const copy = /** @type {HTMLElement} */ (find("code", HTMLElement, listing).cloneNode(true));
    if (copy.children.length <= LINES_IN_VIEW) continue;
    copy.style.scale = `${LARGEST_SCALE} ${Math.min(LARGEST_SCALE, (LINES_IN_VIEW - 1) / copy.children.length)}`;
    listing.appendChild(make("div", { className: "overview", inert: true })).append(copy);
  }
}

/**
 * Lets the lines fade that `page` no longer has.
 * @param {Document} page
 */
export async function melt(page) {
  const lines = (/** @type {Document} */ of) => [...of.querySelectorAll("#sources pre .line")];
  /** @type {Map<string | undefined, number>} */
  const left = new Map();
  const count = (/** @type {Element} */ line, /** @type {number} */ change) => {
    const text = line.textContent?.trim();
    return left.set(text, (left.get(text) ?? 0) + change).get(text) ?? 0;
  };
  for (const line of lines(page)) count(line, 1);
  const gone = lines(document).filter((line) => count(line, -1) < 0);
  if (!gone.length || document.hidden || matchMedia("(prefers-reduced-motion)").matches) return;
  for (const line of gone) line.classList.add("melting");
  drawOverviews();
  await pause(MELT_MILLISECONDS);
}
