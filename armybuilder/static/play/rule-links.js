// A rule's name in a unit's texts opens that rule. A unit's names are linked once any of its texts is in sight.

import { byId } from "./markup.js";
import { nameFinder, stemOf } from "./rule-names.js";

const NO_LINKS_IN = "button, th, small, .lead-in, .band, .keywords";
const dialog = /** @type {HTMLDialogElement} */ (byId("rule"));
/** @type {WeakSet<Element>} */
const linked = new WeakSet();
/** @type {WeakMap<Element, HTMLElement>} */
const targets = new WeakMap();

/** @param {HTMLElement} rule */
const namesOf = (rule) => rule.dataset.names.split("\n");

/**
 * By stem: the army's rules, and over them the unit's own rules and abilities. A whole name wins over a stem.
 * @param {Element} unit
 */
function rulesKnownTo(unit) {
  const ofArmy = unit.closest(".army")?.querySelectorAll(".rule:not(.ability), .extra .rule") ?? [];
  const rules = /** @type {HTMLElement[]} */ ([...ofArmy, ...unit.querySelectorAll(".rule")]);
  /** @param {(name: string) => string} keyOf */
  const by = (keyOf) =>
    rules.flatMap((rule) => namesOf(rule).map((name) => /** @type {const} */ ([keyOf(name), rule])));
  return new Map([...by(stemOf), ...by((name) => name.toLowerCase())]);
}

/** @param {Element} unit */
function textsIn(unit) {
  const walker = document.createTreeWalker(unit, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  return texts.filter(({ parentElement: parent }) => {
    return !parent?.closest(NO_LINKS_IN) && (!parent?.closest("summary") || parent.closest(".text"));
  });
}

/**
 * A summary may hold no button. With a keyboard, its rules are reached by unfolding it.
 * @param {Text} name
 */
function linkFor(name) {
  const link = document.createElement(name.parentElement?.closest("summary") ? "span" : "button");
  link.className = "rule-link";
  return link;
}

/** @param {Element} unit */
function linkNames(unit) {
  const rules = rulesKnownTo(unit);
  const namesIn = nameFinder([...rules.keys()]);
  for (const text of textsIn(unit)) {
    for (const { stem, start, end } of namesIn(text.data).reverse()) {
      const rule = rules.get(stem);
      if (!rule || rule.contains(text)) continue;
      text.splitText(end);
      const name = text.splitText(start);
      const link = linkFor(name);
      name.replaceWith(link);
      link.append(name);
      targets.set(link, rule);
    }
  }
}

/** @param {HTMLElement} rule */
function openRule(rule) {
  const holder = rule.closest(".unit, .extra");
  if (holder) linkOnce(holder);
  const copy = /** @type {HTMLElement} */ (rule.cloneNode(true));
  const links = rule.querySelectorAll(".rule-link");
  for (const [place, link] of copy.querySelectorAll(".rule-link").entries()) {
    targets.set(link, targets.get(links[place]) ?? rule);
  }
  byId("rule-heading").textContent = namesOf(rule)[0];
  byId("rule-text").replaceChildren(copy);
  if (!dialog.open) dialog.showModal();
  byId("rule-heading").focus();
}

/** @param {Element} unit */
function linkOnce(unit) {
  if (!linked.has(unit)) linkNames(unit);
  linked.add(unit);
}

/** @param {HTMLElement} army */
export function linkTextsInSight(army) {
  for (const unit of army.querySelectorAll(".unit:has(summary .text)")) linkOnce(unit);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const unit = target.closest("summary")?.closest(".unit, .extra");
  if (unit) linkOnce(unit);
  const rule = targets.get(target);
  if (rule) {
    event.preventDefault();
    openRule(rule);
  } else if (target === dialog) dialog.close();
});
