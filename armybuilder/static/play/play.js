// Play mode: turns taps into changes to the stored game, and the stored game into the page. No tap asks the site.

import { followEdits, markerFact, unitsOf } from "facts";
import { controlled, fetchAgain, isKept, lasting, wasControlled } from "keeping";
import { byId, html, show, tint } from "markup";
import { MOVES, NEW_GAME, newGame, nextTurn, previousTurn, setMarker } from "moves";
import { fetchOpponent, opponentPath, Refusal, tokenIn, Withdrawn } from "opponent";
import { showMarkers, showOdds, showScores, showStanding, showUncounted } from "panels";
import { act, arrange, fact, game, isSaving, onChange, undo } from "store";
import { showUnits } from "unit-controls";

const TOAST_MS = 3500;
const page = JSON.parse(byId("play-data").textContent);
const units = { mine: unitsOf("mine", page.army), theirs: null };
const scrolls = {};
let opponent = { token: "" };
let bearers = [];
let toastTimer;

const markers = () => [...page.markers, ...game.markers.map((name) => ({ name, isOwn: true }))];
const bearer = () => bearers[byId("bearer").selectedIndex];

function paint() {
  if (game.opponent !== opponent.token) return openOpponent(game.opponent);
  const options = { icons: page.icons, markers: markers() };
  showUnits("mine", units.mine, options);
  if (units.theirs) showUnits("theirs", units.theirs, options);
  showStanding(page, units);
  showScores(page, units);
  showUncounted(page.army, opponent.army);
  if (page.odds) showOdds(opponent.odds ?? page.odds);
  if (bearer()) showMarkers(bearer(), options.markers);
  if (byId("wounds")) byId("wounds").value = game.wounds;
  byId("unsaved").hidden = isSaving;
}

function announce(text) {
  if (text) byId("announcer").textContent = text;
}

/** For a change that may be out of sight. */
function toast(text) {
  announce(text);
  Object.assign(byId("toast"), { textContent: text, hidden: !text });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

function showTab(name) {
  scrolls[byId("table").dataset.tab] = scrollY;
  byId("table").dataset.tab = name;
  for (const tab of document.querySelectorAll("[data-show]")) tab.ariaPressed = tab.dataset.show === name;
  scrollTo(0, scrolls[name] ?? 0);
}

function tellOfOpponent(text) {
  Object.assign(byId("opponent-news"), { textContent: text, hidden: !text });
}

function seatOpponent(token, found) {
  opponent = { token, ...found };
  units.theirs = found ? unitsOf("theirs", found.army) : null;
  byId("opponent").innerHTML = found?.html ?? "";
  byId("find-opponent").hidden = Boolean(found);
  tint(byId("opponent"));
  tellOfOpponent("");
  arrange(() => {
    game.opponent = token;
    if (found) followEdits("theirs", found.army, units.theirs);
  });
  if (found) keepOpponent(token);
}

/** The worker keeps a list only beside its page, so one that came before that was kept is fetched again. */
async function keepOpponent(token) {
  await keepingPage;
  if ((await isKept()) && !(await isKept(opponentPath(token)))) await fetchOpponent(token).catch(() => {});
}

/** The opponent of a game in progress, or one that another tab has chosen. */
async function openOpponent(token) {
  seatOpponent(token, null);
  if (!token) return;
  tellOfOpponent("Opening their list…");
  try {
    const found = await fetchOpponent(token);
    if (opponent.token === token) seatOpponent(token, found);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (opponent.token !== token) return;
    if (error instanceof Withdrawn) seatOpponent("", null);
    tellOfOpponent(error instanceof Withdrawn ? "Your opponent’s list is no longer shared." : error.message);
  }
}

async function chooseOpponent(link) {
  try {
    const token = tokenIn(link);
    tellOfOpponent("Opening their list…");
    seatOpponent(token, await fetchOpponent(token));
    byId("opponent-link").value = "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tellOfOpponent(error.message);
  }
}

function takeOpponentFromAddress() {
  const token = /^#against=([\w-]+)$/.exec(location.hash)?.[1];
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  showTab("theirs");
  chooseOpponent(`/shared/${token}/`);
}

function openMarkers(unit) {
  bearers = unit.isSquad ? [unit, ...unit.figures] : [unit];
  const options = bearers.map((each) => html`<option>${each === unit ? "The whole unit" : each.label}</option>`);
  show(byId("bearer"), options);
  byId("bearer").selectedIndex = 0;
  byId("bearers").hidden = !unit.isSquad;
  byId("marking-heading").textContent = `Markers: ${unit.label}`;
  paint();
  byId("marking").showModal();
}

const COMMANDS = {
  "next-turn": () => announce(act(nextTurn)),
  "previous-turn": () => announce(act(previousTurn)),
  "new-game"() {
    act(newGame);
    const canUndo = game.steps.at(-1)?.description === NEW_GAME;
    toast(canUndo ? "New game. Undo brings the last one back." : "This game is new already.");
  },
  undo() {
    const undone = undo();
    toast(undone ? `Undone: ${undone}` : "There is nothing to undo.");
  },
  mark: ({ unit }) => openMarkers(unit),
  jump({ to }) {
    byId(to).scrollIntoView();
    byId(to).focus({ preventScroll: true });
  },
  "remove-marker": ({ name }) => arrange(() => (game.markers = game.markers.filter((each) => each !== name))),
  "remove-score": ({ name }) => arrange(() => (game.scores = game.scores.filter((each) => each !== name))),
  "remove-opponent": () => seatOpponent("", null),
  reload: () => location.reload(),
};

function run(control, typed) {
  const { dataset } = control;
  const unit = [...units.mine, ...(units.theirs ?? [])].find(({ id }) => id === dataset.unit);
  const figure = unit?.figures[dataset.figure];
  const given = { ...dataset, unit, figure, bearer: bearer(), by: Number(dataset.by ?? 0), typed };
  if (dataset.do in MOVES) announce(act(() => MOVES[dataset.do](given)));
  else COMMANDS[dataset.do](given);
}

/** Adds a name to the player's own markers or scores, unless there is one like it. Returns the name to use. */
function addName(form, list, known) {
  const name = form.elements.name.value.trim();
  const twin = known.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (name && !twin) arrange(() => game[list].push(name));
  form.reset();
  return twin?.name ?? name;
}

const FORMS = {
  "find-opponent": () => chooseOpponent(byId("opponent-link").value),
  "new-score": (form) => addName(form, "scores", [...page.scores, ...game.scores.map((name) => ({ name }))]),
  "new-marker"(form) {
    const name = addName(form, "markers", markers());
    if (name) announce(act(() => setMarker(bearer(), name, fact(markerFact(bearer(), name)) ?? 1)));
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.show) showTab(button.dataset.show);
  else if (button?.dataset.do) run(button);
  else if (target === byId("marking")) target.close();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.do) {
    if (Number.isFinite(target.valueAsNumber)) run(target, target.valueAsNumber);
    target.value = target.defaultValue;
  } else if (target.id === "wounds") {
    const column = target.value;
    arrange(() => (game.wounds = column));
  } else paint();
});

