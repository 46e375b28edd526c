// The panel under Scores, for a roster in an event or a campaign: the form, and what became of its reports.

import { fallenOf } from "./figures.js";
import { setFact } from "./game.js";
import { byId } from "./markup.js";
import { offerNextGame, watchNextGame } from "./next-game.js";
import { toast } from "./notices.js";
import { catchUpOn, discard, onReports, reports, send, sendAll, showReports, wasWatched, wordsIn } from "./outbox.js";
import { places, refreshPlaces } from "./places.js";
import { filledIn, resetForm, showForm, watchForm } from "./report-form.js";
import { choicesAt, pairingAfterThisGame, reportFact, reportKey } from "./reporting.js";
import { say } from "./sentences.js";
import { arrange, onChange } from "./store.js";
import { units } from "./table.js";

let refused = 0;
/** @type {Promise<void> | null} */
let catchingUp = null;

const ownReports = () => reports().filter(({ playedOn }) => playedOn === location.pathname);
const isReported = () => ownReports().some(({ key }) => key === reportKey());

/** @param {BattleReport} report */
const isWorthShowing = (report) =>
  !report.receipt || report.receipt.after || report.key === reportKey() || wasWatched(report);

// Not `crypto.randomUUID`, which needs https.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function paint() {
  const own = ownReports();
  const taken = own.filter(({ refusal }) => !refusal).map(({ receipt, told }) => receipt?.battle ?? told.battle);
  const choices = places.flatMap((place) => choicesAt(place, taken));
  const shown = own.filter(isWorthShowing).reverse();
  showForm(choices);
  showReports(byId("reports"), shown);
  // Many an event has no rounds.
  byId("report").hidden = !choices.length && !shown.length;
  byId("report-form").hidden = !choices.length || own.some(({ key }) => key === reportKey());
  const isOver = own.some(({ key, refusal }) => key === reportKey() && !refusal);
  byId("reported").hidden = !isOver;
  offerNextGame(pairingAfterThisGame(choices, isOver));
  // The player may be looking at an army.
  const refusedNow = own.filter(({ refusal }) => refusal).length;
  if (refusedNow > refused && !byId("report").offsetParent) toast(say("see-refusal"));
  refused = refusedNow;
}

/** The report is stored before the game names it. A game that is reported again keeps its key. */
function report() {
  const filled = filledIn();
  arrange(() => {
    if (!filled || isReported()) return;
    const { place, pairing } = filled.choice;
    const key = reportKey() ?? newKey();
    send({
      key,
      playedOn: location.pathname,
      endedAt: Date.now(),
      place: { address: place.address, path: place.path, title: place.title },
      told: { battle: pairing?.battle ?? "", known: place.known, sides: filled.sides, fallen: fallenOf(units.mine) },
      round: pairing?.round,
      words: wordsIn(document),
    });
    setFact(reportFact(key), true);
  });
  byId("reports").focus();
}

function catchUp() {
  catchingUp ??= askTheSite().finally(() => (catchingUp = null));
}

/** An earlier game's report is forgotten only once the places no longer offer its pairing. */
async function askTheSite() {
  await sendAll();
  const sent = ownReports().filter(({ receipt }) => receipt);
  if (await refreshPlaces()) for (const each of sent) await (isWorthShowing(each) ? catchUpOn(each) : discard(each));
  paint();
}

/** Another tab, or Undo, may bring another game. */
function followTheGame() {
  let key = reportKey();
  onChange(() => {
    if (key && key !== reportKey()) resetForm();
    key = reportKey();
    paint();
  });
  for (const button of document.querySelectorAll("[data-do=new-game], #start-next-game")) {
    button.addEventListener("click", () => {
      resetForm();
      catchUp();
    });
  }
}

export function offerToReport() {
  if (!places.length) return;
  byId("report-form").addEventListener("submit", (event) => {
    event.preventDefault();
    report();
  });
  watchForm();
  watchNextGame();
  followTheGame();
  onReports(paint);
  paint();
  // The choices are brought up to date as they come into view: with the Scores tab, or as its column is scrolled.
  const inView = new IntersectionObserver((seen) => seen.some(({ isIntersecting }) => isIntersecting) && catchUp());
  for (const id of ["game", "report"]) inView.observe(byId(id));
  addEventListener("online", askTheSite);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}
