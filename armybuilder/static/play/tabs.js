// On a phone the table shows one tab at a time, and each keeps its place.

import { byId } from "./markup.js";

/** @type {Record<string, number>} */
const scrolls = {};

/** @param {string} name */
export function showTab(name) {
  scrolls[byId("table").dataset.tab] = scrollY;
  byId("table").dataset.tab = name;
  for (const tab of document.querySelectorAll("[data-show]")) tab.ariaPressed = String(tab.dataset.show === name);
  scrollTo(0, scrolls[name] ?? 0);
}
