// What is shown beside the armies: the turn, the scores, the roll needed and the markers to choose from.

import { activatedFact, markerFact, scoreFact, turn } from "./facts.js";
import { isWipedOut, standing } from "./figures.js";
import { fact, game } from "./game.js";
import { byId, counter, grouped, html, icon, show } from "./markup.js";
import { readable } from "./numbers.js";
import { scoredByTurn, scoresKept } from "./scores.js";
import { inWords, say, scoreCalled } from "./sentences.js";

/**
 * Such as "12 v 9 models".
 * @param {PlayPage} page
 * @param {Sides} units
 * @param {Measure} measure
 */
function tally(page, units, measure) {
  const [mine, currency] = [standing(units.mine)[measure], page.currency];
  if (!units.theirs) return say(measure, { count: mine, currency });
  return say(`${measure}-against`, { mine, theirs: standing(units.theirs)[measure], currency });
}

/** @param {number | null} last */
function turnOf(last) {
  if (!last) return say("turn", { count: turn() });
  return say(turn() > last ? "turn-past" : "turn-of", { count: turn(), all: last });
}

/** @param {string[]} tallies */
function tallyLine([first, second]) {
  if (second) return html`<b>${first}</b> <small>· ${second}</small>`;
  const [before, after] = say("standing", { amount: "\n" }).split("\n");
  return html`${before}<b>${first}</b>${after}`;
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
  show(
    byId("standing"),
    html`<p><b>${turnOf(page.turns)}</b> <small>${say("to-act", { count: waiting })}</small></p>
      <p>${tallyLine(tallies)}</p>`,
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
  if (score.counts) return html`<small>${say("needs-their-list")}</small>`;
  const value = fact(scoreFact(side, score.name));
  return counter({
    names: html`data-do="score" data-side="${side}" data-score="${score.name}"`,
    label: say(`score-${side}`, { name: scoreCalled(score.name) }),
    value,
    least: value < 0 ? -Infinity : 0,
  });
}

/** @param {Score} score */
function turnRows(score) {
  return (score.counts ? [] : scoredByTurn(score.name)).map(
    ({ number, amounts }) => html`<tr class="by-turn">
      <th scope="row">${number ? say("turn", { count: number }) : say("earlier")}</th>
      ${amounts.map((amount) => html`<td>${readable(amount)}</td>`)}
    </tr>`,
  );
}

/**
 * @param {string} action
 * @param {string} name
 */
function removal(action, name) {
  return html`<button class="button plain" data-do="${action}" data-name="${name}"
    aria-label="${say("remove", { name })}">×</button>`;
}

/**
 * @param {PlayPage} page
 * @param {Sides} units
 */
export function showScores(page, units) {
  const rows = scoresKept(page.scores).map(
    (score) => html`<tr>
      <th scope="row">${inWords(scoreCalled(score.name))}${score.isOwn ? removal("remove-score", score.name) : ""}</th>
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
  const amounts = { mine: mine.uncounted, theirs: theirs?.uncounted ?? "" };
  const whose = amounts.mine && amounts.theirs ? "both" : amounts.mine ? "mine" : "theirs";
  show(byId("uncounted"), amounts.mine || amounts.theirs ? say(`uncounted-${whose}`, amounts) : "");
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
    return html`<optgroup label="${say(`side-${side}`)}">${options}</optgroup>`;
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
  if (!attacker || !target) return show(byId("rolls"), html`<p>${say("no-attack")}</p>`);
  const rolls = odds.rolls[attacker.value][target.value];
  const places = rolls.length > 1 ? ["in-the-open", "in-cover"] : ["to-hit"];
  const results = rolls.map(({ needs, chance }, place) => {
    const roll = needs === null ? say("no-hit") : `${needs}+`;
    const detail = needs === null ? say("on-any-roll") : say("on-dice", { dice: odds.dice, chance });
    return html`<p><span>${say(places[place])}</span> <b class="${needs === null ? "words" : ""}">${roll}</b> <span>${detail}</span></p>`;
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
        aria-label="${say("less", { name: marker.name })}">−</button>
      <button class="button" data-do="marker" data-name="${marker.name}" data-by="1"
        aria-label="${say("more", { name: marker.name })}">+</button>
      ${marker.isOwn ? removal("remove-marker", marker.name) : ""}
    </div>`;
  });
  show(byId("markers"), rows);
}
