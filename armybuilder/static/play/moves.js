// What a player can do to a game. Each move is one step of undo, and returns what it did.

import { activatedFact, inTurn, isActivation, isActivationIn, markerFact, scoreFact, turn } from "./facts.js";
import {
  changeSquad,
  reading,
  setReading,
  setSquadLife,
  squadLife,
  tapFigure,
  tapNamesakes,
  toggleFigure,
  toggleUnit,
  tracksOf,
} from "./figures.js";
import { clearFacts, fact, game, setFact } from "./game.js";
import { partsOf, setScore } from "./scores.js";
import { phrase, scoreCalled } from "./sentences.js";

/**
 * @param {Bearer} bearer
 * @param {string} name
 * @param {number} count
 */
export function setMarker(bearer, name, count) {
  setFact(markerFact(bearer, name), Math.max(0, count));
  return phrase(count > 0 ? "marked" : "unmarked", { name: bearer.label, marker: name, count });
}

/**
 * By a control's `data-do`. `by` is a button's −1 or 1, and `typed` a field's value.
 * @type {Record<string, (given: Given) => Said>}
 */
export const MOVES = {
  track({ figure, track, by, typed }) {
    const counted = tracksOf(figure)[Number(track)];
    return setReading(figure, counted, typed ?? reading(figure, counted) + by * counted.step);
  },
  squad({ unit, by, typed }) {
    if (Math.abs(by) === 1) return changeSquad(unit, by);
    const count = setSquadLife(unit, typed ?? squadLife(unit) + by);
    return phrase("squad-left", { name: unit.label, count });
  },
  namesakes: ({ unit, figure }) => tapNamesakes(unit, figure),
  figure: ({ figure }) => tapFigure(figure),
  "figure-down": ({ figure }) => toggleFigure(figure),
  down: ({ unit }) => toggleUnit(unit),
  activate({ unit }) {
    setFact(activatedFact(unit), !fact(activatedFact(unit)));
    return phrase(fact(activatedFact(unit)) ? "has-acted" : "has-not-acted", { name: unit.label });
  },
  marker({ bearer, name, by }) {
    const count = fact(markerFact(bearer, name));
    return setMarker(bearer, name, by ? count + by : Number(!count));
  },
  score({ side, score, by, typed }) {
    const before = fact(scoreFact(side, score));
    // Only typing takes a score below 0.
    const value = setScore(side, score, typed ?? Math.max(before + by, before < 0 ? -Infinity : 0));
    return phrase(`scored-${side}`, { name: scoreCalled(score), count: value });
  },
};

/**
 * Each turn keeps its own activations.
 * @param {number} number
 */
function goToTurn(number) {
  const names = Object.keys(game.facts);
  for (const name of names.filter(isActivation)) renameFact(name, name + inTurn(turn()));
  for (const name of names.filter((each) => isActivationIn(number, each))) {
    renameFact(name, name.slice(0, -inTurn(number).length));
  }
  setFact("turns", number - 1);
}

/**
 * @param {string} name
 * @param {string} newName
 */
function renameFact(name, newName) {
  setFact(newName, game.facts[name]);
  setFact(name, false);
}

export function nextTurn() {
  goToTurn(turn() + 1);
  return phrase("turn", { count: turn() });
}

export function previousTurn() {
  if (turn() > 1) goToTurn(turn() - 1);
  return phrase("back-to-turn", { count: turn() });
}

/**
 * `list` is the player's own "markers" or "scores".
 * @param {OwnList} list
 * @param {string} name
 */
export function addOwn(list, name) {
  game[list] = [...game[list], name];
  return phrase("added", { name });
}

/**
 * @param {OwnList} list
 * @param {string} name
 * @param {FactTest} isItsFact
 */
function removeOwn(list, name, isItsFact) {
  if (game[list].includes(name)) game[list] = game[list].filter((each) => each !== name);
  clearFacts(isItsFact);
  return phrase("removed", { name });
}

/** @param {string} name */
export function removeScore(name) {
  const totals = [scoreFact("mine", name), scoreFact("theirs", name)];
  return removeOwn("scores", name, (each) => totals.includes(partsOf(each).total));
}

/** @param {string} name */
export const removeMarker = (name) => removeOwn("markers", name, (each) => each.endsWith(markerFact({ id: "" }, name)));

/** @param {string} column */
export function countWoundsBy(column) {
  game.wounds = column;
  return column ? phrase("wounds-by", { name: column }) : phrase("usual-wounds");
}

/**
 * @param {string} token
 * @param {string} name
 */
export function playAgainst(token, name) {
  game.opponent = token;
  return phrase(token ? "against" : "removed", { name });
}

export function newGame() {
  clearFacts(() => true);
  return phrase("new-game");
}

/** @param {Step | undefined} step */
export const isNewGame = (step) => typeof step?.description === "object" && step.description.sentence === "new-game";
