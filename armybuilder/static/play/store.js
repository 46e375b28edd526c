// Keeps the game in localStorage. Every change reads the stored game first, so that two tabs play one game.

import { fallenOf } from "./figures.js";
import { game, redoStep, resume, takeStep, undoStep } from "./game.js";
import { units } from "./table.js";

const key = `play:${location.pathname}`;
/** @type {(() => void)[]} */
const listeners = [];
let isStored = false;
let hasLeft = false;

export let isSaving = true;

function read() {
  if (!isSaving) return;
  try {
    const isFound = resume(JSON.parse(localStorage.getItem(key) ?? "null"));
    // The player has signed out in another tab, and this one must not bring the roster back.
    if (!isFound && isStored) leave();
  } catch {
    // Writing will mend a damaged entry, or find that storage is switched off.
  }
}

function leave() {
  hasLeft = true;
  location.replace("/");
}

function write() {
  if (hasLeft) return;
  try {
    localStorage.setItem(key, JSON.stringify(game));
    isStored = isSaving = true;
  } catch {
    isSaving = false;
  }
}

function tell() {
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

/**
 * A change that undo leaves alone.
 * @template Result
 * @param {() => Result} change
 */
export function arrange(change) {
  read();
  const result = change();
  // A campaign's page after the battle reads this, and knows nothing of facts.
  game.fallen = fallenOf(units.mine);
  write();
  tell();
  return result;
}

/**
 * A change that undo takes back. Returns what it did, or nothing if it changed nothing.
 * @param {Change} change
 * @param {number} [series]
 */
export const act = (change, series) => arrange(() => takeStep(change, series));

export const undo = () => arrange(undoStep);
export const redo = () => arrange(redoStep);

function catchUp() {
  read();
  tell();
}

read();
addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);
