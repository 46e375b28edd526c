// The form that reports a battle. Each field follows the game until the player changes it.

import { game } from "./game.js";
import { byId, grouped, html, show } from "./markup.js";
import { numberIn, typeable } from "./numbers.js";
import { ADDED_UP, decidingScores, faultIn, likeliest, resultBy, scoreOf, scoresToReport } from "./reporting.js";
import { inWords, say, scoreCalled } from "./sentences.js";
import { arrange } from "./store.js";
import { page, units } from "./table.js";

/** @type {Record<string, string>} */
const OPPOSITE = { win: "loss", draw: "draw", loss: "win" };
const touched = new Set();
/** @type {Choice[]} */
let choices = [];

const form = () => byId("report-form");
/** Each opponent's fields stand in one element. The first is the form itself. */
const rows = () => [form(), ...byId("more-sides").querySelectorAll("fieldset")];
const radios = () => [...byId("own-result").querySelectorAll("input")];
const ownResult = () => radios().find(({ checked }) => checked)?.value ?? "";

/**
 * @param {HTMLElement} row
 * @param {string} name
 */
const field = (row, name) => /** @type {Field} */ (row.querySelector(`[name=${name}]`));

/** @param {HTMLElement} row */
const chosenIn = (row) => choices.find(({ value }) => value === field(row, "who").value);

/**
 * @param {Field} input
 * @param {string} value
 */
function suggest(input, value) {
  if (!touched.has(input)) input.value = value;
}

/**
 * @param {Field} input
 * @param {boolean} isAsked
 */
function askFor(input, isAsked) {
  input.disabled = input.closest("label").hidden = !isAsked;
}

/**
 * As the site reads it: empty where none is given, or where what is typed is no score.
 * @param {Field} input
 */
function scoreIn(input) {
  const score = numberIn(input.value);
  const isScore = Math.abs(score) <= Number(input.dataset.most) && score === Number(score.toFixed(2));
  return isScore ? String(score) : "";
}

/**
 * @param {Field} input
 * @param {string} score
 */
const suggestScore = (input, score) => suggest(input, score && typeable(Number(score)));

function checkScores() {
  for (const input of [field(form(), "mine"), ...rows().map((row) => field(row, "score"))]) {
    const isWrong = input.value.trim() && !scoreIn(input);
    input.setCustomValidity(isWrong ? say("no-score", { count: Number(input.dataset.most) }) : "");
  }
}

/** @param {string[]} names */
const listed = (names) => new Intl.ListFormat(document.documentElement.lang).format(names);

/** @param {Choice} choice */
function groupOf({ place, pairing }) {
  return pairing || place.takesUnpaired ? place.title : say("later-round", { name: place.title });
}

/** @param {Choice} choice */
const option = ({ value, pairing, other }) =>
  html`<option value="${value}">${pairing?.label ?? other?.name ?? say("outsider")}</option>`;

/**
 * A choice that is no longer on offer is cleared, and never replaced by another.
 * @param {HTMLElement} row
 * @param {Choice[]} offered
 */
function offer(row, offered) {
  const select = field(row, "who");
  const chosen = select.value;
  const groups = grouped(offered, groupOf).map(
    ([label, own]) => html`<optgroup label="${label}">${own.map(option)}</optgroup>`,
  );
  show(select, [html`<option value="">${say("choose")}</option>`, groups]);
  select.value = offered.some(({ value }) => value === chosen) ? chosen : "";
}

function showSides() {
  offer(form(), choices);
  suggest(field(form(), "who"), likeliest(choices)?.value ?? "");
  const first = chosenIn(form());
  const mostSides = first && !first.pairing && first.place.takesUnpaired ? first.place.mostSides : 2;
  for (const row of rows().slice(mostSides - 1)) row.remove();
  const further = choices.filter(({ place, pairing }) => place === first?.place && !pairing);
  for (const row of rows().slice(1)) offer(row, further);
  byId("add-side").hidden = rows().length + 1 >= mostSides;
  const titles = (first ? [first] : choices).map(({ place }) => place.title);
  byId("report-place").textContent = [...new Set(titles)].join(" · ");
}

function showWhichScore() {
  const names = scoresToReport(page.scores).map(({ name }) => name);
  const select = field(form(), "by");
  askFor(select, names.length > 1);
  show(select, [
    html`<option value="">${say("choose")}</option>`,
    html`<option value="${ADDED_UP}">${say("added-up")}</option>`,
    names.map((name) => html`<option value="${name}">${inWords(scoreCalled(name))}</option>`),
  ]);
  select.value = [ADDED_UP, ...names].find((name) => name === game.reportsBy) ?? "";
}

function showResults() {
  const deciding = decidingScores(page.scores);
  const [mine, theirs] = [field(form(), "mine"), field(form(), "score")];
  suggestScore(mine, scoreOf(deciding, "mine", units.mine));
  suggestScore(theirs, scoreOf(deciding, "theirs", units.theirs));
  const names = deciding.map(({ name }) => inWords(scoreCalled(name)));
  byId("scored-from").hidden = !deciding.length;
  byId("scored-from").textContent = say("scored-from", { name: listed(names) });
  if (!radios().some((radio) => touched.has(radio))) {
    for (const radio of radios()) radio.checked = radio.value === resultBy(scoreIn(mine), scoreIn(theirs));
  }
  const isOneOnOne = rows().length === 1;
  if (isOneOnOne) touched.delete(field(form(), "outcome"));
  for (const row of rows()) {
    const chosen = chosenIn(row);
    askFor(field(row, "outsider"), Boolean(chosen && !chosen.other));
    askFor(field(row, "outcome"), !isOneOnOne);
    // Of several opponents, a loser must say who won.
    suggest(field(row, "outcome"), isOneOnOne || ownResult() !== "loss" ? (OPPOSITE[ownResult()] ?? "") : "");
  }
}

/** @returns {ToldSide[]} */
function sides() {
  const others = rows().map((row) => ({
    id: chosenIn(row)?.other?.id ?? "",
    name: chosenIn(row)?.other?.name ?? field(row, "outsider").value.trim(),
    result: field(row, "outcome").value,
    score: scoreIn(field(row, "score")),
  }));
  return [{ id: "", name: "", result: ownResult(), score: scoreIn(field(form(), "mine")) }, ...others];
}

/** @param {Choice[]} [offered] */
export function showForm(offered = choices) {
  choices = offered;
  showSides();
  showWhichScore();
  showResults();
  checkScores();
  const fault = faultIn(sides());
  field(form(), "who").setCustomValidity(fault && say(fault));
}

export function resetForm() {
  touched.clear();
  byId("more-sides").replaceChildren();
  form().reset();
  showForm();
}

export function filledIn() {
  const choice = chosenIn(form());
  return choice && { choice, sides: sides() };
}

/** @param {string} name */
function fillInBy(name) {
  for (const side of ["mine", "score"]) touched.delete(field(form(), side));
  arrange(() => (game.reportsBy = name));
}

export function watchForm() {
  form().addEventListener("input", ({ target }) => {
    touched.add(target);
    if (target === field(form(), "by")) fillInBy(field(form(), "by").value);
    showForm();
  });
  form().addEventListener("click", ({ target }) => {
    // A tap on the result that was suggested changes nothing, and still settles it.
    if (target.matches("[type=radio]")) touched.add(target);
    if (target.matches("#add-side")) byId("more-sides").append(byId("another-side").content.cloneNode(true));
    else if (target.matches(".remove-side")) target.closest("fieldset").remove();
    else return;
    showForm();
    field(rows().at(-1) ?? form(), "who").focus();
  });
}
