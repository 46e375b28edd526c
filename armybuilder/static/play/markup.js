// HTML in which names stay text, and putting it on the page.

import { morph } from "morph";
import { isBeingTypedIn } from "typing";

class Markup extends String {}

function written(value) {
  if (Array.isArray(value)) return value.map(written).join("");
  if (value instanceof Markup) return value;
  return String(value ?? "").replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export const html = (parts, ...values) => new Markup(String.raw({ raw: parts }, ...values.map(written)));
export const byId = (id) => document.getElementById(id);

/** One of the page's sentences, with its blanks filled. */
export function say(name, blanks = {}) {
  const sentence = byId("sentences").content.getElementById(name).textContent;
  return sentence.replace(/\{(\w+)\}/g, (_, blank) => blanks[blank]);
}

export const icon = (path) => (path ? html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>` : "");

/** Pairs of a key and the items that have it, in the order in which the keys first come. */
export function grouped(items, keyOf) {
  const groups = new Map(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item)).push(item);
  return [...groups];
}

const shown = new WeakMap();

export function show(element, markup) {
  const text = String(written(markup));
  if (shown.get(element) === text) return;
  shown.set(element, text);
  morph(element, text);
  for (const input of element.querySelectorAll("input")) if (!isBeingTypedIn(input)) input.value = input.defaultValue;
}

/** The content policy allows no style attributes, but lets a script set a property. */
export function tint(root) {
  for (const element of root.querySelectorAll("[data-colours]")) {
    const [deep, bright] = element.dataset.colours.split(" ");
    element.style.setProperty("--deep", deep);
    element.style.setProperty("--bright", bright ?? "");
  }
}

/** − and + round a value that can also be typed. `names` are the data attributes that say what it counts. */
export function counter({ names, label, value, top, caption = "", least = 0, canType = true }) {
  const middle = canType
    ? html`<input type="number" inputmode="decimal" step="any" value="${value}" aria-label="${label}" ${names}>`
    : html`<b>${value}</b>`;
  return html`<span class="counter">
    <button ${names} data-by="-1" aria-label="${label}: less" aria-disabled="${value <= least}">−</button>
    <span class="count">${middle}<small>${caption}</small></span>
    <button ${names} data-by="1" aria-label="${label}: more" aria-disabled="${value >= top}">+</button>
  </span>`;
}
