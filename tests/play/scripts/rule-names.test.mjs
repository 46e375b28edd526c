import assert from "node:assert/strict";
import { test } from "node:test";
import { nameFinder, stemOf } from "../../../armybuilder/static/play/rule-names.js";

const found = (names, text) => nameFinder(names.map(stemOf))(text).map(({ start, end }) => text.slice(start, end));

test("a name is found whole, with a capital, and without its figure", () => {
  const names = ["Heavy", "Heavy Hooves (X)", "Volley X", "Bane-", "Mud [deep]+"];
  const text = "A heavy blow. Heavyset. [HEAVY], Heavy Hooves (2), Volley 3, Bane-Birds, Mud [deep]+";
  assert.deepEqual(found(names, text), ["HEAVY", "Heavy Hooves", "Volley", "Bane", "Mud [deep]+"]);
  assert.deepEqual(found([""], text), []);
});

test("the second half of a listed name is no rule of its own", () => {
  assert.deepEqual(found(["Fire X", "Proof: Mud"], "Proof: Fire, Proof: Mud, Proof: Fire"), ["Proof: Mud"]);
  assert.deepEqual(found(["Fire X"], "It gains this: Fire 2"), ["Fire"]);
});
