import assert from "node:assert/strict";
import { test } from "node:test";

import { life } from "../../../armybuilder/static/play/figures.js";
import { game, undoStep } from "../../../armybuilder/static/play/game.js";
import { KNIGHTS, openRoster, PIKES, startGame, tap, wound } from "./table.mjs";

const ONE_KNIGHT = { ...KNIGHTS, numbers: [1] };
const lives = (units) => units.map((unit) => life(unit.figures[0]));

test("each copy of a line is a unit, and a squad's members are numbered under it", () => {
  const units = startGame();
  assert.deepEqual(
    units.map(({ id }) => id),
    ["mine/abc/1.0", "mine/abc/1.1", "mine/abc/2.0", "mine/abc/3.0"],
  );
  assert.deepEqual(
    units[2].figures.map(({ label }) => label),
    ["Pikeman 3.1", "Pikeman 3.2", "Captain 3.3"],
  );
});

test("a copy that is split off takes its wounds to its new line, and back", () => {
  wound(startGame()[1]);
  assert.deepEqual(lives(openRoster(2, [ONE_KNIGHT, { ...KNIGHTS, id: "9", numbers: [2] }])), [3, 2]);
  assert.deepEqual(game.facts, { "mine/abc/9.0/#1/lost/wounds": 1 });
  assert.deepEqual(lives(openRoster(3, [KNIGHTS])), [3, 2]);
  undoStep();
  assert.deepEqual(game.facts, {});
});

test("a copy that is taken away is forgotten, by undo too", () => {
  wound(startGame()[1]);
  openRoster(2, [ONE_KNIGHT]);
  assert.deepEqual([game.facts, game.steps], [{}, []]);
});

test("a line that is removed and put back has its wounds", () => {
  wound(startGame()[0]);
  openRoster(2, [PIKES]);
  assert.deepEqual(lives(openRoster(3, [KNIGHTS, PIKES])), [2, 3, 2]);
});

test("a squad that loses a member keeps the facts of the others", () => {
  for (const figure of startGame()[2].figures.slice(1)) tap("figure", { figure });
  openRoster(2, [{ ...PIKES, figures: [PIKES.figures[0], PIKES.figures[2]] }]);
  assert.deepEqual(game.facts, { "mine/abc/2.0/Captain#1/lost/wounds": 1 });
});

test("an older page of the roster changes nothing", () => {
  wound(startGame()[1]);
  openRoster(0, [ONE_KNIGHT]);
  assert.deepEqual(game.facts, { "mine/abc/1.1/#1/lost/wounds": 1 });
});
