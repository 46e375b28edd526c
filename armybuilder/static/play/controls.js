// Turns taps, typed numbers and forms into changes to the stored game.

import { markerFact } from "./facts.js";
import { fact, game } from "./game.js";
import { byId } from "./markup.js";
import * as moves from "./moves.js";
import { announce, toast } from "./notices.js";
import { numberIn } from "./numbers.js";
import { bearer, openMarkers, paint } from "./painting.js";
import { scoresKept } from "./scores.js";
import { chooseOpponent } from "./seating.js";
import { inWords, phrase, say, scoreCalled, stepInWords } from "./sentences.js";
import { act, redo, undo } from "./store.js";
import { markers, page, units } from "./table.js";
import { showTab } from "./tabs.js";
import { onTyped } from "./typing.js";

const DOUBLE_TAP_MS = 600;
// A second tap on one of these would pass a turn, or remove whatever has slid under the finger.
const ONCE_A_TAP = ["next-turn", "previous-turn", "remove-score", "remove-marker"];
let lastTap = { action: "", time: 0 };

/** @param {Change} move */
function remove(move) {
  const done = act(move);
  toast(done && say("can-undo", { move: done }));
}

/** @type {Record<string, (given: Given) => void>} */
const COMMANDS = {
  "next-turn": () => announce(act(moves.nextTurn)),
  "previous-turn": () => announce(act(moves.previousTurn)),
  "new-game"() {
    act(moves.newGame);
    toast(say(moves.isNewGame(game.steps.at(-1)) ? "new-game-made" : "new-already"));
  },
  undo() {
    const move = undo();
    toast(move ? say("undone", { move: stepInWords(move) }) : say("nothing-to-undo"));
  },
  redo() {
    const move = redo();
    toast(move ? say("redone", { move: stepInWords(move) }) : "");
  },
  mark: ({ unit }) => openMarkers(unit),
  jump({ to }) {
    byId(to).scrollIntoView();
    byId(to).focus({ preventScroll: true });
  },
  "remove-marker": ({ name }) => remove(() => moves.removeMarker(name)),
  "remove-score": ({ name }) => remove(() => moves.removeScore(name)),
  "remove-opponent": () => remove(() => moves.playAgainst("", byId("opponent").querySelector("h2").textContent)),
  reload: () => location.reload(),
};

/**
 * What a control's data attributes stand for.
 * @param {HTMLElement} control
 */
function givenBy({ dataset }) {
  const unit = [...units.mine, ...(units.theirs ?? [])].find(({ id }) => id === dataset.unit);
  const figure = unit?.figures[Number(dataset.figure)];
  return /** @type {Given} */ ({ ...dataset, unit, figure, bearer: bearer(), by: Number(dataset.by ?? 0) });
}

/**
 * Both sides may have a Pikeman 1, so a move on the opponent's says whose it is.
 * @param {Given} given
 */
function makeMove(given) {
  const move = moves.MOVES[given.do](given);
  const subject = given.do === "marker" ? given.bearer : given.unit;
  return subject?.id.startsWith("theirs/") ? phrase("theirs", { move }) : move;
}

/**
 * @param {HTMLButtonElement} button
 * @param {number} time
 */
function tap(button, time) {
  const given = givenBy(button);
  if (ONCE_A_TAP.includes(given.do) && given.do === lastTap.action && time - lastTap.time < DOUBLE_TAP_MS) return;
  lastTap = { action: given.do, time };
  if (given.do in moves.MOVES) announce(act(() => makeMove(given)));
  else COMMANDS[given.do](given);
}

/**
 * Adds a name to the player's own markers or scores, unless there is one like it. Returns the name to use.
 * @param {HTMLFormElement} form
 * @param {OwnList} list
 * @param {{ name: string }[]} known
 */
function addName(form, list, known) {
  const name = form.elements.name.value.trim();
  /** @param {string} stored */
  const namesOf = (stored) => [stored, list === "scores" ? inWords(scoreCalled(stored)) : stored];
  const twin = known.find((each) => namesOf(each.name).some((own) => own.toLowerCase() === name.toLowerCase()));
  if (name && !twin) announce(act(() => moves.addOwn(list, name)));
  form.reset();
  return twin?.name ?? name;
}

/** @type {Record<string, (form: HTMLFormElement) => void>} */
const FORMS = {
  "find-opponent": () => chooseOpponent(byId("opponent-link").value),
  "new-score": (form) => addName(form, "scores", scoresKept(page.scores)),
  "new-marker"(form) {
    const name = addName(form, "markers", markers());
    if (name) announce(act(() => moves.setMarker(bearer(), name, fact(markerFact(bearer(), name)) || 1)));
  },
};

document.addEventListener("click", ({ target, timeStamp }) => {
  const button = target.closest("button");
  if (button?.dataset.show) showTab(button.dataset.show);
  else if (button?.dataset.do) tap(button, timeStamp);
  else if (target === byId("marking")) byId("marking").close();
});

document.addEventListener("change", ({ target }) => {
  const { id, value } = target;
  if (id === "wounds") announce(act(() => moves.countWoundsBy(value)));
  else paint();
});

// A field that is emptied goes back to what it was.
onTyped((field, series) => {
  const typed = numberIn(field.value);
  announce(act(() => (Number.isFinite(typed) ? makeMove({ ...givenBy(field), typed }) : ""), series));
});

for (const [id, send] of Object.entries(FORMS)) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target);
  });
}
