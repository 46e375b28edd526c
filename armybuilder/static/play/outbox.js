// Keeps reports of battles on the device until the site has taken them, and says what became of each.
//
// It imports nothing, so that any page can load it without an import map. Each report has a key of its own in storage,
// so two tabs never write over each other, and the site takes a key once.

const WAITING = "play:outbox:";
const SENT = "play:sent:";
const PATIENCE_MS = 20_000;
// A hall's wifi comes and goes without the browser noticing.
const RETRY_MS = 30_000;
const TOO_MANY = 429;
const LANGUAGE = document.documentElement.lang;

/**
 * By name, what storage would not take.
 * @type {Map<string, string>}
 */
const unsaved = new Map();
/** The keys of those that this page has seen waiting. */
const watched = new Set();
/** @type {(() => void)[]} */
const listeners = [];
let sending = Promise.resolve();
let isOutOfReach = !navigator.onLine;
let retryTimer = 0;
let pagesWords = wordsIn(document);

class Refusal extends Error {
  mayPass = false;
}

/**
 * What is said of reports, where a page has that: Play, and the one that says "No connection".
 * @param {Document} page
 * @returns {ReportWords | undefined}
 */
export function wordsIn(page) {
  const sentences = [...(page.getElementById("outbox-sentences")?.content.children ?? [])];
  const entries = sentences.map(({ id, textContent }) => [id, textContent.trim()]);
  return entries.length ? { ...Object.fromEntries(entries), language: page.documentElement.lang } : undefined;
}

/** A report's own words serve on any other page, unless the language has changed since. */
async function learnWords() {
  if (pagesWords || unsent().every(({ words }) => words?.language === LANGUAGE)) return;
  const text = await (await fetch("/offline/", { signal: AbortSignal.timeout(PATIENCE_MS) })).text();
  const sentences = /<template id="outbox-sentences".*?<\/template>/s.exec(text)?.[0] ?? "";
  pagesWords = wordsIn(new DOMParser().parseFromString(`<html lang="${LANGUAGE}">${sentences}`, "text/html"));
  tell();
}

/**
 * @param {BattleReport} report
 * @param {string} name
 * @param {Record<string, string>} blanks
 */
const said = (report, name, blanks = {}) =>
  (pagesWords ?? report.words)?.[name]?.replace(/\{(\w+)\}/g, (_, blank) => blanks[blank]) ?? "";

/** @param {BattleReport} report */
function summaryOf(report) {
  const [own, ...others] = report.told.sides;
  const scores = report.told.sides.map(({ score }) => score && Number(score).toLocaleString(LANGUAGE));
  const blanks = {
    name: new Intl.ListFormat(LANGUAGE).format(others.map(({ name }) => name)),
    count: scores.join("–"),
  };
  const result = said(report, scores.every(Boolean) ? `told-${own.result}-by` : `told-${own.result}`, blanks);
  const round = report.round && said(report, "round", { count: String(report.round) });
  return [report.place.title, round, result].filter(Boolean).join(" · ");
}

/** @returns {Record<string, string>} */
function everythingStored() {
  try {
    return { ...localStorage, ...Object.fromEntries(unsaved) };
  } catch {
    return Object.fromEntries(unsaved);
  }
}

/**
 * The oldest first.
 * @returns {BattleReport[]}
 */
export function reports() {
  const own = Object.entries(everythingStored()).filter(([name]) => name.startsWith(WAITING) || name.startsWith(SENT));
  return own.map(([, text]) => JSON.parse(text)).sort((one, other) => one.endedAt - other.endedAt);
}

const unsent = () => reports().filter(({ receipt }) => !receipt);

/** @param {BattleReport} report */
const nameOf = ({ key, receipt }) => (receipt ? SENT : WAITING) + key;

/** @param {BattleReport} report */
const isStored = (report) => nameOf(report) in everythingStored();

/** @param {BattleReport} report */
export const wasWatched = ({ key }) => watched.has(key);

/** @param {() => void} listener */
export const onReports = (listener) => listeners.push(listener);

function tell() {
  for (const { key } of unsent()) watched.add(key);
  for (const listener of listeners) listener();
}

/**
 * @param {BattleReport | null} old
 * @param {BattleReport | null} report
 */
function replace(old, report) {
  const names = [old, report].flatMap((each) => (each ? nameOf(each) : []));
  for (const name of names) unsaved.delete(name);
  try {
    if (old) localStorage.removeItem(nameOf(old));
    if (report) localStorage.setItem(nameOf(report), JSON.stringify(report));
  } catch {
    if (report) unsaved.set(nameOf(report), JSON.stringify(report));
  }
  tell();
}

/** @param {BattleReport} report */
export const discard = (report) => replace(report, null);

/**
 * Anything but the site's own refusal, such as a wifi's sign-in page, counts as no connection.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function ask(address, options = {}) {
  const headers = { Accept: "application/json", ...options.headers };
  const response = await fetch(address, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  const answer = await response.json();
  if (response.ok) return answer;
  if (response.status >= 500 || response.status === TOO_MANY || !answer.detail) throw new Error(response.statusText);
  // Signing in again may mend this one.
  throw Object.assign(new Refusal(answer.detail), { mayPass: response.status === 403 });
}

/**
 * The page may be days old, so the CSRF token is asked for. A phone's clock may be wrong, so the time goes as an age.
 * @param {BattleReport} report
 * @returns {Promise<Receipt>}
 */
