// A unit's models may be counted anew while its roster stays as it was: by a new release, or a new presentation.
// This says what becomes of the wounds and markers of the models that it no longer has.

import { fact, game, setFact } from "./game.js";

/** @param {string} id */
const isFallen = (id) => Boolean(fact(`${id}/down`));

/** @param {string} id */
const nameIn = (id) => id.slice(0, id.lastIndexOf("#"));

/**
 * The ids of the unit's figures, past or present, that these facts are about.
 * @param {Unit} unit
 * @param {string[]} names
 */
function figuresIn(unit, names) {
  const own = names.filter((name) => name.startsWith(`${unit.id}/`) && !name.startsWith(`${unit.id}/marker/`));
  const ids = own.map((name) => /^(.*?#\d+)\/(down$|lost\/|marker\/)/.exec(name)?.[1]);
  return [...new Set(ids.filter((id) => id !== undefined))];
}

/**
 * Whether any model that the unit no longer has was hurt or down.
 * @param {Unit} unit
 */
export function hasLossesOfTheGone(unit) {
  const hurt = figuresIn(unit, Object.keys(game.facts)).filter((id) => isFallen(id) || fact(`${id}/lost/wounds`));
  return hurt.some((id) => !unit.figures.some((figure) => figure.id === id));
}

/**
 * How many figures the unit had at least. An id ends with its number among its namesakes.
 * @param {string[]} ids
 */
function leastSize(ids) {
  /** @type {Map<string, number>} */
  const highest = new Map();
  for (const id of ids) {
    const number = Number(id.slice(id.lastIndexOf("#") + 1));
    highest.set(nameIn(id), Math.max(number, highest.get(nameIn(id)) ?? 0));
  }
  return [...highest.values()].reduce((total, each) => total + each, 0);
}

/**
 * A model with no heir leaves its markers to the unit. Where one model remains, it bears the wounds of all.
 * @param {Unit} unit
 * @param {string} id
 */
function leaveToUnit(unit, id) {
  for (const name of Object.keys(game.facts).filter((each) => each.startsWith(`${id}/marker/`))) {
    const marker = unit.id + name.slice(id.length);
    setFact(marker, fact(marker) + fact(name));
  }
  const wounds = unit.isSquad ? undefined : unit.figures[0].tracks.find((track) => track.id === "wounds");
  const lost = `${unit.figures[0].id}/lost/wounds`;
  if (wounds && fact(lost) < wounds.top) {
    setFact(lost, Math.min(fact(lost) + fact(`${id}/lost/wounds`), wounds.top - wounds.step));
  }
}

/**
 * Gives each model that has gone an heir among those that nothing is known of. Where the unit has shrunk, the same
 * share of it has fallen as before. Returns whether the game as it stands was changed.
 * @param {Unit} unit
 * @param {(from: string, to: string) => void} moveFacts
 */
export function recount(unit, moveFacts) {
  const present = unit.figures.map(({ id }) => id);
  const inPlay = figuresIn(unit, Object.keys(game.facts));
  const earlier = [...game.steps, ...game.undone].flatMap((step) => step.earlier.map(([name]) => name));
  const known = [...new Set([...inPlay, ...figuresIn(unit, earlier)])];
  const gone = known.filter((id) => !present.includes(id));
  const free = present.filter((id) => !inPlay.includes(id));

  const size = Math.max(leastSize(known), present.length);
  const fallen = Math.floor((inPlay.filter(isFallen).length * present.length) / size);
  let yetToFall = fallen - present.filter(isFallen).length;
  const heirless = [];
  for (const id of gone) {
    const heir = free.findLast((each) => nameIn(each) === nameIn(id)) ?? free.at(-1);
    if (!heir || (isFallen(id) && yetToFall <= 0)) {
      heirless.push(id);
      continue;
    }
    if (isFallen(id)) yetToFall -= 1;
    free.splice(free.indexOf(heir), 1);
    moveFacts(id, heir);
  }
  for (const id of heirless) leaveToUnit(unit, id);
  return gone.some((id) => inPlay.includes(id));
}
