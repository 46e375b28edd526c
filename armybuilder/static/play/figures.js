// Wounds and falling. What is stored is what a track has lost, so a wound stays a wound if the stat changes.

import { downFact, lostFact } from "./facts.js";
import { fact, game, setFact } from "./game.js";
import { phrase, trackCalled } from "./sentences.js";

const WOUNDS = "wounds";

/** @param {number} amount */
const rounded = (amount) => Math.round(amount * 100) / 100;

/** @param {number[]} amounts */
export const sum = (amounts) => rounded(amounts.reduce((total, amount) => total + amount, 0));

/** @param {Figure} figure */
export function tracksOf(figure) {
  if (!Object.hasOwn(figure.columns, game.wounds)) return figure.tracks;
  const others = figure.tracks.filter((track) => track.id !== WOUNDS && track.name !== game.wounds);
  return [{ id: WOUNDS, name: game.wounds, top: figure.columns[game.wounds], step: 1 }, ...others];
}

/** @param {Figure} figure */
export const woundsOf = (figure) => tracksOf(figure).find((track) => track.id === WOUNDS);

/**
 * @param {Figure} figure
 * @param {Track} track
 */
export const left = (figure, track) => Math.max(0, rounded(track.top - fact(lostFact(figure, track))));

/** @param {Figure} figure */
export function isDown(figure) {
  const wounds = woundsOf(figure);
  return Boolean(fact(downFact(figure)) || (wounds && !left(figure, wounds)));
}

/** @param {Unit} unit */
export const isWipedOut = (unit) => unit.figures.every(isDown);

/**
 * @param {Figure} figure
 * @param {Track} track
 * @param {number} wanted
 */
export function setLeft(figure, track, wanted) {
  const amount = Math.min(Math.max(rounded(wanted), 0), track.top);
  const isHealed = amount > left(figure, track);
  setFact(lostFact(figure, track), rounded(track.top - amount));
  if (track.id === WOUNDS && (isHealed || !amount)) setFact(downFact(figure), !amount);
  return phrase("track-left", { name: figure.label, count: amount, all: track.top, stat: trackCalled(track) });
}

/**
 * @param {Figure} figure
 * @param {Track} track
 */
export const reading = (figure, track) => (track.countsUp ? fact(lostFact(figure, track)) : left(figure, track));

/**
 * @param {Figure} figure
 * @param {Track} track
 * @param {number} wanted
 */
export function setReading(figure, track, wanted) {
  if (!track.countsUp) return setLeft(figure, track, wanted);
  setLeft(figure, track, track.top - wanted);
  return phrase("track-up", { name: figure.label, count: reading(figure, track), stat: trackCalled(track) });
}

/**
 * One that was marked down gets up as it was. One that had run out of wounds gets up whole.
 * @param {Figure} figure
 * @param {boolean} down
 */
function setDown(figure, down) {
  const wounds = woundsOf(figure);
  if (!down && wounds && !left(figure, wounds)) setLeft(figure, wounds, wounds.top);
  setFact(downFact(figure), down);
}

/** @param {Figure} figure */
export function toggleFigure(figure) {
  setDown(figure, !isDown(figure));
  return phrase(isDown(figure) ? "is-down" : "is-standing", { name: figure.label });
}

/** @param {Unit} unit */
export function toggleUnit(unit) {
  const down = !isWipedOut(unit);
  for (const figure of unit.figures) setDown(figure, down);
  return phrase(down ? "is-down" : "is-standing", { name: unit.label });
}

/**
 * A figure with no wounds to count has one life.
 * @param {Figure} figure
 */
export const wholeLife = (figure) => woundsOf(figure)?.top ?? 1;

/** @param {Figure} figure */
export function life(figure) {
  if (isDown(figure)) return 0;
  const wounds = woundsOf(figure);
  return wounds ? left(figure, wounds) : 1;
}

/**
 * @param {Figure} figure
 * @param {number} steps
 */
function changeLife(figure, steps) {
  const wounds = woundsOf(figure);
  return wounds ? setLeft(figure, wounds, life(figure) + steps * wounds.step) : toggleFigure(figure);
}

/** @param {Figure} figure */
export const tapFigure = (figure) => (isDown(figure) ? toggleFigure(figure) : changeLife(figure, -1));

/**
 * A wound goes to a member that is hurt already, or else to the last of the most common kind. Healing goes back.
 * @param {{ figures: Figure[] }} unit
 * @param {number} steps
 */
export const changeSquad = (unit, steps) => changeOne(rarestFirst(unit.figures), steps);

/** @param {Figure[]} figures */
function rarestFirst(figures) {
  const counts = new Map();
  for (const { name } of figures) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...figures].sort((one, other) => counts.get(one.name) - counts.get(other.name));
}

/**
 * @param {Figure[]} inOrder
 * @param {number} steps
 */
function changeOne(inOrder, steps) {
  const hurt = inOrder.find((figure) => life(figure) && life(figure) < wholeLife(figure));
  const figure = hurt ?? (steps < 0 ? inOrder.findLast((each) => !isDown(each)) : inOrder.find(isDown));
  if (!figure) return "";
  const wounds = woundsOf(figure);
  const wasOnlyMarked = isDown(figure) && wounds && left(figure, wounds);
  return wasOnlyMarked ? toggleFigure(figure) : changeLife(figure, steps);
}

/** @param {Unit} unit */
export const squadLife = (unit) => sum(unit.figures.map(life));

/**
 * Wounds or heals a squad a step at a time, until it has about that much left. Returns what it has.
 * @param {Unit} unit
 * @param {number} wanted
 */
export function setSquadLife(unit, wanted) {
  const inOrder = rarestFirst(unit.figures);
  let remaining = squadLife(unit);
  while (remaining < wanted && changeOne(inOrder, 1)) remaining = squadLife(unit);
  while (remaining > wanted && changeOne(inOrder, -1)) remaining = squadLife(unit);
  return remaining;
}

/**
 * A tap on all of a squad's models of one name wounds one, or stands one up when none is left.
 * @param {Unit} unit
 * @param {Figure} figure
 */
export function tapNamesakes(unit, figure) {
  const figures = unit.figures.filter(({ name }) => name === figure.name);
  return figures.every(isDown) ? toggleFigure(figures[0]) : changeOne(figures, -1);
}

/**
 * The share that is left: of a squad's models, or of a lone model's wounds.
 * @param {Unit} unit
 */
export function strength({ figures, isSquad }) {
  if (isSquad) return figures.filter((figure) => !isDown(figure)).length / figures.length;
  return life(figures[0]) / wholeLife(figures[0]);
}

/**
 * How many models are down, by the id of each line.
 * @param {Unit[]} units
 */
export function fallenOf(units) {
  /** @type {Fallen} */
  const fallen = {};
  for (const { line, figures } of units) fallen[line.id] = (fallen[line.id] ?? 0) + figures.filter(isDown).length;
  return fallen;
}

/**
 * A unit counts in full until its last figure falls.
 * @param {Unit[]} units
 */
export function standing(units) {
  const remaining = units.filter((unit) => !isWipedOut(unit));
  return {
    points: sum(remaining.map((unit) => unit.line.cost)),
    units: remaining.length,
    models: sum(remaining.map((unit) => unit.figures.filter((figure) => !isDown(figure)).length)),
  };
}
