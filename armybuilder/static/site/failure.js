// The builder's notice that something was refused, or is not saved yet.

import { keepingFocus } from "./focus.js";

export const failure = document.getElementById("failure");

/**
 * Each further part of the notice names, in `data-when`, the circumstance in which it shows.
 * @param {string} message
 * @param {Record<string, unknown>} circumstances
 */
export function fail(message, circumstances = { refused: true }) {
  failure.querySelector("p").textContent = message;
  for (const part of failure.querySelectorAll("[data-when]")) part.hidden = !circumstances[part.dataset.when];
  failure.hidden = false;
}

export const hideFailure = () => keepingFocus(() => (failure.hidden = true));
