// One roster's game, in localStorage. Every change reads the stored game first, so that two tabs play one game.
//
// `facts` is flat: a name such as "turn" has a value, and a fact at its starting value is absent.
// An undo step holds the earlier values of the facts that it changed.

const FORMAT = 1;
const UNDO_STEPS = 200;
const key = `play:${location.pathname}`;
const listeners = [];
let isStored = false;
let hasLeft = false;

export let game = { format: FORMAT, facts: {}, steps: [], armies: {}, markers: [], scores: [], wounds: "", opponent: "" };
export let isSaving = true;

function read() {
  if (!isSaving) return;
  try {
    const stored = JSON.parse(localStorage.getItem(key));
    if (stored?.format === FORMAT) game = stored;
    // The player has signed out in another tab, and this one must not bring the roster back.
    else if (isStored) leave();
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

const tell = () => listeners.forEach((listener) => listener());

export const onChange = (listener) => listeners.push(listener);
export const fact = (name) => game.facts[name];

export function setFact(name, value) {
  if (value) game.facts[name] = value;
  else delete game.facts[name];
}

export function clearFacts(isMeant) {
  for (const name of Object.keys(game.facts).filter(isMeant)) delete game.facts[name];
}

/** A change that undo leaves alone. */
export function arrange(change) {
  read();
  const result = change();
  write();
  tell();
  return result;
}

/** `change` sets facts and returns what it did, which is returned in turn. If no fact changed, that is empty. */
export function act(change) {
  return arrange(() => {
    const before = { ...game.facts };
    const description = change();
    const changed = Object.keys({ ...before, ...game.facts }).filter((name) => before[name] !== game.facts[name]);
    if (!changed.length) return "";
    const step = { description, earlier: changed.map((name) => [name, before[name] ?? 0]) };
    game.steps = [...game.steps, step].slice(-UNDO_STEPS);
    return description;
  });
}

/** Returns what was taken back. */
export function undo() {
  return arrange(() => {
    const step = game.steps.pop();
    for (const [name, value] of step?.earlier ?? []) setFact(name, value);
    return step?.description;
  });
}

function catchUp() {
  read();
  tell();
}

read();
addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);
