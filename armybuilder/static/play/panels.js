// What is shown beside the armies: the turn, the scores, the roll needed and the markers to choose from.

import { activatedFact, markerFact, scoreFact, turn } from "./facts.js";
import { isWipedOut, standing } from "./figures.js";
import { fact, game } from "./game.js";
import { byId, counter, grouped, html, icon, show } from "./markup.js";
import { scoredByTurn, scoresKept } from "./scores.js";
import { say } from "./sentences.js";

const SIDES = { mine: "My army", theirs: "Opponent", game: "Any unit, as it comes" };

const FIRST_WITH_SEPARATORS = 10_000;

/** @param {number} amount */
const readable = (amount) => amount.toLocaleString("en", { useGrouping: amount >= FIRST_WITH_SEPARATORS });

/**
 * Such as "12 v 9 models".
 * @param {PlayPage} page
 * @param {Sides} units
 * @param {Measure} measure
 */
function tally(page, units, measure) {
  const amounts = [units.mine, units.theirs].filter((side) => side !== null).map((side) => standing(side)[measure]);
  const text = amounts.map(readable).join(" v ");
  const names = {
    points: page.currency,
    units: text === "1" ? "unit" : "units",
    models: text === "1" ? "model" : "models",
  };
  return `${text} ${names[measure]}`;
}

/**
 * @param {PlayPage} page
 * @param {Sides} units
 */
export function showStanding(page, units) {
  /** @type {Measure} */
  const usual = page.currency ? "points" : "models";
  // Where the scenario is won by another count, that comes first.
  const measures = [...new Set([page.scores[0].counts || usual, usual])];
  const tallies = measures.map((measure) => tally(page, units, measure));
  const waiting = units.mine.filter((each) => !isWipedOut(each) && !fact(activatedFact(each))).length;
  const last = page.turns ? (turn() > page.turns ? ", past the last" : ` of ${page.turns}`) : "";
  show(
    byId("standing"),
    html`<p><b>Turn ${turn()}${last}</b> <small>${waiting} to act</small></p>
      <p><b>${tallies[0]}</b> ${tallies[1] ? html`<small>· ${tallies[1]}</small>` : "standing"}</p>`,
  );
  byId("undo").ariaDisabled = String(!game.steps.length);
  if (!game.undone.length && document.activeElement === byId("redo")) byId("undo").focus();
  byId("redo").hidden = !game.undone.length;
  byId("previous-turn").ariaDisabled = String(turn() === 1);
}

/**
 * @param {Score} score
 * @param {Side} side
 * @param {Unit[] | null} units
 */
function scoreCell(score, side, units) {
  if (score.counts && units) return html`<b class="counted">${readable(standing(units)[score.counts])}</b>`;
  if (score.counts) return html`<small>Needs their list</small>`;
  const value = fact(scoreFact(side, score.name));
  return counter({
    names: html`data-do="score" data-side="${side}" data-score="${score.name}"`,
    label: `${side === "mine" ? "My" : "Opponent’s"} ${score.name}`,
    value,
    least: value < 0 ? -Infinity : 0,
  });
}

/** @param {Score} score */
function turnRows(score) {
  return (score.counts ? [] : scoredByTurn(score.name)).map(
    ({ number, amounts }) => html`<tr class="by-turn">
      <th scope="row">${number ? say("turn", { count: String(number) }) : say("earlier")}</th>
      ${amounts.map((amount) => html`<td>${readable(amount)}</td>`)}
    </tr>`,
  );
}

/**
 * @param {string} action
 * @param {string} name
 */
function removal(action, name) {
  return html`<button class="button plain" data-do="${action}" data-name="${name}" aria-label="Remove ${name}">×</button>`;
}

/**
 * @param {PlayPage} page
 * @param {Sides} units
 */
export function showScores(page, units) {
  const rows = scoresKept(page.scores).map(
    (score) => html`<tr>
      <th scope="row">${score.name}${score.isOwn ? removal("remove-score", score.name) : ""}</th>
      <td>${scoreCell(score, "mine", units.mine)}</td>
      <td>${scoreCell(score, "theirs", units.theirs)}</td>
    </tr>${turnRows(score)}`,
  );
  show(byId("scores"), rows);
}

/**
 * @param {Army} mine
 * @param {Army | undefined} theirs
 */
export function showUncounted(mine, theirs) {
  const parts = [mine.uncounted && `${mine.uncounted} of yours`, theirs?.uncounted && `${theirs.uncounted} of theirs`];
  const amounts = parts.filter(Boolean).join(" and ");
  show(byId("uncounted"), amounts && `Not counted, since they put no model on the table: ${amounts}.`);
}

/**
 * Keeps what is chosen, where it is still on offer, and returns it.
 * @param {HTMLSelectElement} select
 * @param {OddsChoice[]} choices
 */
function offer(select, choices) {
  const chosen = choices.find((choice) => choice.id === select.value) ?? choices[0];
  const groups = grouped(choices, (choice) => choice.side).map(([side, own]) => {
    const options = own.map((choice) => html`<option value="${choice.id}">${choice.label}</option>`);
    return html`<optgroup label="${SIDES[side]}">${options}</optgroup>`;
  });
  show(select, groups);
  select.value = chosen?.id;
  return chosen;
}

/** @param {Odds} odds */
export function showOdds(odds) {
  const attacker = offer(byId("attacker"), odds.attackers);
  const enemies = odds.targets.filter(({ side }) => side !== attacker?.side);
  const target = offer(byId("target"), enemies);
  if (!attacker || !target)
    return show(byId("rolls"), html`<p>There is nothing to attack, or nothing to attack with.</p>`);
  const rolls = odds.rolls[attacker.value][target.value];
  const places = rolls.length > 1 ? ["In the open", "In cover"] : ["To hit"];
  const results = rolls.map(({ needs, chance }, place) => {
    const [roll, detail] = needs === null ? ["No hit", "on any roll"] : [`${needs}+`, `on ${odds.dice} · ${chance}`];
    return html`<p><span>${places[place]}</span> <b>${roll}</b> <span>${detail}</span></p>`;
  });
  show(byId("rolls"), results);
}

/**
 * @param {Bearer} bearer
 * @param {Marker[]} markers
 */
export function showMarkers(bearer, markers) {
  const rows = markers.map((marker) => {
    const count = fact(markerFact(bearer, marker.name));
    return html`<div class="marker">
      <button class="button" data-do="marker" data-name="${marker.name}" aria-pressed="${count > 0}">
        ${icon(marker.icon)}${marker.name}${count > 1 ? ` ×${count}` : ""}</button>
      <button class="button" data-do="marker" data-name="${marker.name}" data-by="-1" aria-disabled="${!count}"
        aria-label="${marker.name}: less">−</button>
      <button class="button" data-do="marker" data-name="${marker.name}" data-by="1"
        aria-label="${marker.name}: more">+</button>
      ${marker.isOwn ? removal("remove-marker", marker.name) : ""}
    </div>`;
  });
  show(byId("markers"), rows);
}
