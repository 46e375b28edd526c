// Sends the builder's plain forms without a page load: one at a time, in order, and never twice.

const modules = ["morph", "typing", "focus"].map((id) => import(document.getElementById(id).href));
const [{ morph }, typing, { focusWithin, keepingFocus }] = await Promise.all(modules);
const edit = document.getElementById("edit");
const failure = document.getElementById("failure");
const announcer = document.getElementById("announcer");
const storageKey = `waiting:${location.pathname}`;
const waiting = []; // { path, name, value } for a tap, { path, name } for typed text, and {} for a fresh look
let sending = false;
let stalled = false;
let leavingFor = null; // goes when all is saved
let heldLink = null; // goes only if the player says so
let isLeaving = false;
let lastTapped = null;

class NotNow extends Error {}

const unsavedRequests = () => waiting.filter((request) => request.path);
const newName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

// What is not saved is kept for this tab, so that it outlives a reload or a visit to the sign-in page.
function keep() {
  const kept = { requests: unsavedRequests(), typed: typing.worthKeeping(), version: edit.elements.version.value };
  if (kept.requests.length || kept.typed.length) sessionStorage.setItem(storageKey, JSON.stringify(kept));
  else sessionStorage.removeItem(storageKey);
}

// Every request has a name, so one that did arrive before the page was left counts once.
function recall() {
  const { requests = [], typed = [], version } = JSON.parse(sessionStorage.getItem(storageKey)) ?? {};
  waiting.splice(0, Infinity, ...requests);
  if (requests.length) edit.elements.version.value = version; // an Undo is of what the player saw
  typing.replaceTyping(typed);
  typing.revive();
}

function showOffers({ counts, counters, no_room: noRoom }) {
  document.querySelectorAll(".offer").forEach((offer, place) => {
    const count = Object.hasOwn(counts, offer.dataset.key) ? counts[offer.dataset.key] : 0;
    if (!count && offer.querySelector("button") === document.activeElement) offer.querySelector(".primary").focus();
    offer.querySelector(".count").textContent = count;
    offer.classList.toggle("taken", Boolean(count));
    offer.classList.toggle("no-room", noRoom.includes(place));
  });
  for (const [id, text] of Object.entries(counters)) document.querySelector(`#${id} .counter`).textContent = text;
}

function showTab() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (tab) document.querySelector(".builder").dataset.tab = tab;
}

function reveal(id, block) {
  const place = document.getElementById(id);
  for (let fold = place?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  place?.scrollIntoView({ block });
}

function showFilters() {
  for (const select of document.querySelectorAll("form[data-live] select")) {
    select.value = (select.querySelector("[selected]") ?? select.options[0]).value;
  }
}

function show(answer) {
  keepingFocus(() => {
    if (answer.query) history.replaceState(null, "", `?${answer.query}`);
    showTab();
    for (const [id, html] of Object.entries(answer.regions)) morph(document.getElementById(id), html);
    showOffers(answer);
  });
  if (waiting.length < 2) showFilters();
  document.getElementById("undo").ariaDisabled = String(!answer.can_undo);
  document.body.className = `${answer.tint} building`;
  document.title = `${answer.title} · Army Builder`;
  edit.elements.version.value = answer.version;
  edit.dataset.setting = answer.setting;
}

// Each further part of the notice names, in `data-when`, the circumstance in which it shows.
function fail(message, circumstances = { refused: true }) {
  failure.querySelector("p").textContent = message;
  for (const part of failure.querySelectorAll("[data-when]")) part.hidden = !circumstances[part.dataset.when];
  failure.hidden = false;
}

const hideFailure = () => keepingFocus(() => (failure.hidden = true));

function stall(error) {
  stalled = true;
  const cause = error instanceof NotNow ? error.message : "The site could not be reached.";
  const unsaved = unsavedRequests().length;
  const { is_deleted: deleted, is_signed_out: signedOut } = error.cause ?? {};
  const message = `${cause}${unsaved ? ` Not saved yet: ${unsaved} change${unsaved > 1 ? "s" : ""}.` : ""}`;
  fail(message, { stalled, unsaved, refused: !unsaved, deleted, signedOut, leaving: leavingFor });
  [heldLink, leavingFor] = [leavingFor, null];
}

// Signing in on another tab changes the token.
const signed = (fields) =>
  new URLSearchParams({ ...fields, csrfmiddlewaretoken: document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] });

async function ask(path, fields, keepalive) {
  const options = { headers: { Accept: "application/json", "X-Setting": edit.dataset.setting }, cache: "no-store" };
  if (fields) Object.assign(options, { method: "POST", keepalive, body: signed(fields) });
  const response = await fetch(path + location.search, { ...options, signal: AbortSignal.timeout(15000) });
  const answer = await response.json();
  // With no page in the answer, the roster was out of reach. What waits is kept, for when that is mended.
  if (!answer.regions) throw new NotNow(answer.detail, { cause: answer });
  return [answer, response.ok];
}

function takeAnswer(request, answer) {
  const stored = typing.storedValues();
  const hadRefusals = typing.hasRefusals();
  const isOnlyChange = answer.last_tap === request.name && answer.version === Number(edit.elements.version.value) + 1;
  if (request.value) typing.endConfirmations();
  else if (request.path) typing.noteAnswer(request.path, request.fields, answer);
  show(answer);
  if (isOnlyChange) typing.followOwnChange(stored);
  typing.revive().forEach(save);
  typing.showFields();
  if (hadRefusals && !typing.hasRefusals()) hideFailure();
}

