import assert from "node:assert/strict";
import { test } from "node:test";

import { turn } from "../../../armybuilder/static/play/facts.js";
import { life } from "../../../armybuilder/static/play/figures.js";
import { game, redoStep, resume, undoStep } from "../../../armybuilder/static/play/game.js";
import { inWords } from "../../../armybuilder/static/play/sentences.js";
import { startGame, tap, wound } from "./table.mjs";

// Release 2 had no list of undone steps, and dropped a turn's activations when it passed.
const STORED_BY_RELEASE_2 = {
  format: 1,
  facts: { "mine/abc/1.0/#1/lost/wounds": 1, turns: 1 },
  steps: [
    { description: "Knight 1: 2 of 3 HP", earlier: [["mine/abc/1.0/#1/lost/wounds", 0]] },
    { description: "Knight 2 has acted", earlier: [["mine/abc/1.1/activated", 0]] },
    {
      description: "Turn 2",
      earlier: [
        ["mine/abc/1.1/activated", true],
        ["turns", 0],
      ],
    },
  ],
  armies: {
    "mine/abc": {
      version: 1,
      units: [
        { id: "mine/abc/1.0", line: "1", kind: "knight" },
        { id: "mine/abc/1.1", line: "1", kind: "knight" },
      ],
    },
  },
  markers: ["Hot"],
  scores: [],
  wounds: "",
  opponent: "sharedtoken",
  title: "Host",
};

test("a game that release 2 stored opens whole, and its steps are undone and redone", () => {
  const [knight] = startGame(structuredClone(STORED_BY_RELEASE_2));
  assert.deepEqual([turn(), life(knight.figures[0])], [2, 2]);
  assert.deepEqual([game.markers, game.opponent, game.title], [["Hot"], "sharedtoken", "Host"]);
  assert.equal(inWords(undoStep()), "Turn 2");
  assert.deepEqual(game.facts, { "mine/abc/1.0/#1/lost/wounds": 1, "mine/abc/1.1/activated": true });
  assert.equal(redoStep(), "Turn 2");
  assert.deepEqual(game.facts, STORED_BY_RELEASE_2.facts);
});

test("what is not a game of this format is not taken up", () => {
  startGame({ format: 1, facts: { turns: 4 } });
  assert.deepEqual([resume(null), resume({ format: 2, facts: {} }), turn()], [false, false, 5]);
});

test("a new move ends what could be redone", () => {
  const [first, second] = startGame();
  wound(first);
  undoStep();
  wound(second);
  assert.equal(redoStep(), undefined);
  assert.deepEqual(game.facts, { "mine/abc/1.1/#1/lost/wounds": 1 });
});

test("the digits of one typed number are one step", () => {
  startGame();
  const type = (typed, series) => tap("score", { side: "mine", score: "VP", typed }, series);
  type(7, 0.1);
  for (const typed of [1, 12, 125]) type(typed, 0.2);
  assert.equal(inWords(undoStep()), "My VP: 125");
  assert.deepEqual(game.facts, { "score/mine/VP": 7, "in-turn/1/score/mine/VP": 7 });
});

test("the last 200 steps are kept", () => {
  startGame();
  for (let count = 0; count < 205; count++) tap("score", { side: "mine", score: "VP", by: 1 });
  while (undoStep());
  assert.deepEqual(game.facts, { "score/mine/VP": 5, "in-turn/1/score/mine/VP": 5 });
});
