import assert from "node:assert/strict";
import { test } from "node:test";

import { game, resume, undoStep } from "../../../armybuilder/static/play/game.js";
import { numberIn, readable, typeable, useLanguage } from "../../../armybuilder/static/play/numbers.js";
import { learnSentence, phrase, say, stepInWords } from "../../../armybuilder/static/play/sentences.js";
import { startGame, tap } from "./table.mjs";

test("a step that was stored under one language is told in another", () => {
  startGame();
  learnSentence("score", "Score");
  assert.equal(tap("score", { side: "mine", score: "Score", typed: 2.5 }), "My Score: 2.5");
  resume(JSON.parse(JSON.stringify(game)));
  assert.equal(game.facts["score/mine/Score"], 2.5);
  useLanguage("de");
  learnSentence("scored-mine", "{name} (ich): {count}");
  learnSentence("score", "Punkte");
  assert.equal(stepInWords(undoStep()), "Punkte (ich): 2,5");
});

test("a step of release 2, or one whose sentence has gone, is told briefly", () => {
  useLanguage("en");
  assert.deepEqual(["Turn 2", phrase("gone")].map(stepInWords), ["Turn 2", "an earlier move"]);
  useLanguage("de");
  assert.equal(stepInWords("Turn 2"), "an earlier move");
});

test("a plural follows the language's own rule", () => {
  const counted = (language, forms, counts) => {
    useLanguage(language);
    for (const [place, count] of [0, 1, 2, 5].entries()) learnSentence(language, forms[place], count);
    return counts.map((count) => say(language, { count }));
  };
  assert.deepEqual(counted("fr", ["one", "one", "more", "more"], [0, 1, 2, 1e6]), ["one", "one", "more", "more"]);
  assert.deepEqual(counted("pl", ["many", "one", "few", "many"], [1, 12, 22]), ["one", "many", "few"]);
});

test("numbers are written in the language, and read with either sign", () => {
  useLanguage("de");
  assert.deepEqual([readable(1500.5), readable(1_150_000), typeable(-12_000.25)], ["1500,5", "1.150.000", "-12000,25"]);
  const typed = ["2,5", "2.5", "1.500", "1,500.5", "1.150.000,25", "1 500", "−3", ",5", "7,", "0,125"];
  assert.deepEqual(typed.map(numberIn), [2.5, 2.5, 1500, 1500.5, 1_150_000.25, 1500, -3, 0.5, 7, 0.125]);
  assert.ok(["", "-", "1,2,3", "0x10", "two"].map(numberIn).every(Number.isNaN));
});
