// Sends the builder's plain forms without a page load: one at a time, in order, and never twice.

const edit = document.getElementById("edit");
const failure = document.getElementById("failure");
const builder = document.querySelector(".builder");
const SAID = "builder-said";
const waiting = [];
let sending = false;
let stalled = false;
let leavingFor = null;

// Updates in place, so that focus, typed text and a button under the thumb all survive.
function morph(old, fresh) {
  let here = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    let match = here;
    while (match && (match.nodeName !== wanted.nodeName || idOf(match) !== idOf(wanted))) {
      match = idOf(wanted) ? match.nextSibling : null;
    }
    if (!match) {
      old.insertBefore(wanted, here);
      continue;
    }
    if (match === here) here = here.nextSibling;
    else old.insertBefore(match, here);
    if (match.nodeType !== Node.ELEMENT_NODE) match.nodeValue = wanted.nodeValue;
    else if (!match.isEqualNode(wanted)) update(match, wanted);
  }
  while (here) {
    const gone = here;
    here = here.nextSibling;
    gone.remove();
  }
}

const idOf = (node) => node.getAttribute?.("id") ?? "";

function update(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  morph(old, fresh);
}

function show(answer) {
  const focused = document.activeElement;
  for (const [id, html] of Object.entries(answer.regions)) {
    const template = document.createElement("template");
    template.innerHTML = html;
    morph(document.getElementById(id), template.content);
  }
  for (const offer of document.querySelectorAll(".offer")) {
    const count = Object.hasOwn(answer.counts, offer.dataset.key) ? answer.counts[offer.dataset.key] : 0;
    offer.querySelector(".count").textContent = count;
    offer.classList.toggle("taken", count > 0);
    offer.classList.toggle("too-dear", answer.left !== null && Number(offer.dataset.cost) > Math.max(answer.left, 0));
    if (!count && offer.querySelector("button") === focused) offer.querySelector(".primary").focus();
  }
  if (!focused.isConnected) document.getElementById("undo").focus({ preventScroll: true });
  else if (document.activeElement === document.body) focused.focus({ preventScroll: true });
  edit.elements.version.value = answer.version;
  if (answer.setting !== edit.dataset.setting) {
    sessionStorage.setItem(SAID, answer.detail);
    leavingFor ??= () => location.reload();
  }
}

function fail(message, canRetry) {
  failure.querySelector("p").textContent = message;
  failure.querySelector("[data-retry]").hidden = !canRetry;
  failure.querySelector("[data-dismiss]").textContent = canRetry ? "Discard" : "Dismiss";
  failure.hidden = false;
}

async function send({ path, body }) {
  body?.set("version", edit.elements.version.value);
  const options = { method: body ? "POST" : "GET", body, headers: { Accept: "application/json" }, cache: "no-store" };
  const response = await fetch(path + location.search, { ...options, signal: AbortSignal.timeout(15000) });
  if (response.status >= 500) throw new Error(response.statusText);
  const answer = await response.json();
  if (answer.regions) show(answer);
  if (!response.ok) fail(answer.detail, false);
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
  } catch {
    stalled = true;
    const unsaved = waiting.filter((request) => request.body).length;
    fail(`The site could not be reached.${unsaved ? ` Not saved yet: ${unsaved} change${unsaved > 1 ? "s" : ""}.` : ""}`, true);
  }
  leavingFor = null;
  sending = false;
}

function tap(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  body.set("tap", crypto.getRandomValues(new BigUint64Array(1))[0].toString(36));
  waiting.push({ path: new URL(form.getAttribute("action"), location).pathname, body });
  if (!stalled) failure.hidden = true;
  drain();
}

function remember(values) {
  const url = new URL(location);
  for (const [name, value] of values) url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}

function refresh(values = []) {
  remember(values);
  if (waiting.length < 2 || waiting.at(-1).body) waiting.push({ path: location.pathname });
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

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-taps], [data-live]")) event.preventDefault();
  if (form.matches("[data-taps]")) tap(form, event.submitter);
  else if (form.matches("[data-live]")) search(form);
  else afterTaps(event, () => form.requestSubmit(event.submitter));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (event.target.closest("[data-retry]")) drain();
  if (event.target.closest("[data-dismiss]")) {
    if (stalled) waiting.length = 0;
    failure.hidden = true;
    stalled = false;
  }
  if (!link || event.ctrlKey || event.metaKey) return;
  if (link.matches(".tab")) {
    event.preventDefault();
    builder.dataset.tab = link.dataset.tab;
    remember([["tab", link.dataset.tab]]);
    scrollTo(0, 0);
  } else if (link.matches("[data-live]")) {
    event.preventDefault();
    const name = link.matches(".opener") ? "open" : "page";
    refresh([[name, new URL(link.href).searchParams.get(name)]]);
    if (name === "page") scrollTo(0, 0);
  } else afterTaps(event, () => location.assign(link.href));
});

document.addEventListener("input", ({ target }) => target.form?.matches("[data-live]") && search(target.form));
document.addEventListener("change", ({ target }) => target.form?.matches("[data-autosave]") && tap(target.form));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("online", drain);
addEventListener("pageshow", () => performance.getEntriesByType("navigation")[0]?.type === "back_forward" && refresh());
addEventListener("beforeunload", (event) => waiting.some((request) => request.body) && event.preventDefault());

if (sessionStorage.getItem(SAID)) {
  const notice = Object.assign(document.createElement("p"), { className: "notice", role: "status" });
  document.querySelector(".banner").after(notice);
  notice.textContent = sessionStorage.getItem(SAID);
  sessionStorage.removeItem(SAID);
}
