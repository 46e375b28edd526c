// HTML in which names stay text, and putting it on the page.

import { morph } from "../site/morph.js";
import { typeable } from "./numbers.js";
import { say } from "./sentences.js";
import { isBeingTypedIn } from "./typing.js";

class Markup extends String {}

/**
 * @param {unknown} value
 * @returns {string}
 */
function written(value) {
  if (Array.isArray(value)) return value.map(written).join("");
  if (value instanceof Markup) return String(value);
  return String(value ?? "").replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/**
 * @param {TemplateStringsArray} parts
 * @param {...unknown} values
 */
export const html = (parts, ...values) => new Markup(String.raw({ raw: parts }, ...values.map(written)));

/** @type {Document["getElementById"]} */
export const byId = document.getElementById.bind(document);

/** @param {string | undefined} path */
export const icon = (path) => (path ? html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>` : "");

/**
 * Pairs of a key and the items that have it, in the order in which the keys first come.
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
export function grouped(items, keyOf) {
  const groups = new Map(items.map((item) => [keyOf(item), /** @type {Item[]} */ ([])]));
  for (const item of items) groups.get(keyOf(item))?.push(item);
  return [...groups];
}

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/**
 * @param {HTMLElement} element
 * @param {unknown} markup
 */
export function show(element, markup) {
  const text = written(markup);
  if (shown.get(element) === text) return;
  shown.set(element, text);
  morph(element, text);
  for (const input of element.querySelectorAll("input")) if (!isBeingTypedIn(input)) input.value = input.defaultValue;
}

/**
 * The content policy allows no style attributes, but lets a script set a property.
 * @param {HTMLElement} root
 */
export function tint(root) {
  for (const element of root.querySelectorAll("[data-colours]")) {
    const [deep, bright] = element.dataset.colours.split(" ");
    element.style.setProperty("--deep", deep);
    element.style.setProperty("--bright", bright ?? "");
  }
}

/**
 * − and + round a value that can also be typed. A field of the type number would follow the browser's language.
 * @param {object} counted
 * @param {Markup} counted.names The data attributes that say what it counts.
 * @param {string} counted.label
 * @param {number} counted.value
 * @param {number} [counted.top]
 * @param {string} [counted.caption]
 * @param {number} [counted.least]
 * @param {boolean} [counted.canType]
 */
export function counter({ names, label, value, top = Infinity, caption = "", least = 0, canType = true }) {
  const middle = canType
    ? html`<input inputmode="decimal" autocomplete="off" value="${typeable(value)}" aria-label="${label}" ${names}>`
    : html`<b>${typeable(value)}</b>`;
  return html`<span class="counter">
    <button ${names} data-by="-1" aria-label="${say("less", { name: label })}" aria-disabled="${value <= least}">−</button>
    <span class="count">${middle}<small>${caption}</small></span>
    <button ${names} data-by="1" aria-label="${say("more", { name: label })}" aria-disabled="${value >= top}">+</button>
  </span>`;
}
