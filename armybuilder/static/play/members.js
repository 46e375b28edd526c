// A unit's counters, and its models: a button or a row for each, or in a large game a rank of boxes for each kind.

import { isDown, life, reading, squadLife, sum, tracksOf, wholeLife, woundsOf } from "./figures.js";
import { counter, grouped, html } from "./markup.js";
import { readable } from "./numbers.js";
import { say } from "./sentences.js";

const MOST_BUTTONS_IN_AN_ARMY = 5;
const MOST_LARGE_COUNTERS = 2;
const A_RANK = 5;

/**
 * @param {string} action
 * @param {Unit} unit
 * @param {Figure} [figure]
 */
export const about = (action, unit, figure) =>
  html`data-do="${action}" data-unit="${unit.id}" data-figure="${figure ? unit.figures.indexOf(figure) : -1}"`;

/**
 * @param {Unit} unit
 * @param {Figure} figure
 */
function trackCounters(unit, figure) {
  const tracks = tracksOf(figure);
  return tracks.map((track, place) => {
    const isSmall = place > 0 && tracks.length > MOST_LARGE_COUNTERS;
    return counter({
      names: html`${about("track", unit, figure)} data-track="${place}"`,
      label: say("stat-of", { name: figure.label, stat: track.name }),
      value: reading(figure, track),
      top: track.top,
      caption: isSmall || track.countsUp ? track.name : say("of-stat", { count: track.top, stat: track.name }),
      canType: !isSmall,
    });
  });
}

/**
 * A lone model's counters: those beside its number, and where it has many, the others for a row of their own.
 * @param {Unit} unit
 */
export function loneCounters(unit) {
  const counters = trackCounters(unit, unit.figures[0]);
  if (counters.length <= MOST_LARGE_COUNTERS) return { beside: counters, under: "" };
  return { beside: counters[0], under: html`<div class="tracks">${counters.slice(1)}</div>` };
}

/** @param {Unit} unit */
const isInRanks = ({ style, figures }) =>
  style === "regiments" || (style === "army" && figures.length > MOST_BUTTONS_IN_AN_ARMY);

/** @param {Unit} unit */
export function squadCounter(unit) {
  const wounds = woundsOf(unit.figures[0]);
  const top = sum(unit.figures.map(wholeLife));
  const stat = wounds && top !== unit.figures.length ? wounds.name : "";
  const label = say(stat ? "stat-of" : "models-of", { name: unit.label, stat });
  const caption = say(stat ? "of-stat" : "of-models", { count: top, stat });
  return counter({
    names: about("squad", unit),
    label,
    value: squadLife(unit),
    top,
    caption,
    canType: isInRanks(unit),
  });
}

/**
 * @param {Unit} unit
 * @param {Figure} figure
 */
function chip(unit, figure) {
  const isCounted = wholeLife(figure) !== 1;
  const state = isDown(figure) ? "chip-down" : isCounted ? "chip-left" : "chip-standing";
  const label = say(state, { name: figure.label, count: life(figure), all: wholeLife(figure) });
  const look = isDown(figure) ? "fallen" : life(figure) < wholeLife(figure) ? "hurt" : "";
  const wounds = isCounted ? html`<small>${readable(life(figure))}/${readable(wholeLife(figure))}</small>` : "";
  return html`<button class="chip ${look}" ${about("figure", unit, figure)}
    aria-label="${label}">${figure.token}${wounds}</button>`;
}

/**
 * @param {Unit} unit
 * @param {Figure} figure
 */
function memberRow(unit, figure) {
  return html`<div class="member">
    <button class="chip ${isDown(figure) ? "fallen" : ""}" ${about("figure-down", unit, figure)}
      aria-pressed="${isDown(figure)}" aria-label="${say("down-label", { name: figure.label })}">${figure.token}</button>
    ${trackCounters(unit, figure)}
  </div>`;
}

/** @param {Figure} figure */
function box(figure) {
  if (isDown(figure)) return html`<i class="fallen"></i>`;
  return life(figure) < wholeLife(figure) ? html`<i class="hurt">${readable(life(figure))}</i>` : html`<i></i>`;
}

/**
 * One button for all the models of one name.
 * @param {Unit} unit
 * @param {Figure[]} figures
 */
function rank(unit, figures) {
  const count = figures.filter((figure) => !isDown(figure)).length;
  const name = figures[0].name || unit.line.title;
  const label = say("still-up", { name, count, all: figures.length });
  const fives = grouped(figures, (figure) => Math.floor(figures.indexOf(figure) / A_RANK));
  const boxes = fives.map(([, five]) => html`<span>${five.map(box)}</span>`);
  return html`<button class="chip rank ${count ? "" : "fallen"}" ${about("namesakes", unit, figures[0])}
    aria-label="${label}"><small><b>${count}/${figures.length}</b> ${name}</small>
    <span class="boxes">${boxes}</span></button>`;
}

/** @param {Unit} unit */
function takeFive(unit) {
  if (sum(unit.figures.map(wholeLife)) <= A_RANK) return "";
  const label = say("take", { name: unit.label, count: A_RANK });
  return html`<button class="chip five" ${about("squad", unit)} data-by="${-A_RANK}" aria-label="${label}"
    aria-disabled="${!squadLife(unit)}">−${A_RANK}</button>`;
}

/**
 * A member has a row if it is a team's player, or has more to count than its wounds.
 * @param {Unit} unit
 * @param {Figure[]} figures
 */
function kind(unit, figures) {
  const hasRows = unit.style === "team" || tracksOf(figures[0]).some(({ id }) => id !== woundsOf(figures[0])?.id);
  if (!hasRows && isInRanks(unit)) return rank(unit, figures);
  const heading = figures[0].name ? html`<small>${figures[0].name}</small>` : "";
  const draw = hasRows ? memberRow : chip;
  return html`<div class="kind">${heading}<div>${figures.map((figure) => draw(unit, figure))}</div></div>`;
}

/** @param {Unit} unit */
export function members(unit) {
  const kinds = grouped(unit.figures, (figure) => figure.name).map(([, figures]) => kind(unit, figures));
  if (!isInRanks(unit)) return html`<div class="members">${kinds}</div>`;
  return html`<div class="members ranks">${takeFive(unit)}<div>${kinds}</div></div>`;
}
