// A new round's Play opens on the last round's wounds and scores. This says so, before the player goes on with them.

import { byId } from "./markup.js";
import { newGame, playAgainst } from "./moves.js";
import { toast } from "./notices.js";
import { say } from "./sentences.js";
import { act } from "./store.js";

/** @type {Pairing | undefined} */
let next;
let declined = "";

/** @param {Pairing | undefined} pairing */
export function offerNextGame(pairing) {
  next = pairing;
  byId("next-game").hidden = !next || next.battle === declined;
  if (next) byId("next-pairing").textContent = next.label;
}

function start() {
  if (!next) return;
  const { token, name } = next.other;
  act(() => {
    playAgainst(token, name);
    return newGame();
  });
  toast(say("new-game-made"));
}

function decline() {
  declined = next?.battle ?? "";
  offerNextGame(next);
}

export function watchNextGame() {
  byId("start-next-game").addEventListener("click", start);
  byId("keep-this-game").addEventListener("click", decline);
}
