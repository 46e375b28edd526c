// A score's total is one fact. What was scored in each turn is kept beside it, where that is known.

import { scoreFact, turn } from "./facts.js";
import { fact, game, setFact } from "./game.js";

const MOST_SCORE = 1_000_000;

/** @param {number} amount */
const rounded = (amount) => Math.round(amount * 100) / 100;

/**
 * @param {number} number
 * @param {string} total
 */
const turnFact = (number, total) => `in-turn/${number}/${total}`;

/**
 * The name of the total that a fact belongs to, and its turn. For any other fact, its own name and 0.
 * @param {string} name
 */
export function partsOf(name) {
  const found = /^in-turn\/(\d+)\/(.*)$/s.exec(name);
  return found ? { total: found[2], number: Number(found[1]) } : { total: name, number: 0 };
}

/**
 * The difference counts as scored in this turn. Returns the new total.
 * @param {Side} side
 * @param {string} name
 * @param {number} wanted
 */
export function setScore(side, name, wanted) {
  const total = scoreFact(side, name);
  const value = rounded(Math.min(Math.max(wanted, -MOST_SCORE), MOST_SCORE));
  const thisTurn = turnFact(turn(), total);
  setFact(thisTurn, rounded(fact(thisTurn) + value - fact(total)));
  setFact(total, value);
  return value;
}

/**
 * Each turn in which either side scored. Turn 0 has what was scored before turns were told apart.
 * @param {string} name
 */
export function scoredByTurn(name) {
  const totals = [scoreFact("mine", name), scoreFact("theirs", name)];
  const own = Object.keys(game.facts)
    .map(partsOf)
    .filter(({ total, number }) => number && totals.includes(total));
  const numbers = [...new Set(own.map(({ number }) => number))].sort((one, other) => one - other);
  const turns = numbers.map((number) => ({ number, amounts: totals.map((total) => fact(turnFact(number, total))) }));
  const earlier = totals.map((total, side) => rounded(turns.reduce((rest, t) => rest - t.amounts[side], fact(total))));
  return turns.length && earlier.some(Boolean) ? [{ number: 0, amounts: earlier }, ...turns] : turns;
}

/**
 * The page's scores, the player's own, and any other that has points, as one that the page used to offer may.
 * @param {Score[]} offered
 * @returns {Score[]}
 */
export function scoresKept(offered) {
  const scored = Object.keys(game.facts).flatMap((name) => /^score\/\w+\/(.*)$/s.exec(name)?.[1] ?? []);
  /** @param {string} name */
  const isOffered = (name) => offered.some((score) => score.name === name && !score.counts);
  const own = [...new Set([...game.scores, ...scored])].filter((name) => !isOffered(name));
  return [...offered, ...own.map((name) => ({ name, isOwn: true }))];
}
