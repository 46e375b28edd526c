import assert from "node:assert/strict";
import { test } from "node:test";
import { followEdits, unitsOf } from "../../../armybuilder/static/play/facts.js";
import { isDown, isWipedOut, life } from "../../../armybuilder/static/play/figures.js";
import { fact, game, resume, undoStep } from "../../../armybuilder/static/play/game.js";
import { figure, openRoster } from "./table.mjs";

const UNIT = "mine/abc/1.0";
const several = (name, count, wounds = 1) => Array.from({ length: count }, (_, n) => figure(name, n + 1, wounds));
const line = (figures) => ({ id: "1", kind: "riders", title: "Riders", numbers: [1], cost: 50, figures });
const fallen = (...ids) => Object.fromEntries(ids.map((id) => [`${UNIT}/${id}/down`, true]));
const standing = (unit) => unit.figures.filter((each) => !isDown(each)).length;

/** Opens a game as release 2 stored it, with the unit as it is counted now. */
function reopen(facts, figures, steps = []) {
  const armies = { "mine/abc": { version: 1, units: [{ id: UNIT, line: "1", kind: "riders" }] } };
  resume({ format: 1, facts, steps, armies });
  return openRoster(1, [line(figures)])[0];
}

test("four of ten that had fallen are two of five, and opening it again changes nothing", () => {
  assert.equal(standing(reopen(fallen("#10", "#9", "#8", "#7"), several("Rider", 5))), 3);
  assert.equal(standing(openRoster(1, [line(several("Rider", 5))])[0]), 3);
});

test("a unit falls only if all of it had fallen", () => {
  const all = [...several("Rider", 5), ...several("Horse", 5)].map(({ id }) => id);
  assert.equal(standing(reopen(fallen(...all.slice(4)), several("Rider", 5))), 2);
  assert.ok(isWipedOut(reopen(fallen(...all), several("Rider", 5))));
});

test("a renamed model keeps its wounds, its markers and its steps of undo", () => {
  const wound = `${UNIT}/#2/lost/wounds`;
  const steps = [{ description: "Hit", earlier: [[wound, 0]] }];
  const unit = reopen({ [wound]: 1, [`${UNIT}/#2/marker/Dazed`]: 1 }, several("Rider", 2, 3), steps);
  assert.deepEqual(unit.figures.map(life), [3, 2]);
  assert.equal(fact(`${unit.figures[1].id}/marker/Dazed`), 1);
  undoStep();
  assert.deepEqual(unit.figures.map(life), [3, 3]);
});

test("a rider and a mount that become one model add up their wounds", () => {
  const facts = {
    [`${UNIT}/Lord#1/lost/wounds`]: 1,
    [`${UNIT}/Roc#1/lost/wounds`]: 2,
    [`${UNIT}/Roc#1/marker/Dazed`]: 1,
  };
  assert.equal(life(reopen(facts, several("", 1, 6)).figures[0]), 3);
  assert.equal(game.facts[`${UNIT}/marker/Dazed`], 1);
});

test("a fallen model that the player then takes off the roster fells no other", () => {
  reopen(fallen("Rider#5"), several("Rider", 5));
  assert.equal(standing(openRoster(2, [line([...several("Rider", 4), ...several("Herald", 1)])])[0]), 5);
});

test("an edit that takes away fallen models is told of once, and one that takes away none is not", () => {
  const shrunkTo = (version, count) => {
    const army = { id: "abc", version, lines: [line(several("Rider", count))] };
    return followEdits("mine", army, unitsOf("mine", army)).shrunk.map(({ label }) => label);
  };
  reopen(fallen("Rider#7", "Rider#8"), several("Rider", 9));
  assert.deepEqual(shrunkTo(2, 8), []);
  assert.deepEqual(shrunkTo(3, 7), ["Riders 1"]);
  assert.deepEqual(shrunkTo(3, 7), []);
});