async function receiptFor(report) {
  const { key, place, told, endedAt } = report;
  const { receipt, token } = await ask(`${place.address}?key=${key}`);
  if (receipt) return receipt;
  if (report.receipt) throw new Refusal(said(report, "gone"));
  if (!isStored(report)) throw new Error("It was taken back meanwhile.");
  const body = JSON.stringify({ ...told, key, age: Math.max(0, Math.round((Date.now() - endedAt) / 1000)) });
  return ask(place.address, { method: "POST", body, headers: { "X-CSRFToken": token } });
}

/**
 * Sends it, or asks what has become of one that was sent. Returns whether the site answered.
 * @param {BattleReport} report
 */
export async function catchUpOn(report) {
  const now = { ...report, answeredIn: LANGUAGE, receipt: /** @type {Receipt | undefined} */ (undefined) };
  try {
    Object.assign(now, { receipt: await receiptFor(report), refusal: undefined });
  } catch (error) {
    if (!(error instanceof Refusal) || (report.receipt && error.mayPass)) return false;
    now.refusal = { detail: error.message, mayPass: error.mayPass };
  }
  // Another tab may have sent it, dismissed it or signed out meanwhile.
  if (isStored(report)) replace(report, now);
  return true;
}

async function sendInTurn() {
  const stalled = new Set();
  for (const report of unsent().filter(({ refusal }) => !refusal || refusal.mayPass)) {
    if (stalled.has(report.place.address) || !(await catchUpOn(report))) stalled.add(report.place.address);
  }
  isOutOfReach = stalled.size > 0;
  clearTimeout(retryTimer);
  if (isOutOfReach) retryTimer = setTimeout(sendAll, RETRY_MS);
  tell();
}

export function sendAll() {
  sending = sending.then(sendInTurn, sendInTurn);
  return sending;
}

/** @param {BattleReport} report */
export function send(report) {
  replace(null, { ...report, refusal: undefined });
  return sendAll();
}

/**
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 */
const button = (text, onclick) => element("button", { type: "button", className: "button", onclick }, text);

/**
 * @param {string} text
 * @param {string} href
 */
const link = (text, href, kind = "") => element("a", { href, className: `button ${kind}` }, text);

/**
 * @param {BattleReport} report
 * @returns {[kind: string, news: string, ...actions: HTMLElement[]]}
 */
function stateOf(report) {
  const { receipt, refusal, place } = report;
  const say = said.bind(null, report);
  // What the site answered in another language is put briefly, until it is asked again.
  const canQuote = report.answeredIn === LANGUAGE;
  if (receipt) {
    const after = receipt.after ? [link(say("after"), receipt.after, "primary")] : [];
    return ["success", canQuote ? receipt.words : say("sent"), ...after, link(say("battle"), receipt.page)];
  }
  if (refusal) {
    const news = canQuote ? say("refused", { reason: refusal.detail }) : say("refused-earlier");
    const actions = [button(say("again"), () => send(report)), button(say("dismiss"), () => discard(report))];
    return ["error", news, ...actions, link(place.title, place.path)];
  }
  const takeBack = button(say("back"), () => confirm(say("sure")) && discard(report));
  return ["waiting", say(isOutOfReach ? "waiting" : "sending"), takeBack];
}

/**
 * @param {HTMLElement} box
 * @param {BattleReport[]} shown
 */
export function showReports(box, shown) {
  const version = JSON.stringify([shown, shown.map((report) => stateOf(report)[1]), pagesWords?.language]);
  if (box.dataset.version === version) return;
  box.dataset.version = version;
  const notices = shown.map((report) => {
    const [kind, news, ...actions] = stateOf(report);
    const text = element("p", {}, element("b", {}, summaryOf(report)), element("br", {}), news);
    return element("div", { className: `notice ${kind}` }, text, element("div", { className: "actions" }, ...actions));
  });
  box.replaceChildren(...notices);
}

/** For any page. Play's own panel shows those of its roster. */
export function showAtTheTop() {
  const box = element("div", { id: "waiting-reports", role: "status" });
  const panelFor = document.getElementById("report") && location.pathname;
  document.getElementById("main").prepend(box);
  /** @param {BattleReport} report */
  const isShown = (report) => wasWatched(report) && report.playedOn !== panelFor;
  onReports(() => showReports(box, reports().filter(isShown)));
  tell();
  learnWords().catch(() => {});
  sendAll();
}

addEventListener("online", sendAll);
addEventListener("storage", ({ key }) => key?.startsWith("play:/") || tell());
document.addEventListener("visibilitychange", () => document.hidden || sendAll());
document.addEventListener("submit", (event) => {
  const [report] = event.target.matches("[data-clears-device]") ? unsent() : [];
  if (report && !confirm(said(report, "leaving"))) event.preventDefault();
});
