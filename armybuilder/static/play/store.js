// One roster's game, in localStorage. Every change reads the stored game first, so that two tabs play one game.
//
// `facts` is flat: a name such as "turn" has a value, and a fact at its starting value is absent.
// An undo step holds the earlier values of the facts that it changed, and of any settings. So does a redo step.

const FORMAT = 1;
const UNDO_STEPS = 200;
const SETTINGS = ["markers", "scores", "wounds", "opponent"];
const key = `play:${location.pathname}`;
const listeners = [];
let isStored = false;
let hasLeft = false;

const blankGame = () => ({
  format: FORMAT,
  facts: {},
  steps: [],
  undone: [],
  armies: {},
  markers: [],
  scores: [],
  wounds: "",
  opponent: "",
});

export let game = blankGame();
export let isSaving = true;

function read() {
  if (!isSaving) return;
  try {
    const stored = JSON.parse(localStorage.getItem(key));
    if (stored?.format === FORMAT) game = { ...blankGame(), ...stored };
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

/** Does `change`, and returns the step that would take it back, or nothing if it changed nothing. */
function recorded(change) {
  const before = { ...game, facts: { ...game.facts } };
  const description = change();
  const names = Object.keys({ ...before.facts, ...game.facts });
  const facts = names.filter((name) => before.facts[name] !== game.facts[name]);
  const settings = SETTINGS.filter((name) => before[name] !== game[name]);
  if (!facts.length && !settings.length) return null;
  const step = { description, earlier: facts.map((name) => [name, before.facts[name] ?? 0]) };
  if (settings.length) step.settings = Object.fromEntries(settings.map((name) => [name, before[name]]));
  return step;
}

function restore(step) {
  for (const [name, value] of step.earlier) setFact(name, value);
  Object.assign(game, step.settings);
  return step.description;
}

/**
 * `change` sets facts, or replaces settings, and returns what it did, which is returned in turn. If nothing changed,
 * that is empty. A change takes the place of the last one if both are of one `series`, as a number's digits are.
 */
export function act(change, series) {
  return arrange(() => {
    if (series && game.steps.at(-1)?.series === series) restore(game.steps.pop());
    const step = recorded(change);
    if (!step) return "";
    game.steps = [...game.steps, { ...step, series }].slice(-UNDO_STEPS);
    game.undone = [];
    return step.description;
  });
}

/** Restores the last step of one list, and puts its opposite on the other. Returns what the step says. */
function travel(from, to) {
  return arrange(() => {
    const step = game[from].pop();
    const opposite = step && recorded(() => restore(step));
    if (opposite) game[to].push(opposite);
    return step?.description;
  });
}

export const undo = () => travel("steps", "undone");
export const redo = () => travel("undone", "steps");

function catchUp() {
  read();
  tell();
}

read();
addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);
