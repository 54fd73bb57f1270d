// The size over time. The scale is logarithmic, since most of a source goes in the first moments.

import { find } from "./dom.js";

/** @typedef {{ seconds: number, tokens: number }} Point */

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 275, 8, 114];
const MOST_GRID_LINES = 4;
const short = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} text
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/**
 * @param {number} original tokens
 * @param {Point[]} points
 */
export function drawChart(original, points) {
  const last = points.at(-1) ?? { seconds: 0, tokens: original };
  const power = (/** @type {number} */ tokens) => Math.log10(Math.max(tokens, 1));
  const top = Math.max(power(original), ...points.map(({ tokens }) => power(tokens)), 1);
  const bottom = Math.max(0, Math.floor(Math.min(top - 1, ...points.map(({ tokens }) => power(tokens)))));
  const x = (/** @type {number} */ seconds) =>
    LEFT + ((RIGHT - LEFT) * Math.min(seconds, last.seconds)) / (last.seconds || 1);
  const y = (/** @type {number} */ tokens) => BOTTOM - ((BOTTOM - TOP) * (power(tokens) - bottom)) / (top - bottom);
  const grid = [];
  for (let line = bottom; line <= top; line += Math.ceil((top - bottom) / MOST_GRID_LINES)) {
    const height = y(10 ** line);
    grid.push(shape("path", { class: "grid", d: `M${LEFT} ${height}H${RIGHT}` }));
    grid.push(shape("text", { x: LEFT - 6, y: height + 3.5, "text-anchor": "end" }, short.format(10 ** line)));
  }
  const steps = `M${LEFT} ${y(original)}${points.map((point) => `H${x(point.seconds)}V${y(point.tokens)}`).join("")}`;
  find("#chart", SVGElement).replaceChildren(
    ...grid,
    shape("path", { class: "area", d: `${steps}V${BOTTOM}H${LEFT}Z` }),
    shape("path", { class: "curve", d: steps }),
    shape("circle", { cx: x(last.seconds), cy: y(last.tokens), r: 3.5 }),
    shape("text", { x: LEFT, y: BOTTOM + 15 }, "0"),
    shape("text", { x: RIGHT, y: BOTTOM + 15, "text-anchor": "end" }, `${last.seconds.toFixed(1)} s`),
  );
}
