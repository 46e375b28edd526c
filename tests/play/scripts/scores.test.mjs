import assert from "node:assert/strict";
import { test } from "node:test";
import { fact, game, undoStep } from "../../../armybuilder/static/play/game.js";
import { nextTurn, removeScore } from "../../../armybuilder/static/play/moves.js";
import { scoredByTurn, scoresKept } from "../../../armybuilder/static/play/scores.js";
import { startGame, tap } from "./table.mjs";

const score = (given) => tap("score", { side: "mine", score: "Relics", ...given });
const turns = () => scoredByTurn("Relics").map(({ number, amounts }) => [number, ...amounts].join(" "));

test("each turn keeps what was scored in it", () => {
  startGame();
  score({ typed: 5 });
  nextTurn();
  score({ typed: 8 });
  score({ side: "theirs", by: 1 });
  assert.deepEqual(turns(), ["1 5 0", "2 3 1"]);
  undoStep();
  assert.deepEqual(turns(), ["1 5 0", "2 3 0"]);
  removeScore("Relics");
  assert.deepEqual(game.facts, { turns: 1 });
});

test("only typing takes a score below 0", () => {
  startGame();
  assert.equal(score({ by: -1 }), "");
  score({ typed: -2 });
  score({ by: -1 });
  assert.equal(fact("score/mine/Relics"), -3);
});

test("a total from release 2 stays, though the page now offers other scores", () => {
  startGame({ format: 1, facts: { turns: 2, "score/mine/Relics": 7 }, scores: ["Primary"] });
  assert.deepEqual(scoresKept([{ name: "Primary" }]), [{ name: "Primary" }, { name: "Relics", isOwn: true }]);
  score({ by: 1 });
  assert.deepEqual(turns(), ["0 7 0", "3 1 0"]);
});
