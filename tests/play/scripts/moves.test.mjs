import assert from "node:assert/strict";
import { test } from "node:test";

import { turn } from "../../../armybuilder/static/play/facts.js";
import { game, takeStep, undoStep } from "../../../armybuilder/static/play/game.js";
import * as moves from "../../../armybuilder/static/play/moves.js";
import { inWords } from "../../../armybuilder/static/play/sentences.js";
import { startGame, tap, wound } from "./table.mjs";

test("each turn keeps its own activations", () => {
  const [unit] = startGame();
  assert.equal(tap("activate", { unit }), "Knight 1 has acted");
  assert.equal(inWords(takeStep(moves.nextTurn)), "Turn 2");
  assert.deepEqual(game.facts, { turns: 1, "mine/abc/1.0/activated-in-turn-1": true });
  assert.equal(inWords(takeStep(moves.previousTurn)), "Back to turn 1");
  assert.deepEqual(game.facts, { "mine/abc/1.0/activated": true });
  assert.deepEqual([takeStep(moves.previousTurn), turn()], ["", 1]);
});

test("a marker is switched by its name and counted by its buttons, never below none", () => {
  const [bearer] = startGame();
  const said = [0, 1, 0, -1].map((by) => tap("marker", { bearer, name: "Pinned", by }));
  assert.deepEqual(said, ["Knight 1: Pinned ×1", "Knight 1: Pinned ×2", "Knight 1: no Pinned", ""]);
});

test("a score may be negative, and stops at a million", () => {
  startGame();
  assert.equal(tap("score", { side: "mine", score: "VP", typed: -1 }), "My VP: -1");
  tap("score", { side: "theirs", score: "VP", typed: 1e30 });
  assert.deepEqual([game.facts["score/mine/VP"], game.facts["score/theirs/VP"]], [-1, 1_000_000]);
});

test("removing an own marker takes it off every unit, and undo brings both back", () => {
  const [bearer] = startGame();
  assert.equal(inWords(takeStep(() => moves.addOwn("markers", "Hot"))), "Added Hot");
  for (const name of ["Hot", "Red Hot"]) tap("marker", { bearer, name });
  takeStep(() => moves.removeMarker("Hot"));
  assert.deepEqual([game.markers, game.facts], [[], { "mine/abc/1.0/marker/Red Hot": 1 }]);
  undoStep();
  assert.deepEqual([game.markers, game.facts["mine/abc/1.0/marker/Hot"]], [["Hot"], 1]);
});

test("a new game clears the facts, keeps the settings, and is one step", () => {
  wound(startGame({ format: 1, scores: ["Flags"] })[0]);
  takeStep(moves.nextTurn);
  takeStep(moves.newGame);
  assert.deepEqual([game.facts, game.scores], [{}, ["Flags"]]);
  assert.equal(inWords(undoStep()), "New game");
  assert.deepEqual(game.facts, { turns: 1, "mine/abc/1.0/#1/lost/wounds": 1 });
});
