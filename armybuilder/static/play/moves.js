// What a player can do to a game. Each move is one step of undo, and returns what it did.

import { activatedFact, isActivation, markerFact, scoreFact, turn } from "facts";
import { changeSquad, left, setLeft, tapFigure, toggleFigure, toggleUnit, tracksOf } from "figures";
import { clearFacts, fact, setFact } from "store";

const MOST_SCORE = 1_000_000;

export function setMarker(bearer, name, count) {
  setFact(markerFact(bearer, name), Math.max(0, count));
  return `${bearer.label}: ${count > 0 ? `${name} ×${count}` : `no ${name}`}`;
}

// By a control's `data-do`. `by` is a button's −1 or 1, and `typed` a field's value.
export const MOVES = {
  track({ figure, track, by, typed }) {
    const counted = tracksOf(figure)[track];
    return setLeft(figure, counted, typed ?? left(figure, counted) + by * counted.step);
  },
  squad: ({ unit, by }) => changeSquad(unit, by),
  figure: ({ figure }) => tapFigure(figure),
  "figure-down": ({ figure }) => toggleFigure(figure),
  down: ({ unit }) => toggleUnit(unit),
  activate({ unit }) {
    setFact(activatedFact(unit), !fact(activatedFact(unit)));
    return `${unit.label} has ${fact(activatedFact(unit)) ? "acted" : "not acted"}`;
  },
  marker({ bearer, name, by }) {
    const count = fact(markerFact(bearer, name)) ?? 0;
    return setMarker(bearer, name, by ? count + by : Number(!count));
  },
  score({ side, score, by, typed }) {
    const wanted = typed ?? (fact(scoreFact(side, score)) ?? 0) + by;
    const value = Math.round(Math.min(Math.max(wanted, -MOST_SCORE), MOST_SCORE) * 100) / 100;
    setFact(scoreFact(side, score), value);
    return `${side === "mine" ? "My" : "Opponent’s"} ${score}: ${value}`;
  },
};

export function nextTurn() {
  setFact("turns", turn());
  clearFacts(isActivation);
  return `Turn ${turn()}`;
}

export function previousTurn() {
  setFact("turns", Math.max(0, turn() - 2));
  return `Back to turn ${turn()}`;
}

export const NEW_GAME = "New game";

export function newGame() {
  clearFacts(() => true);
  return NEW_GAME;
}
