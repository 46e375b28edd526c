// Play mode: turns taps into changes to the stored game, and the stored game into the page. No tap asks the site.

import { followEdits, markerFact, unitsOf } from "facts";
import { controlled, fetchAgain, isKept, lasting, wasControlled } from "keeping";
import { byId, html, say, show, tint } from "markup";
import * as moves from "moves";
import { fetchOpponent, linkTo, opponentPath, Refusal, tokenIn, Withdrawn } from "opponent";
import { showMarkers, showOdds, showScores, showStanding, showUncounted } from "panels";
import { act, arrange, fact, game, isSaving, onChange, redo, undo } from "store";
import { onTyped } from "typing";
import { showUnits } from "unit-controls";

const TOAST_MS = 3500;
const DOUBLE_TAP_MS = 600;
// A second tap on one of these would pass a turn, or remove whatever has slid under the finger.
const ONCE_A_TAP = ["next-turn", "previous-turn", "remove-score", "remove-marker"];
const page = JSON.parse(byId("play-data").textContent);
const units = { mine: unitsOf("mine", page.army), theirs: null };
const scrolls = {};
const knownLists = new Map(); // by token, so that Undo brings an opponent back with no connection
let lastTap = {};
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
  if (found) knownLists.set(token, found);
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

/** The opponent of a game in progress, or one that Undo or another tab has chosen. */
async function openOpponent(token) {
  if (knownLists.has(token)) {
    seatOpponent(token, knownLists.get(token));
    return followOpponent();
  }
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
    const found = await fetchOpponent(token);
    knownLists.set(token, found);
    if (!act(() => moves.playAgainst(token, found.title))) seatOpponent(token, found);
    byId("opponent-link").value = "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tellOfOpponent(error.message);
  }
}

function takeOpponentFromAddress() {
  const token = /^#against=([\w/-]+)$/.exec(location.hash)?.[1];
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  showTab("theirs");
  chooseOpponent(linkTo(token));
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

function remove(move) {
  const done = act(move);
  toast(done && say("can-undo", { move: done }));
}

const COMMANDS = {
  "next-turn": () => announce(act(moves.nextTurn)),
  "previous-turn": () => announce(act(moves.previousTurn)),
  "new-game"() {
    act(moves.newGame);
    const canUndo = game.steps.at(-1)?.description === moves.NEW_GAME;
    toast(canUndo ? "New game. Undo brings the last one back." : "This game is new already.");
  },
  undo() {
    const undone = undo();
    toast(undone ? `Undone: ${undone}` : "There is nothing to undo.");
  },
  redo() {
    const move = redo();
    toast(move && say("redone", { move }));
  },
  mark: ({ unit }) => openMarkers(unit),
  jump({ to }) {
    byId(to).scrollIntoView();
    byId(to).focus({ preventScroll: true });
  },
  "remove-marker": ({ name }) => remove(() => moves.removeMarker(name)),
  "remove-score": ({ name }) => remove(() => moves.removeScore(name)),
  "remove-opponent": () => remove(() => moves.playAgainst("", byId("opponent").querySelector("h2").textContent)),
  reload: () => location.reload(),
};

/** What a control's data attributes stand for. */
function givenBy({ dataset }) {
  const unit = [...units.mine, ...(units.theirs ?? [])].find(({ id }) => id === dataset.unit);
  const figure = unit?.figures[dataset.figure];
  return { ...dataset, unit, figure, bearer: bearer(), by: Number(dataset.by ?? 0) };
}

/** Both sides may have a Pikeman 1, so a move on the opponent's says whose it is. */
function makeMove(given) {
  const move = moves.MOVES[given.do](given);
  const subject = given.do === "marker" ? given.bearer : given.unit;
  return subject?.id.startsWith("theirs/") ? say("theirs", { move }) : move;
}

function tap(button, time) {
  const given = givenBy(button);
  if (ONCE_A_TAP.includes(given.do) && given.do === lastTap.action && time - lastTap.time < DOUBLE_TAP_MS) return;
  lastTap = { action: given.do, time };
  if (given.do in moves.MOVES) announce(act(() => makeMove(given)));
  else COMMANDS[given.do](given);
}

/** Adds a name to the player's own markers or scores, unless there is one like it. Returns the name to use. */
function addName(form, list, known) {
  const name = form.elements.name.value.trim();
  const twin = known.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (name && !twin) announce(act(() => moves.addOwn(list, name)));
  form.reset();
  return twin?.name ?? name;
}

const FORMS = {
  "find-opponent": () => chooseOpponent(byId("opponent-link").value),
  "new-score": (form) => addName(form, "scores", [...page.scores, ...game.scores.map((name) => ({ name }))]),
  "new-marker"(form) {
    const name = addName(form, "markers", markers());
    if (name) announce(act(() => moves.setMarker(bearer(), name, fact(markerFact(bearer(), name)) ?? 1)));
  },
};

document.addEventListener("click", ({ target, timeStamp }) => {
  const button = target.closest("button");
  if (button?.dataset.show) showTab(button.dataset.show);
  else if (button?.dataset.do) tap(button, timeStamp);
  else if (target === byId("marking")) target.close();
});

document.addEventListener("change", ({ target }) => {
  const { id, value } = target;
  if (id === "wounds") announce(act(() => moves.countWoundsBy(value)));
  else paint();
});

// A field that is emptied goes back to what it was.
onTyped((field, series) => {
  const typed = field.valueAsNumber;
  announce(act(() => Number.isFinite(typed) && makeMove({ ...givenBy(field), typed }), series));
});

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
