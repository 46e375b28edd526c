// Sends the builder's plain forms without a page load: one at a time, in order, and never twice.

const [{ morph }, typing] = await Promise.all(["morph", "typing"].map((id) => import(document.getElementById(id).href)));
const edit = document.getElementById("edit");
const failure = document.getElementById("failure");
const waiting = []; // { path, value, name } for a tap, { path } for typed text, and {} for a fresh look
let sending = false;
let stalled = false;
let leavingFor = null;
let lastTapped = null;

class NotNow extends Error {}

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
  const focused = document.activeElement;
  if (answer.query) history.replaceState(null, "", `?${answer.query}`);
  showTab();
  for (const [id, html] of Object.entries(answer.regions)) morph(document.getElementById(id), html);
  showOffers(answer);
  typing.showFields();
  if (waiting.length < 2) showFilters();
  if (!focused.isConnected) document.getElementById("roster-heading").focus({ preventScroll: true });
  else if (document.activeElement === document.body) focused.focus({ preventScroll: true });
  document.getElementById("undo").ariaDisabled = String(!answer.can_undo);
  document.body.className = `${answer.tint} building`;
  document.title = `${answer.title} · Army Builder`;
  edit.elements.version.value = answer.version;
  edit.dataset.setting = answer.setting;
}

function fail(message, canRetry, isDeleted = false) {
  failure.querySelector("p").textContent = message;
  failure.querySelector("[data-restore]").hidden = !isDeleted;
  failure.querySelector("[data-retry]").hidden = !canRetry;
  failure.querySelector("[data-dismiss]").textContent = canRetry ? "Discard" : "Dismiss";
  failure.hidden = false;
}

// Signing in on another tab changes the token.
const signed = (fields) => new URLSearchParams({ ...fields, csrfmiddlewaretoken: document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] });

async function ask(path, fields, keepalive) {
  const options = { headers: { Accept: "application/json", "X-Setting": edit.dataset.setting }, cache: "no-store" };
  if (fields) Object.assign(options, { method: "POST", keepalive, body: signed(fields) });
  const response = await fetch(path + location.search, { ...options, signal: AbortSignal.timeout(15000) });
  const answer = await response.json();
  // With no page in the answer, the roster was out of reach. What waits is kept, for when that is mended.
  if (!answer.regions) throw new NotNow(answer.detail, { cause: answer });
  return [answer, response.ok];
}

async function send(request) {
  const isTyped = request.path && !request.name;
  // Read as late as can be, and then kept, so that a retry is the same request.
  if (isTyped) request.fields ??= typing.valuesToSave(request.path);
  else if (request.path) request.fields = { do: request.value, tap: request.name, version: edit.elements.version.value };
  if (isTyped && !request.fields) return;
  const [answer, isDone] = await ask(request.path ?? location.pathname, request.fields, isTyped);
  if (isTyped) typing.noteAnswer(request.path, request.fields, answer);
  show(answer);
  request.then?.();
  if (!isDone) leavingFor = null;
  if (answer.waiting?.length && !answer.detail) document.querySelector(".clash").scrollIntoView({ block: "nearest" });
  else if (!isDone) fail(answer.detail, false);
  else if (answer.detail) document.getElementById("announcer").textContent = answer.detail;
}

async function drain() {
  if (sending) return;
  sending = true;
  if (stalled) failure.hidden = true;
  stalled = false;
  try {
    for (; waiting.length; waiting.shift()) await send(waiting[0]);
    leavingFor?.();
  } catch (error) {
    stalled = true;
    const cause = error instanceof NotNow ? error.message : "The site could not be reached.";
    const unsaved = waiting.filter((request) => request.path).length;
    fail(`${cause}${unsaved ? ` Not saved yet: ${unsaved} change${unsaved > 1 ? "s" : ""}.` : ""}`, true, error.cause?.is_deleted);
  }
  leavingFor = null;
  sending = false;
}

function enqueue(request) {
  waiting.push(request);
  if (!stalled) failure.hidden = true;
  drain();
}

// A step, such as +, counts every time. Any other button that is tapped again before its answer comes means it once.
function tap(button) {
  const isStep = button.matches(".stepper *, [data-step]");
  if (!isStep && waiting.at(-1)?.value === button.value) return drain();
  const name = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  enqueue({ path: typing.pathOf(edit), value: button.value, name });
}

function save(path) {
  const last = waiting.findLast((request) => request.path === path);
  const isOnItsWay = last && (!last.fields || JSON.stringify(last.fields) === JSON.stringify(typing.valuesToSave(path)));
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

// Leaving waits for the taps before it, so that Print always has all of them.
function afterTaps(event, leave) {
  if (!waiting.length) return;
  event.preventDefault();
  leavingFor = leave;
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
  refresh(searchParams, () => reveal(hash.slice(1), link.matches(".face") ? "nearest" : "start"));
}

// Whether it worked shows when what waits is sent again.
const restore = (path) => fetch(path, { method: "POST", body: signed(), redirect: "manual" }).then(drain, drain);

function dismiss() {
  if (stalled) {
    waiting.length = 0;
    typing.discardTyping();
    typing.showFields();
  }
  failure.hidden = true;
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
  if (isRepeat && (lastTapped?.isConnected === false || !control.matches(".stepper *, [data-step]"))) return event.preventDefault();
  lastTapped = control;
  if (control?.matches("[data-retry]")) drain();
  if (control?.matches("[data-restore]")) restore(control.dataset.restore);
  if (control?.matches("[data-dismiss]")) dismiss();
  if (control?.href && !event.ctrlKey && !event.metaKey) follow(control, event);
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-live]")) search(target.form);
  else if (target.form?.matches("[data-autosave]")) typing.noteTyping(target);
});
document.addEventListener("change", ({ target }) => target.form?.matches("[data-autosave]") && saveTyping());
document.addEventListener("visibilitychange", () => (document.hidden ? saveTyping() : refresh()));
addEventListener("online", drain);
addEventListener("beforeunload", (event) => {
  saveTyping();
  if (waiting.some((request) => request.path)) event.preventDefault();
});
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") refresh();
// Text may have been typed before this script arrived.
for (const field of document.querySelectorAll("[data-autosave] :is([type=text], textarea)")) {
  if (field.value !== field.defaultValue && field === document.activeElement) typing.noteTyping(field);
}
