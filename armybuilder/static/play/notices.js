// Tells the player what a move did.

import { byId } from "./markup.js";
import { inWords } from "./sentences.js";

const TOAST_MS = 3500;
let toastTimer = 0;

/** @param {Said} said */
export function announce(said) {
  if (said) byId("announcer").textContent = inWords(said);
}

/**
 * For a change that may be out of sight.
 * @param {string} text
 */
export function toast(text) {
  announce(text);
  Object.assign(byId("toast"), { textContent: text, hidden: !text });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}
