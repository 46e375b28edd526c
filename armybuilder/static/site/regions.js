// Puts the site's answer on the builder's page.

import { keepingFocus } from "./focus.js";
import { morph } from "./morph.js";

/** The form that every tap sends. It also holds the version of the roster that the page shows. */
export const edit = document.getElementById("edit");

/** @param {Answer} answer */
function showOffers({ counts, counters, no_room: noRoom }) {
  document.querySelectorAll(".offer").forEach((offer, place) => {
    const count = Object.hasOwn(counts, offer.dataset.key) ? counts[offer.dataset.key] : 0;
    if (!count && offer.querySelector("button") === document.activeElement) offer.querySelector(".primary").focus();
    const [, number, most] = String(count).match(/(\d+)(.*)/) ?? [];
    const field = offer.querySelector(".count input");
    Object.assign(field, { name: field.name.replace(/\d+$/, number), defaultValue: number });
    offer.querySelector(".count small").textContent = most;
    offer.classList.toggle("taken", Boolean(count));
    offer.classList.toggle("no-room", noRoom.includes(place));
  });
  for (const [id, text] of Object.entries(counters)) document.querySelector(`#${id} .counter`).textContent = text;
}

const MOST_PARTS_NAMED = 400; // a server refuses a very long header

const drawnParts = () => [...document.querySelectorAll("[data-drawn]")].slice(0, MOST_PARTS_NAMED);

/** The site leaves these, such as closed lines, out of its answer where they are unchanged. */
export const partsOnPage = () => drawnParts().map((part) => part.dataset.drawn);

/**
 * Puts them back, each where a comment names it.
 * @param {Answer["regions"]} regions
 */
function withOwnParts(regions) {
  const own = new Map(drawnParts().map((part) => [part.dataset.drawn, part.outerHTML]));
  return Object.entries(regions).map(([id, html]) => [
    id,
    html.replace(/<!--(\w+)-->/g, (_, key) => own.get(key) ?? ""),
  ]);
}

const builder = document.querySelector(".builder");
let placeInUnits = 0;

export function showTab() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (builder.dataset.tab === "units") placeInUnits = scrollY;
  if (tab) builder.dataset.tab = tab;
}

// The list of units is long, so it opens where it was left. A tap on the tab that is open goes to its top.
export function turnToTab() {
  const wasAway = builder.dataset.tab !== "units";
  showTab();
  scrollTo(0, wasAway && builder.dataset.tab === "units" ? placeInUnits : 0);
}

/** @param {Element | null} element */
const foldAround = (element) => element?.closest("details");

/**
 * @param {string} id
 * @param {ScrollLogicalPosition} block
 */
export function reveal(id, block) {
  const place = document.getElementById(id);
  for (let fold = foldAround(place); fold; fold = foldAround(fold.parentElement)) fold.open = true;
  place?.scrollIntoView({ block });
}

function showFilters() {
  for (const select of document.querySelectorAll("form[data-live] select")) {
    select.value = (select.querySelector("[selected]") ?? select.options[0]).value;
  }
}

/**
 * @param {Answer} answer
 * @param {boolean} isLatest
 */
export function showAnswer(answer, isLatest) {
  keepingFocus(() => {
    if (answer.query) history.replaceState(null, "", `?${answer.query}`);
    showTab();
    for (const [id, html] of withOwnParts(answer.regions)) morph(document.getElementById(id), html);
    showOffers(answer);
  });
  if (isLatest) showFilters();
  document.getElementById("undo").ariaDisabled = String(!answer.can_undo);
  document.body.className = `${answer.tint} building`;
  document.title = `${answer.title} · ${document.querySelector("meta[name=application-name]").content}`;
  edit.elements.version.value = String(answer.version);
  edit.dataset.setting = answer.setting;
}
