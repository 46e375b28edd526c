// A small army, and a game to play with it.

import { readFileSync } from "node:fs";

import { followEdits, unitsOf } from "../../../armybuilder/static/play/facts.js";
import { resume, takeStep } from "../../../armybuilder/static/play/game.js";
import { MOVES } from "../../../armybuilder/static/play/moves.js";
import { inWords, learnSentence } from "../../../armybuilder/static/play/sentences.js";

const TEMPLATE = readFileSync(new URL("../../../templates/play/sentences/moves.html", import.meta.url), "utf8");
for (const [, name, text] of TEMPLATE.matchAll(/id="([\w-]+)">\s*{% translate "(.*?)"/g)) learnSentence(name, text);

export const figure = (name, place, wounds) => ({
  id: `${name}#${place}`,
  name,
  tracks: wounds ? [{ id: "wounds", name: "HP", top: wounds, step: 1 }] : [],
  columns: { Hull: 8 },
});

export const KNIGHTS = {
  id: "1",
  kind: "knight",
  title: "Knight",
  numbers: [1, 2],
  cost: 10.1,
  figures: [figure("", 1, 3)],
};

export const PIKES = {
  id: "2",
  kind: "pikes",
  title: "Pikes",
  numbers: [3],
  cost: 20.1,
  figures: [figure("Pikeman", 1, 2), figure("Pikeman", 2, 2), figure("Captain", 1, 2)],
};

export const SCOUT = { id: "3", kind: "scout", title: "Scout", numbers: [4], cost: 5, figures: [figure("", 1, 0)] };

/** Opens the page of this version of the roster, and returns its units. */
export function openRoster(version, lines) {
  const army = { id: "abc", version, lines };
  const units = unitsOf("mine", army);
  followEdits("mine", army, units);
  return units;
}

export function startGame(stored = { format: 1 }) {
  resume(stored);
  return openRoster(1, [KNIGHTS, PIKES, SCOUT]);
}

export const tap = (move, given, series) => inWords(takeStep(() => MOVES[move]({ by: 0, ...given }), series));
export const wound = (unit) => tap("track", { figure: unit.figures[0], track: "0", by: -1 });