async function send(request) {
  const isTyped = request.path && !request.value;
  // Read as late as can be, and then kept, so that a retry is the same request.
  if (isTyped) request.fields ??= typing.valuesToSave(request.path);
  else if (request.path) request.fields = { do: request.value, version: edit.elements.version.value };
  if (isTyped && !request.fields) {
    announcer.textContent = announcer.dataset.saved;
    return typing.confirmSaved(request.path);
  }
  keep();
  const fields = request.fields && { ...request.fields, tap: request.name };
  const [answer, isDone] = await ask(request.path ?? location.pathname, fields, isTyped);
  takeAnswer(request, answer);
  request.then?.();
  if (isDone && isTyped) typing.confirmSaved(request.path);
  if (!isDone) leavingFor = null;
  if (answer.waiting?.length && !answer.detail) document.querySelector(".clash").scrollIntoView({ block: "nearest" });
  else if (!isDone) fail(answer.detail);
  else if (answer.detail) announcer.textContent = answer.detail;
}

async function drain() {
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

function enqueue(request) {
  waiting.push({ ...request, name: newName() });
  isLeaving = false;
  if (!stalled) hideFailure();
  keep();
  drain();
}

// A step, such as +, counts every time. Any other button that is tapped again before its answer comes means it once.
function tap(button) {
  const isStep = button.matches(".stepper *, [data-step]");
  if (!isStep && waiting.at(-1)?.value === button.value) return drain();
  enqueue({ path: typing.pathOf(edit), value: button.value });
}

function save(path) {
  const last = waiting.findLast((request) => request.path === path);
  const isOnItsWay =
    last && (!last.fields || JSON.stringify(last.fields) === JSON.stringify(typing.valuesToSave(path)));
  if (isOnItsWay) drain();
  else enqueue({ path });
}

// A field saves itself when it is left, which a reload or a switch of apps does not do.
const saveTyping = () => typing.pathsToSave().forEach(save);

function remember(values) {
  const url = new URL(location);
  for (const [name, value] of values) url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}

function refresh(values = [], then = undefined) {
  remember(values);
  if (waiting.length < 2 || waiting.at(-1).path) waiting.push({});
  waiting.at(-1).then = then;
  drain();
}

const search = (form) => refresh([...new FormData(form), ["page", "1"]]);

function leave(go) {
  leavingFor = null;
  isLeaving = true;
  go();
}

// Leaving waits for the taps before it, so that Print always has all of them. Once they are known to be stuck,
// the links that do not depend on them, such as Sign in, go at once.
function afterTaps(event, go) {
  isLeaving ||= stalled && (!event.target.closest("main") || failure.contains(event.target));
  if (isLeaving) return;
  saveTyping();
  if (!unsavedRequests().length) return;
  event.preventDefault();
  leavingFor = go;
  drain();
}

function follow(link, event) {
  if (!link.matches(".tab, [data-live]")) return afterTaps(event, () => location.assign(link.href));
  event.preventDefault();
  if (link.matches(".tab")) {
    remember([["tab", link.dataset.tab]]);
    showTab();
    return scrollTo(0, 0);
  }
  const { searchParams, hash } = new URL(link.href);
  if (link.closest(".pages")) return refresh([["page", searchParams.get("page")]], () => reveal("search", "start"));
  // A row that is tapped stays under the thumb, though another above it may have closed.
  if (link.matches(".face")) return refresh(searchParams, () => reveal(hash.slice(1), "nearest"));
  refresh(searchParams, () => {
    reveal(hash.slice(1), "start");
    focusWithin([document.getElementById(hash.slice(1))], { scroll: false });
  });
}

// Whether it worked shows when what waits is sent again.
const restore = (path) => fetch(path, { method: "POST", body: signed(), redirect: "manual" }).then(drain, drain);

function dismiss() {
  if (stalled) {
    if (unsavedRequests().length) typing.replaceTyping();
    waiting.length = 0;
    typing.showFields();
    keep();
  }
  hideFailure();
  stalled = false;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-taps], [data-live]")) event.preventDefault();
  if (form === edit) tap(event.submitter);
  else if (form.matches("[data-autosave]")) save(typing.pathOf(form));
  else if (form.matches("[data-live]")) search(form);
  else afterTaps(event, () => form.requestSubmit(event.submitter));
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[href], button");
  // In a run of taps on one spot, whatever slides into a removed control's place is not what was meant.
  const isRepeat = event.detail > 1 && control?.form === edit;
  if (isRepeat && (lastTapped?.isConnected === false || !control.matches(".stepper *, [data-step]")))
    return event.preventDefault();
  lastTapped = control;
  if (control?.matches("[data-retry]")) drain();
  if (control?.matches("[data-restore]")) restore(control.dataset.restore);
  if (control?.matches("[data-leave]")) leave(heldLink);
  if (control?.matches("[data-dismiss]")) dismiss();
  if (control?.href && !event.ctrlKey && !event.metaKey) follow(control, event);
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-live]")) search(target.form);
  if (!target.form?.matches("[data-autosave]")) return;
  typing.noteTyping(target);
  keep();
});
document.addEventListener("change", ({ target }) => target.form?.matches("[data-autosave]") && saveTyping());
document.addEventListener("visibilitychange", () => (document.hidden ? saveTyping() : refresh()));
addEventListener("online", drain);
addEventListener("beforeunload", (event) => {
  saveTyping();
  if (unsavedRequests().length && !isLeaving) event.preventDefault();
});
// A page that comes back from the browser's cache may have had its waiting taps sent by a later one.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  isLeaving = false;
  if (!sending) recall();
  refresh();
});

recall();
// Text may have been typed before this script arrived.
for (const field of document.querySelectorAll("[data-autosave] :is([type=text], textarea)")) {
  if (field.value !== field.defaultValue && field === document.activeElement) typing.noteTyping(field);
}
typing.showFields();
saveTyping();
drain();
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") refresh();
