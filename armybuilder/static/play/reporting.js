// What a game says of its battle: whom it may be reported against, who that most likely was, and its scores.

import { scoreFact } from "./facts.js";
import { standing, sum } from "./figures.js";
import { fact, game } from "./game.js";

const REPORT = "report/";
// No score's name has a space at its start.
export const ADDED_UP = " all";

/**
 * A fact names the game's report, so that New game starts afresh, and Undo brings it back.
 * @param {string} key
 */
export const reportFact = (key) => REPORT + key;

export const reportKey = () =>
  Object.keys(game.facts)
    .findLast((name) => name.startsWith(REPORT))
    ?.slice(REPORT.length);

/**
 * The pairings that are not yet `reported`, and then everybody else.
 * @param {Place} place
 * @param {string[]} reported
 * @returns {Choice[]}
 */
export function choicesAt(place, reported) {
  const pairings = place.pairings.filter(({ battle }) => !reported.includes(battle));
  /** @param {Rival} rival */
  const isPaired = (rival) => pairings.some(({ other }) => other.id === rival.id);
  // In an event, the same player may be met again in a round that this device has not heard of.
  const others = place.others.filter((other) => !(place.takesUnpaired && isPaired(other)));
  return [
    ...pairings.map((pairing) => ({ value: place.address + pairing.battle, place, other: pairing.other, pairing })),
    ...others.map((other) => ({ value: place.address + other.id, place, other })),
    ...(place.takesUnpaired ? [{ value: place.address, place }] : []),
  ];
}

/**
 * A game that began before a round was paired is of an earlier round.
 * @param {Choice} choice
 */
function couldBeThisGame({ pairing }) {
  const hasBegun = Object.keys(game.facts).length > 0;
  return !(hasBegun && game.begunAt && pairing?.pairedAt && game.begunAt < pairing.pairedAt);
}

/**
 * The latest pairing, if the game on the table is one that came before it.
 * @param {Choice[]} choices
 * @param {boolean} isReported
 */
export function pairingAfterThisGame(choices, isReported) {
  const paired = choices.filter(({ pairing }) => pairing);
  return isReported || !paired.some(couldBeThisGame) ? paired.at(-1)?.pairing : undefined;
}

/**
 * Nothing is chosen where there is any doubt, since a wrong round is worse than one more tap.
 * @param {Choice[]} choices
 */
export function likeliest(choices) {
  const paired = choices.filter(({ pairing }) => pairing);
  const onTheTable = choices.filter(({ other }) => other?.token && other.token === game.opponent);
  let likely = paired;
  if (onTheTable.length) likely = paired.length ? onTheTable.filter(({ pairing }) => pairing) : onTheTable;
  return likely.length === 1 && couldBeThisGame(likely[0]) ? likely[0] : undefined;
}

/**
 * Those that may make up a battle's score. The player's own, such as command points, never do.
 * @param {Score[]} offered
 */
export function scoresToReport(offered) {
  const total = offered.find(({ name }) => name.toLowerCase() === "total");
  if (total && fact(scoreFact("mine", total.name)) + fact(scoreFact("theirs", total.name))) return [total];
  return offered[0].counts ? [offered[0]] : offered.filter((score) => !score.counts && score !== total);
}

/**
 * Some games add their scores up and others do not, so of several there are none until the player has said.
 * @param {Score[]} offered
 */
export function decidingScores(offered) {
  const possible = scoresToReport(offered);
  if (possible.length === 1 || game.reportsBy === ADDED_UP) return possible;
  return possible.filter(({ name }) => name === game.reportsBy);
}

/**
 * Nothing where it is counted from a list that is not on the table, or where the player has kept no score. A 0 would
 * dispute what the opponent reports.
 * @param {Score[]} deciding
 * @param {Side} side
 * @param {Unit[] | null} units
 */
export function scoreOf(deciding, side, units) {
  const { counts } = deciding[0] ?? {};
  if (counts) return units ? String(standing(units)[counts]) : "";
  const isKept = deciding.some(({ name }) => fact(scoreFact("mine", name)) || fact(scoreFact("theirs", name)));
  if (!isKept) return "";
  return String(sum(deciding.map(({ name }) => fact(scoreFact(side, name)))));
}

/**
 * @param {string} mine
 * @param {string} theirs
 * @returns {Result | ""}
 */
export function resultBy(mine, theirs) {
  if (!mine || !theirs) return "";
  if (Number(mine) === Number(theirs)) return "draw";
  return Number(mine) > Number(theirs) ? "win" : "loss";
}

/**
 * The name of the sentence that says what is wrong. The site would refuse it, but perhaps only hours later.
 * @param {ToldSide[]} sides
 */
export function faultIn(sides) {
  const ids = sides.map(({ id }) => id).filter(Boolean);
  if (new Set(ids).size < ids.length) return "side-twice";
  if (sides.every(({ result }) => result === "win")) return "all-win";
  return sides.filter(({ result }) => result === "draw").length === 1 ? "lone-draw" : "";
}
