// The names of a game's facts, and what becomes of them when a roster is edited.

import { clearFacts, fact, game } from "./game.js";
import { hasLossesOfTheGone, recount } from "./recounting.js";

export const turn = () => 1 + fact("turns");

/**
 * @param {Side} side
 * @param {string} name
 */
export const scoreFact = (side, name) => `score/${side}/${name}`;

/** @param {Unit} unit */
export const activatedFact = (unit) => `${unit.id}/activated`;

/** @param {string} name */
export const isActivation = (name) => /^(mine|theirs)\/[^/]+\/[^/]+\/activated$/.test(name);

/**
 * An activation of another turn than the present one has this after its name.
 * @param {number} number
 */
export const inTurn = (number) => `-in-turn-${number}`;

/**
 * @param {number} number
 * @param {string} name
 */
export const isActivationIn = (number, name) => name.endsWith(`/activated${inTurn(number)}`);

/** @param {Figure} figure */
export const downFact = (figure) => `${figure.id}/down`;

/**
 * @param {Figure} figure
 * @param {Track} track
 */
export const lostFact = (figure, track) => `${figure.id}/lost/${track.id}`;

/**
 * @param {{ id: string }} bearer
 * @param {string} name
 */
export const markerFact = (bearer, name) => `${bearer.id}/marker/${name}`;

/**
 * Each copy of each line is a unit. Both players may field the same roster, so the side is part of its id.
 * @param {Side} side
 * @param {Army} army
 */
export function unitsOf(side, army) {
  return army.lines.flatMap((line) =>
    line.numbers.map((number, copy) => {
      const id = `${side}/${army.id}/${line.id}.${copy}`;
      const isSquad = line.figures.length > 1;
      const figures = line.figures.map((figure, place) => {
        const token = isSquad ? `${number}.${place + 1}` : `${number}`;
        return { ...figure, id: `${id}/${figure.id}`, token, label: `${figure.name || line.title} ${token}` };
      });
      return { id, line, number, figures, isSquad, style: army.style ?? "", label: `${line.title} ${number}` };
    }),
  );
}

const everyStep = () => [...game.steps, ...game.undone];

/** @param {Step} step */
const doesAnything = (step) => step.earlier.length || step.settings;

/**
 * @param {string} from
 * @param {string} to
 */
function moveFacts(from, to) {
  /** @param {string} name */
  const moved = (name) => (name.startsWith(`${from}/`) ? to + name.slice(from.length) : name);
  game.facts = Object.fromEntries(Object.entries(game.facts).map(([name, value]) => [moved(name), value]));
  for (const step of everyStep()) step.earlier = step.earlier.map(([name, value]) => [moved(name), value]);
}

/**
 * Undo and Redo must not bring them back either.
 * @param {FactTest} isMeant
 */
function forgetFacts(isMeant) {
  clearFacts(isMeant);
  for (const step of everyStep()) step.earlier = step.earlier.filter(([name]) => !isMeant(name));
  game.steps = game.steps.filter(doesAnything);
  game.undone = game.undone.filter(doesAnything);
}

/** @param {{ id: string }} unit */
const isAbout = (unit) => (/** @type {string} */ name) => name.startsWith(`${unit.id}/`);

/**
 * @param {KnownUnit[]} units
 * @param {KnownUnit} unit
 */
const hasLine = (units, { line }) => units.some((unit) => unit.line === line);

/**
 * Moves or forgets the facts of the units that have gone. Returns those of removed lines, which wait for an undo.
 * @param {KnownUnit[]} before
 * @param {KnownUnit[]} now
 */
function followDepartures(before, now) {
  const arrivals = new Set(now.filter((unit) => !before.some(({ id }) => id === unit.id)));
  const waiting = [];
  for (const old of before.filter(({ id }) => !now.some((unit) => unit.id === id))) {
    const lineRemains = hasLine(now, old);
    /** @param {KnownUnit} unit */
    const isSplitOff = (unit) => lineRemains && unit.kind === old.kind && !hasLine(before, unit);
    const heir = [...arrivals].find((unit) => unit.id === old.splitFrom || isSplitOff(unit));
    if (heir) {
      moveFacts(old.id, heir.id);
      arrivals.delete(heir);
      if (heir.id !== old.splitFrom) heir.splitFrom = old.id;
    } else if (lineRemains) forgetFacts(isAbout(old));
    else waiting.push({ id: old.id, line: old.line, kind: old.kind });
  }
  return waiting;
}

/**
 * Units and members that remain keep their facts. Copies split off a line take theirs to the new one, and back.
 * A page that is older than the last one seen changes nothing. Returns the units whose casualties were counted anew,
 * and those that an edit has shrunk by models that were hurt or down.
 * @param {Side} side
 * @param {Army} army
 * @param {Unit[]} units
 */
export function followEdits(side, army, units) {
  const name = `${side}/${army.id}`;
  const known = game.armies[name] ?? { version: 0, units: [] };
  if (army.version < known.version) return { recounted: [], shrunk: [] };
  const earlier = new Map(known.units.map((unit) => [unit.id, unit]));
  const now = units.map(({ id, line }) => ({ ...earlier.get(id), id, line: line.id, kind: line.kind }));
  const waiting = followDepartures(known.units, now);
  // Release 2 counted models otherwise, and did not set `isCounted`.
  const isRecounted = army.version === known.version || !known.isCounted;
  const recounted = isRecounted ? units.filter((unit) => recount(unit, moveFacts)) : [];
  const shrunk = isRecounted ? [] : units.filter(hasLossesOfTheGone);
  for (const unit of units) {
    const parts = [activatedFact(unit), markerFact(unit, ""), ...unit.figures.map(({ id }) => `${id}/`)];
    forgetFacts((each) => isAbout(unit)(each) && !parts.some((part) => each.startsWith(part)));
  }
  game.armies[name] = { version: army.version, units: [...now, ...waiting], isCounted: true };
  return { recounted, shrunk };
}
