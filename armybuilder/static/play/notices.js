// Tells the player what a move did.

import { byId } from "./markup.js";

const TOAST_MS = 3500;
let toastTimer = 0;

/** @param {string} text */
export function announce(text) {
  if (text) byId("announcer").textContent = text;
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
