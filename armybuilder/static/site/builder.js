// Sends the builder's plain forms without a page load: one at a time, in order, and never twice.

const { morph } = await import(document.getElementById("morph").href);

const edit = document.getElementById("edit");
const failure = document.getElementById("failure");
const waiting = [];
const typedIn = new Set(); // fields whose text the server has not yet taken
let sending = false;
let stalled = false;
let leavingFor = null;
let lastTapped = null;

function showOffers({ counts, left, full }) {
  for (const offer of document.querySelectorAll(".offer")) {
    const count = Object.hasOwn(counts, offer.dataset.key) ? counts[offer.dataset.key] : 0;
    if (!count && offer.querySelector("button") === document.activeElement) offer.querySelector(".primary").focus();
    offer.querySelector(".count").textContent = count;
    offer.classList.toggle("taken", count > 0);
    const tooDear = left !== null && Number(offer.dataset.cost) > Math.max(left, 0);
    offer.classList.toggle("no-room", tooDear || full.includes(offer.dataset.key));
  }
}

// A field follows the server, after an undo or another device's edit, unless the player is changing it.
function showFields() {
  for (const field of document.querySelectorAll("[data-autosave] :is(input, select, textarea)")) {
    const saved = field.options ? field.querySelector("[selected]")?.value : field.defaultValue;
    if (!typedIn.has(field) && saved !== undefined && field.value !== saved) field.value = saved;
  }
}

function show(answer) {
  const focused = document.activeElement;
  for (const [id, html] of Object.entries(answer.regions)) morph(document.getElementById(id), html);
  showOffers(answer);
  showFields();
  if (!focused.isConnected) document.getElementById("roster-heading").focus({ preventScroll: true });
  else if (document.activeElement === document.body) focused.focus({ preventScroll: true });
  document.getElementById("undo").ariaDisabled = String(!answer.can_undo);
  document.body.className = `${answer.tint} building`;
  edit.elements.version.value = answer.version;
  edit.dataset.setting = answer.setting;
}

function fail(message, canRetry) {
  failure.querySelector("p").textContent = message;
  failure.querySelector("[data-retry]").hidden = !canRetry;
  failure.querySelector("[data-dismiss]").textContent = canRetry ? "Discard" : "Dismiss";
  failure.hidden = false;
}

// The form is read at the last moment, so that it carries what the answers before it brought.
async function send({ form, value, name }) {
  const options = { headers: { Accept: "application/json", "X-Setting": edit.dataset.setting }, cache: "no-store" };
  if (form) {
    options.method = "POST";
    options.keepalive = form.matches("[data-autosave]");
    options.body = new URLSearchParams([...new FormData(form), ["do", value], ["tap", name]]);
    // Signing in on another tab changes the token.
    options.body.set("csrfmiddlewaretoken", document.cookie.match(/\bcsrftoken=(\w+)/)?.[1]);
  }
  const path = new URL(form?.getAttribute("action") ?? location, location).pathname;
  const response = await fetch(path + location.search, { ...options, signal: AbortSignal.timeout(15000) });
  if (response.status >= 500) throw new Error(response.statusText);
  const answer = await response.json();
  for (const field of response.ok ? typedIn : []) {
    if (field.form === form && options.body.get(field.name) === field.value) typedIn.delete(field);
  }
  if (answer.regions) show(answer);
  if (!response.ok) {
    leavingFor = null;
    fail(answer.detail, false);
  } else if (answer.detail) document.getElementById("announcer").textContent = answer.detail;
}

async function drain() {
  if (sending) return;
  sending = true;
  if (stalled) failure.hidden = true;
  stalled = false;
  try {
    for (; waiting.length; waiting.shift()) await send(waiting[0]);
    leavingFor?.();
  } catch {
    stalled = true;
    const unsaved = waiting.filter((request) => request.form).length;
    fail(`The site could not be reached.${unsaved ? ` Not saved yet: ${unsaved} change${unsaved > 1 ? "s" : ""}.` : ""}`, true);
  }
  leavingFor = null;
  sending = false;
}

function tap(form, button) {
  waiting.push({ form, value: button?.value ?? "", name: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36) });
  if (!stalled) failure.hidden = true;
  drain();
}

// A field saves itself when it is left, which a reload or a switch of apps does not do.
function saveTyping() {
  for (const field of typedIn) {
    const isUnsaved = field.isConnected && field.form?.matches("[data-autosave]") && field.value !== field.defaultValue;
    if (isUnsaved && !waiting.some((request) => request.form === field.form)) tap(field.form);
  }
}

function remember(values) {
  const url = new URL(location);
  for (const [name, value] of values) url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}

function refresh(values = []) {
  remember(values);
  if (waiting.length < 2 || waiting.at(-1).form) waiting.push({});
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
  if (link.matches(".tab")) {
    event.preventDefault();
    document.querySelector(".builder").dataset.tab = link.dataset.tab;
    remember([["tab", link.dataset.tab]]);
    scrollTo(0, 0);
  } else if (link.matches("[data-live]")) {
    event.preventDefault();
    const name = link.matches(".opener") ? "open" : "page";
    refresh([[name, new URL(link.href).searchParams.get(name)]]);
    if (name === "page") scrollTo(0, 0);
  } else afterTaps(event, () => location.assign(link.href));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-taps], [data-live]")) event.preventDefault();
  if (form.matches("[data-taps]")) tap(form, event.submitter);
  else if (form.matches("[data-live]")) search(form);
  else afterTaps(event, () => form.requestSubmit(event.submitter));
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[href], button");
  // In a run of taps on one spot, the line that slides into a removed one's place is not what was meant.
  if (event.detail > 1 && control?.closest(".line") && lastTapped?.isConnected === false) return event.preventDefault();
  lastTapped = control;
  if (control?.matches("[data-retry]")) drain();
  if (control?.matches("[data-dismiss]")) {
    if (stalled) waiting.length = 0;
    failure.hidden = true;
    stalled = false;
  }
  if (control?.href && !event.ctrlKey && !event.metaKey) follow(control, event);
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-live]")) search(target.form);
  else typedIn.add(target);
});
document.addEventListener("change", ({ target }) => target.form?.matches("[data-autosave]") && tap(target.form));
document.addEventListener("visibilitychange", () => (document.hidden ? saveTyping() : refresh()));
addEventListener("online", drain);
addEventListener("beforeunload", (event) => {
  saveTyping();
  if (waiting.some((request) => request.form)) event.preventDefault();
});
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") refresh();
