// Puts the opponent's list on the table, and follows what becomes of it.

import { followEdits, unitsOf } from "./facts.js";
import { game } from "./game.js";
import { isKept } from "./keeping.js";
import { byId, tint } from "./markup.js";
import { playAgainst } from "./moves.js";
import { toast } from "./notices.js";
import { fetchOpponent, linkTo, opponentPath, Refusal, tokenIn, Withdrawn } from "./opponent.js";
import { linkTextsInSight } from "./rule-links.js";
import { say } from "./sentences.js";
import { act, arrange } from "./store.js";
import { units } from "./table.js";
import { showTab } from "./tabs.js";

/**
 * By token, so that Undo brings an opponent back with no connection.
 * @type {Map<string, OpponentsList>}
 */
const knownLists = new Map();
let keepingPage = Promise.resolve();

/** @type {{ token: string } & Partial<OpponentsList>} */
export let opponent = { token: "" };

/** @param {Promise<void>} keeping Resolves when the worker has had its chance to keep this page. */
export function keepOpponentsAfter(keeping) {
  keepingPage = keeping;
}

/** @param {string} text */
function tellOfOpponent(text) {
  Object.assign(byId("opponent-news"), { textContent: text, hidden: !text });
}

/**
 * @param {string} token
 * @param {OpponentsList | null} found
 */
function seatOpponent(token, found) {
  opponent = { token, ...found };
  if (found) knownLists.set(token, found);
  units.theirs = found ? unitsOf("theirs", found.army) : null;
  byId("opponent").innerHTML = found?.html ?? "";
  byId("find-opponent").hidden = Boolean(found);
  tint(byId("opponent"));
  linkTextsInSight(byId("opponent"));
  tellOfOpponent("");
  arrange(() => {
    game.opponent = token;
    if (found && units.theirs) followEdits("theirs", found.army, units.theirs);
  });
  if (found) keepOpponent(token);
}

/**
 * The worker keeps a list only beside its page, so one that came before that was kept is fetched again.
 * @param {string} token
 */
async function keepOpponent(token) {
  await keepingPage;
  if ((await isKept()) && !(await isKept(opponentPath(token)))) await fetchOpponent(token).catch(() => {});
}

/**
 * The opponent of a game in progress, or one that Undo or another tab has chosen.
 * @param {string} token
 */
export async function openOpponent(token) {
  const known = knownLists.get(token);
  if (known) {
    seatOpponent(token, known);
    return followOpponent();
  }
  seatOpponent(token, null);
  if (!token) return;
  tellOfOpponent(say("opening"));
  try {
    const found = await fetchOpponent(token);
    if (opponent.token === token) seatOpponent(token, found);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (opponent.token !== token) return;
    if (error instanceof Withdrawn) seatOpponent("", null);
    tellOfOpponent(error instanceof Withdrawn ? say("no-longer-shared") : error.message);
  }
}

/** @param {string} link */
export async function chooseOpponent(link) {
  try {
    const token = tokenIn(link);
    tellOfOpponent(say("opening"));
    const found = await fetchOpponent(token);
    knownLists.set(token, found);
    if (!act(() => playAgainst(token, found.title))) seatOpponent(token, found);
    byId("opponent-link").value = "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tellOfOpponent(error.message);
  }
}

export function takeOpponentFromAddress() {
  const token = /^#against=([\w/-]+)$/.exec(location.hash)?.[1];
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  showTab("theirs");
  chooseOpponent(linkTo(token));
}

/** A list is shown as it now is, whoever changed it or its game. With no answer, or a refusal, the game goes on. */
export async function followOpponent() {
  const { token, army } = opponent;
  const found = army && (await fetchOpponent(token).catch(() => null));
  if (!found || opponent.token !== token) return;
  // The language was changed in another tab, and this page offers its newer version.
  if (found.language !== document.documentElement.lang) return;
  const seated = opponent.army?.version ?? -1;
  if (found.army.version < seated || (found.army.version === seated && found.edition === opponent.edition)) return;
  seatOpponent(token, found);
  if (found.army.version > seated) toast(say("list-changed"));
}
