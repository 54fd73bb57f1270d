// Calls the API, and shows a refusal beside the field that it is about.

import { Trouble, make } from "./dom.js";

/** @typedef {{ kind?: string, cause: string, remedy: string, field?: string | null }} Problem */

/**
 * Names the page's project, since another tab may have signed the browser in to another.
 * @param {string} address
 * @param {RequestInit} [request]
 */
export function reach(address, request) {
  const { project } = document.body.dataset;
  return fetch(address, { ...request, headers: project ? { "pith-project": project } : {} }).catch(() => {
    throw new Trouble("The service cannot be reached. Check the connection, and try again.");
  });
}

/**
 * @param {string} method
 * @param {string} address
 * @param {BodyInit} [body]
 * @returns {Promise<Record<string, any>>} the answer's JSON
 */
export async function call(method, address, body) {
  const response = await unlessRefused(await reach(address, { method, body }));
  return response.json().catch(() => ({}));
}

/** @param {Response} response */
export async function unlessRefused(response) {
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  if (response.status === 401) throw new Trouble("You are signed out. Sign in from another tab, and try again here.");
  const remedy = response.status === 413 ? "It is too large, so send less." : "Try again.";
  throw refusal(answer.error ?? { cause: `The service answered ${response.status}.`, remedy });
}

/** @param {Problem} problem */
export function refusal({ kind, cause, remedy, field }) {
  return Object.assign(new Trouble(`${cause} ${remedy}`), { kind, field });
}

/**
 * Runs `send` unless the form is being sent already. What was typed stays, whatever goes wrong.
 * @param {HTMLElement} form
 * @param {() => Promise<void>} send
 */
export async function attempt(form, send) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  clearMistakes();
  try {
    await send();
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    showMistake(form, error);
  } finally {
    form.ariaBusy = null;
  }
}

export function clearMistakes() {
  document.getElementById("mistake")?.remove();
  for (const control of document.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/**
 * @param {HTMLElement} form
 * @param {Trouble} trouble
 */
function showMistake(form, trouble) {
  const name = trouble.field;
  const field = form.querySelector(`[name="${name}"], [data-field="${name}"]`)?.closest(".field");
  const label = field?.querySelector(".grow, label")?.firstChild ?? field?.firstChild;
  const message = trouble.message.replace(`The field \`${name}\``, (words) => label?.textContent?.trim() || words);
  (field ?? form).append(make("span", { id: "mistake", className: "mistake", role: "alert", textContent: message }));
  field?.closest("details")?.setAttribute("open", "");
  const control = field?.querySelector("[name], textarea");
  if (!(control instanceof HTMLElement)) return;
  control.ariaInvalid = "true";
  control.setAttribute("aria-describedby", "mistake");
  control.focus();
}
