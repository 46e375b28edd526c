// The builder's changes that wait for the site. They are sent one at a time, in order, and never twice.

import { ask, askToRestore, NotNow } from "./asking.js";
import { fail, failure, hideFailure } from "./failure.js";
import * as numbers from "./numbers.js";
import { edit, showAnswer } from "./regions.js";
import * as typing from "./typing.js";

const announcer = document.getElementById("announcer");
const storageKey = `waiting:${location.pathname}`;
/** @type {Waiting[]} */
const waiting = [];
let sending = false;
let stalled = false;
/** @type {Action | null} Goes when all is saved. */
let leavingFor = null;
/** @type {Action | null} Goes only if the player says so. */
let heldLink = null;
let isLeaving = false;

const unsavedRequests = () => waiting.filter((request) => request.path);
/** @param {Waiting} [answered] */
const unsentNumbers = (answered) => waiting.flatMap((request) => (request !== answered && request.number) || []);
const newName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

// What is not saved is kept for this tab, so that it outlives a reload or a visit to the sign-in page.
export function keep() {
  const kept = { requests: unsavedRequests(), typed: typing.worthKeeping(), version: edit.elements.version.value };
  if (kept.requests.length || kept.typed.length) sessionStorage.setItem(storageKey, JSON.stringify(kept));
  else sessionStorage.removeItem(storageKey);
}

// Every request has a name, so one that did arrive before the page was left counts once.
export function recall() {
  const { requests = [], typed = [], version } = JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");
  waiting.splice(0, Infinity, ...requests);
  if (requests.length) edit.elements.version.value = version; // an Undo is of what the player saw
  typing.replaceTyping(typed);
  typing.revive();
}

/** @param {unknown} error */
function stall(error) {
  stalled = true;
  const cause = error instanceof NotNow ? error.message : failure.dataset.unreached;
  const unsaved = unsavedRequests().length;
  const { is_deleted: deleted, is_signed_out: signedOut } = error instanceof NotNow ? error.answer : {};
  const { oneUnsaved, severalUnsaved } = failure.dataset;
  const notSaved = unsaved === 1 ? oneUnsaved : severalUnsaved.replace("{count}", String(unsaved));
  const message = unsaved ? `${cause} ${notSaved}` : cause;
  fail(message, { stalled, unsaved, refused: !unsaved, deleted, signedOut, leaving: leavingFor });
  [heldLink, leavingFor] = [leavingFor, null];
}

/**
 * @param {Waiting} request
 * @param {Answer} answer
 */
function takeAnswer(request, answer) {
  const stored = typing.storedValues();
  const hadRefusals = typing.hasRefusals();
  const isOnlyChange = answer.last_tap === request.name && answer.version === Number(edit.elements.version.value) + 1;
  if (request.value) typing.endConfirmations();
  else if (request.path) typing.noteAnswer(request.path, request.fields ?? {}, answer);
  numbers.whileRedrawn(() => showAnswer(answer, waiting.length < 2));
  if (isOnlyChange) {
    typing.followOwnChange(stored);
    numbers.followOwnChange(unsentNumbers(request));
  }
  numbers.show(unsentNumbers(request));
  typing.revive().forEach(save);
  typing.showFields();
  if (hadRefusals && !typing.hasRefusals()) hideFailure();
}

/** @param {Waiting} request */
async function send(request) {
  const { path = location.pathname, name = "", number } = request;
  const value = number ? numbers.tapFor(number) : request.value;
  const isTyped = Boolean(request.path && !value);
  // Read as late as can be, and then kept, so that a retry is the same request.
  if (isTyped) request.fields ??= typing.valuesToSave(path);
  else if (value) request.fields = { do: value, version: edit.elements.version.value };
  if (isTyped && !request.fields) {
    announcer.textContent = announcer.dataset.saved;
    return typing.confirmSaved(path);
  }
  keep();
  const fields = request.fields ? { ...request.fields, tap: name } : null;
  const [answer, isDone] = await ask(path, fields, isTyped);
  takeAnswer(request, answer);
  request.afterwards?.();
  if (isDone && isTyped) typing.confirmSaved(path);
  if (!isDone) leavingFor = null;
  if (answer.waiting?.length && !answer.detail) document.querySelector(".clash").scrollIntoView({ block: "nearest" });
  else if (!isDone) fail(answer.detail);
  else if (answer.detail) announcer.textContent = answer.detail;
}