document.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());

for (const [id, send] of Object.entries(FORMS)) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target);
  });
}

async function showWhetherKept() {
  const reason = isSecureContext ? "This browser cannot keep the page" : "This site is not on https";
  const warning = `${reason}, so opening it again needs a connection. The game is saved on this device.`;
  byId("kept").textContent = (await isKept()) ? "✓ Ready to play with no connection" : warning;
}

/** Whether the roster has changed or gone since this page was made. */
async function compareWithSite() {
  const response = await fetchAgain();
  if (response?.ok) byId("newer").hidden = [page.edition, null].includes(response.headers.get("X-Edition"));
  if (response) byId("gone").hidden = ![404, 410].includes(response.status);
  if (opponent.token && !units.theirs && response?.ok) openOpponent(opponent.token);
  await showWhetherKept();
}

/** A list that its owner has changed is shown as it now is. With no answer, or a refusal, the game goes on. */
async function followOpponent() {
  const { token, army } = opponent;
  const found = army && (await fetchOpponent(token).catch(() => null));
  if (!found || opponent.token !== token || found.army.version <= opponent.army?.version) return;
  seatOpponent(token, found);
  toast("Your opponent has changed their list.");
}

const catchUpWithSite = () => Promise.all([compareWithSite(), followOpponent()]);

async function keepOnDevice() {
  const isFromDevice = byId("table").dataset.source === "device";
  if (await isKept()) await showWhetherKept();
  if (!(await controlled)) await showWhetherKept();
  else if (isFromDevice || !wasControlled || !(await isKept())) await compareWithSite();
}

const keepingPage = keepOnDevice();
lasting.then((isLasting) => (byId("may-be-cleared").hidden = isLasting));
tint(byId("mine"));
onChange(paint);
arrange(() => {
  Object.assign(game, { title: page.title, byline: page.byline, openedAt: Date.now() });
  followEdits("mine", page.army, units.mine);
});
byId("dock").hidden = false;
takeOpponentFromAddress();
addEventListener("hashchange", takeOpponentFromAddress);
addEventListener("online", catchUpWithSite);
document.addEventListener("visibilitychange", () => document.hidden || catchUpWithSite());
