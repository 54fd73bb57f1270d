// Finding elements and hearing of their events, with types.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`${selector} is missing`);
  return found;
}

/** @param {string} id */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * Also for elements that come later.
 * @template {keyof DocumentEventMap} Name
 * @param {Name} name
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[Name]) => unknown} act
 */
export function on(name, selector, act) {
  document.addEventListener(name, async (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    try {
      if (element instanceof HTMLElement) await act(element, event);
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      toast(error.message);
    }
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export function make(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

/** An error whose message is for the user. */
export class Trouble extends Error {
  /** @type {string | null | undefined} the name of the field that it is about */
  field;
  /** @type {string | undefined} what the API calls it */
  kind;
}

/**
 * The stylesheet hides it after a moment.
 * @param {string} text
 */
export function toast(text) {
  byId("toast").replaceChildren(make("span", { textContent: text }));
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/** @param {number} number */
export function grouped(number) {
  return Math.round(number).toLocaleString("en");
}
