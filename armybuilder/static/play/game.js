// One roster's game, and its steps of undo. store.js keeps it on the device.
//
// `facts` is flat: a name such as "turn" has a value, and a fact at its starting value is absent.
// An undo step holds the earlier values of the facts that it changed, and of any settings. So does a redo step.
// Nothing here is in the words of one language, so a game outlasts a change of it.

const FORMAT = 1;
const UNDO_STEPS = 200;
/** @type {Setting[]} */
const SETTINGS = ["markers", "scores", "wounds", "opponent"];

/** @returns {Game} */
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

/**
 * Takes up a stored game, which lacks what later releases have added. Returns whether it was one.
 * @param {Partial<Game> | null} stored
 */
export function resume(stored) {
  if (stored?.format !== FORMAT) return false;
  game = { ...blankGame(), ...stored };
  return true;
}

/**
 * Its value as a number, where what is true counts 1 and what is absent 0.
 * @param {string} name
 */
export const fact = (name) => Number(game.facts[name] ?? 0);

/**
 * @param {string} name
 * @param {Fact} value
 */
export function setFact(name, value) {
  if (value) game.facts[name] = value;
  else delete game.facts[name];
}

/** @param {FactTest} isMeant */
export function clearFacts(isMeant) {
  for (const name of Object.keys(game.facts).filter(isMeant)) delete game.facts[name];
}

/**
 * Does `change`, and returns the step that would take it back, or nothing if it changed nothing.
 * @param {Change} change
 */
function recorded(change) {
  const before = { ...game, facts: { ...game.facts } };
  const description = change();
  const names = Object.keys({ ...before.facts, ...game.facts });
  const facts = names.filter((name) => before.facts[name] !== game.facts[name]);
  const settings = SETTINGS.filter((name) => before[name] !== game[name]);
  if (!facts.length && !settings.length) return null;
  /** @type {Step} */
  const step = { description, earlier: facts.map((name) => [name, before.facts[name] ?? 0]) };
  if (settings.length) step.settings = Object.fromEntries(settings.map((name) => [name, before[name]]));
  return step;
}

/** @param {Step} step */
function restore(step) {
  for (const [name, value] of step.earlier) setFact(name, value);
  Object.assign(game, step.settings);
  return step.description;
}

/**
 * `change` sets facts, or replaces settings, and returns what it did, which is returned in turn. If nothing changed,
 * that is empty. A change takes the place of the last one if both are of one `series`, as a number's digits are.
 * @param {Change} change
 * @param {number} [series]
 */
export function takeStep(change, series) {
  const last = game.steps.at(-1);
  if (series && last?.series === series) {
    game.steps.pop();
    restore(last);
  }
  const wasNew = !Object.keys(game.facts).length;
  const step = recorded(change);
  if (!step) return "";
  if (wasNew) game.begunAt = Date.now();
  game.steps = [...game.steps, { ...step, series }].slice(-UNDO_STEPS);
  game.undone = [];
  return step.description;
}

/**
 * Restores the last step of one list, and puts its opposite on the other. Returns what the step says.
 * @param {Step[]} from
 * @param {Step[]} to
 */
function travel(from, to) {
  const step = from.pop();
  const opposite = step && recorded(() => restore(step));
  if (opposite) to.push(opposite);
  return step?.description;
}

export const undoStep = () => travel(game.steps, game.undone);
export const redoStep = () => travel(game.undone, game.steps);
