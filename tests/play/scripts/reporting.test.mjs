import assert from "node:assert/strict";
import { test } from "node:test";

import { game, takeStep, undoStep } from "../../../armybuilder/static/play/game.js";
import { newGame } from "../../../armybuilder/static/play/moves.js";
import * as reporting from "../../../armybuilder/static/play/reporting.js";
import { startGame, tap, wound } from "./table.mjs";

const [ROOK, KITE] = ["Rook", "Kite"].map((name) => ({ id: name, name, token: `list/${name}` }));
const paired = (battle, other, pairedAt = 1) => ({ battle, other, pairedAt });
const event = (...pairings) => ({ address: "", pairings, others: [ROOK, KITE], takesUnpaired: false });
const values = (place, reported = []) => reporting.choicesAt(place, reported).map(({ value }) => value);
const likeliest = (place) => reporting.likeliest(reporting.choicesAt(place, []))?.value;
const score = (side, name, typed) => tap("score", { side, score: name, typed });

test("a pairing is offered until it is reported, and an outsider only where battles need no pairing", () => {
  const place = event(paired("first", ROOK));
  assert.deepEqual(values(place), ["first", "Rook", "Kite"]);
  assert.deepEqual(values(place, ["first"]), ["Rook", "Kite"]);
  assert.deepEqual(values({ ...place, takesUnpaired: true }), ["first", "Kite", ""]);
});

test("the opponent is chosen only where the pairings and the list on the table leave no doubt", () => {
  startGame();
  const two = event(paired("first", ROOK), paired("second", KITE));
  assert.deepEqual([event(), event(paired("first", ROOK)), two].map(likeliest), [undefined, "first", undefined]);
  game.opponent = KITE.token;
  assert.deepEqual([event(), event(paired("first", ROOK)), two].map(likeliest), ["Kite", undefined, "second"]);
});

test("a game that began before a round was paired is not taken for that round's", () => {
  const [knight] = startGame();
  wound(knight);
  const next = event(paired("second", KITE, game.begunAt + 1));
  assert.equal(likeliest(event(paired("first", ROOK, game.begunAt - 1))), "first");
  assert.equal(likeliest(next), undefined);
  takeStep(newGame);
  assert.equal(likeliest(next), "second");
});

test("the next game is offered once this one is reported, or if it is older than every pairing", () => {
  const [knight] = startGame();
  const next = (isReported, ...pairings) =>
    reporting.pairingAfterThisGame(reporting.choicesAt(event(...pairings), []), isReported)?.battle;
  assert.equal(next(false, paired("first", ROOK, Infinity)), undefined);
  wound(knight);
  const [first, second] = [paired("first", ROOK), paired("second", KITE, Infinity)];
  assert.deepEqual([next(false, first, second), next(false, second)], [undefined, "second"]);
  assert.deepEqual([next(true), next(true, first)], [undefined, "first"]);
});

test("New game leaves the report behind, and Undo brings it back", () => {
  startGame({ format: 1, facts: { [reporting.reportFact("k")]: true } });
  takeStep(newGame);
  assert.equal(reporting.reportKey(), undefined);
  undoStep();
  assert.equal(reporting.reportKey(), "k");
});

test("a battle's score is the one that the player names, their sum, their total, or what the scenario counts", () => {
  const units = startGame();
  const mine = (offered) => reporting.scoreOf(reporting.decidingScores(offered), "mine", units);
  const offered = [{ name: "Flags" }, { name: "Kills" }, { name: "Total" }, { name: "Left", counts: "units" }];
  assert.equal(mine(offered), "");
  for (const [name, typed] of Object.entries({ Flags: 0.1, Kills: 0.2, Mana: 9 })) score("mine", name, typed);
  assert.equal(mine(offered), "");
  assert.equal(mine([offered[0], offered[3]]), "0.1");
  game.reportsBy = "Kills";
  assert.equal(mine(offered), "0.2");
  game.reportsBy = reporting.ADDED_UP;
  assert.equal(mine(offered), "0.3");
  score("mine", "Total", 7);
  assert.equal(mine(offered), "7");
  assert.equal(mine([offered[3], offered[0]]), "4");
  assert.equal(reporting.scoreOf([offered[3]], "theirs", null), "");
});

test("the scores suggest a result, unless one is missing", () => {
  const results = ["10 9", "2 2", "-1 0", " ", "4 "].map((scores) => reporting.resultBy(...scores.split(" ")));
  assert.deepEqual(results, ["win", "draw", "loss", "", ""]);
});

test("results that cannot all be true are stopped on the device", () => {
  const fault = (...results) => reporting.faultIn(results.map((result) => ({ id: "", result })));
  assert.equal(fault("win", "win", "loss"), "");
  assert.equal(fault("win", "win", "win"), "all-win");
  assert.equal(fault("draw", "win", "loss"), "lone-draw");
  assert.equal(reporting.faultIn([ROOK, ROOK]), "side-twice");
});
