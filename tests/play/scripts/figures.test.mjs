import assert from "node:assert/strict";
import { test } from "node:test";

import { fallenOf, isDown, life, standing } from "../../../armybuilder/static/play/figures.js";
import { game } from "../../../armybuilder/static/play/game.js";
import { countWoundsBy } from "../../../armybuilder/static/play/moves.js";
import { inWords } from "../../../armybuilder/static/play/sentences.js";
import { openRoster, SCOUT, startGame, tap, wound } from "./table.mjs";

test("a wound is stored as what was lost, and the last one fells", () => {
  const [knight] = startGame();
  assert.equal(wound(knight), "Knight 1: 2 of 3 HP");
  assert.deepEqual(game.facts, { "mine/abc/1.0/#1/lost/wounds": 1 });
  wound(knight);
  assert.equal(isDown(knight.figures[0]), false);
  wound(knight);
  assert.deepEqual(game.facts, { "mine/abc/1.0/#1/lost/wounds": 3, "mine/abc/1.0/#1/down": true });
  assert.equal(wound(knight), "");
});

test("a typed number is held to its track, and to two decimals", () => {
  const [figure] = startGame()[0].figures;
  const lives = [1.256, -4, 99].map((typed) => tap("track", { figure, track: "0", typed }) && life(figure));
  assert.deepEqual(lives, [1.26, 0, 3]);
  assert.deepEqual(game.facts, {});
});

test("one that was marked down gets up as it was, and one out of wounds gets up whole", () => {
  const [marked, felled] = startGame();
  wound(marked);
  assert.equal(tap("down", { unit: marked }), "Knight 1 is down");
  tap("track", { figure: felled.figures[0], track: "0", typed: 0 });
  for (const unit of [marked, felled]) tap("down", { unit });
  assert.deepEqual([life(marked.figures[0]), life(felled.figures[0])], [2, 3]);
});

test("a squad loses its hurt member first and its captain last, and heals in the other order", () => {
  const unit = startGame()[2];
  const after = (by) => tap("squad", { unit, by }) && unit.figures.map(life).join("");
  assert.deepEqual([-1, -1, -1, -1, -1, -1, -1].map(after), ["212", "202", "102", "002", "001", "000", ""]);
  assert.deepEqual([1, 1, 1].map(after), ["001", "002", "102"]);
});

test("a figure with no wounds has one life, until a column counts them", () => {
  const [figure] = startGame()[3].figures;
  assert.equal(tap("figure", { figure }), "Scout 4 is down");
  assert.equal(tap("figure", { figure }), "Scout 4 is standing");
  assert.equal(inWords(countWoundsBy("Hull")), "Counting wounds by Hull");
  assert.equal(tap("figure", { figure }), "Scout 4: 7 of 8 Hull");
});

test("a unit counts in full until its last figure falls", () => {
  const units = startGame();
  tap("figure-down", { figure: units[2].figures[0] });
  assert.deepEqual(standing(units), { points: 45.3, units: 4, models: 5 });
  tap("down", { unit: units[2] });
  assert.deepEqual(standing(units), { points: 25.2, units: 3, models: 3 });
});

test("harm counts up from nothing, and fells nobody", () => {
  startGame();
  const tracks = [{ id: "harm", name: "Damage", top: 99, step: 1, countsUp: true }];
  const [{ figures }] = openRoster(2, [{ ...SCOUT, figures: [{ ...SCOUT.figures[0], tracks }] }]);
  const harm = (given) => tap("track", { figure: figures[0], track: "0", ...given });
  assert.equal(harm({ by: 1 }), "Scout 4: 1 Damage");
  assert.equal(harm({ typed: 500 }), "Scout 4: 99 Damage");
  assert.equal(isDown(figures[0]), false);
  assert.equal(harm({ typed: -3 }), "Scout 4: 0 Damage");
});

test("the fallen are counted by line, over its copies and members, and the wounded are not", () => {
  const units = startGame();
  const [first, second, pikes, scout] = units;
  for (const unit of [first, second]) tap("down", { unit });
  tap("figure-down", { figure: pikes.figures[0] });
  tap("figure", { figure: pikes.figures[1] });
  assert.deepEqual(fallenOf(units), { 1: 2, 2: 1, [scout.line.id]: 0 });
});