export async function drain() {
  if (sending) return;
  sending = true;
  if (stalled) hideFailure();
  stalled = false;
  try {
    for (; waiting.length; waiting.shift()) await send(waiting[0]);
  } catch (error) {
    stall(error);
  }
  sending = false;
  keep();
  if (leavingFor) leave(leavingFor);
}

/** @param {Waiting} request */
function enqueue(request) {
  waiting.push({ ...request, name: newName() });
  isLeaving = false;
  if (!stalled) hideFailure();
  keep();
  drain();
}

/**
 * A step, such as +, counts every time. Any other button that is tapped again before its answer comes means it once.
 * @param {HTMLButtonElement} button
 */
export function tap(button) {
  sendNumber();
  const isStep = button.matches(".stepper *, [data-step]");
  if (!isStep && waiting.at(-1)?.value === button.value) return drain();
  enqueue({ path: typing.pathOf(edit), value: button.value });
}

export function sendNumber() {
  const number = numbers.finish();
  if (number) enqueue({ path: typing.pathOf(edit), value: numbers.tapFor(number), number });
}

export const showNumbers = () => numbers.show(unsentNumbers());

/** @param {string} path */
export function save(path) {
  const last = waiting.findLast((request) => request.path === path);
  const isOnItsWay =
    last && (!last.fields || JSON.stringify(last.fields) === JSON.stringify(typing.valuesToSave(path)));
  if (isOnItsWay) drain();
  else enqueue({ path });
}

// A field saves itself when it is left, which a reload or a switch of apps does not do.
export function saveTyping() {
  sendNumber();
  typing.pathsToSave().forEach(save);
}

/** @param {Iterable<string[]>} values */
export function remember(values) {
  const url = new URL(location.href);
  for (const [name, value] of values) url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}

/**
 * @param {Iterable<string[]>} values
 * @param {Action} [afterwards]
 */
export function refresh(values = [], afterwards = undefined) {
  remember(values);
  if (waiting.length < 2 || waiting.at(-1)?.path) waiting.push({});
  waiting[waiting.length - 1].afterwards = afterwards;
  drain();
}

/** @param {Action} go */
function leave(go) {
  leavingFor = null;
  isLeaving = true;
  go();
}

/**
 * Leaving waits for the taps before it, so that Print always has all of them. Once they are known to be stuck,
 * the links that do not depend on them, such as Sign in, go at once.
 * @param {Event & { target: HTMLElement }} event
 * @param {Action} go
 */
export function afterTaps(event, go) {
  isLeaving ||= stalled && (!event.target.closest("main") || failure.contains(event.target));
  if (isLeaving) return;
  saveTyping();
  if (!unsavedRequests().length) return;
  event.preventDefault();
  leavingFor = go;
  drain();
}

/**
 * Whether it worked shows when what waits is sent again.
 * @param {string} path
 */
export const restore = (path) => askToRestore(path).then(drain, drain);

export function dismiss() {
  if (stalled) {
    if (unsavedRequests().length) typing.replaceTyping();
    waiting.length = 0;
    typing.showFields();
    showNumbers();
    keep();
  }
  hideFailure();
  stalled = false;
}

export const leaveUnsaved = () => heldLink && leave(heldLink);
export const wouldLoseChanges = () => unsavedRequests().length > 0 && !isLeaving;

// A page that comes back from the browser's cache may have had its waiting taps sent by a later one.
export function comeBack() {
  isLeaving = false;
  if (!sending) recall();
  refresh();
}
