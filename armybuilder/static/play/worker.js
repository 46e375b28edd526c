// The service worker. It keeps play pages, opponents' lists and the files and pictures that they name, and nothing else.

const CACHE = "play";
const OFFLINE_PAGE = "/offline/";
const PLAY_PAGE = /^\/(rosters|shared|events\/[\w-]+\/entries|campaigns\/[\w-]+\/rosters)\/[\w-]+\/play\/$/;
const OPPONENT = /^(\/.+\/play\/)against\/[\w/-]+\/$/;
const ROSTER = /^\/rosters\/[\w-]+\//;
const ACCOUNT = /^\/(account\/(?!sign-out|delete)|admin\/login\/)/;
const ALWAYS_ENGLISH = /^\/(admin|api|workshop\/edit)\//;
const FILE = /^\/(static|fonts)\//;
const NAMED_FILES = /"(\/static\/[\w./-]+\?v=\w+|\/fonts\/\w+\.woff2)"/g;
const PICTURE = /^\/pictures\/|\/photo\.jpg$/;
const NAMED_PICTURES = /<img [^>]*?src=\\?"(\/(?:pictures|rosters|shared|campaigns)\/[\w./?=-]+)/g; // in a page, or in JSON
const PATIENCE_MS = 2500; // before what is kept is shown instead
const PROBE_MS = 4000;
const GIVE_UP_MS = 30_000;
const EDITS_SETTLE_MS = 2000;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} path */
const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

/** @param {string} path */
const keptText = async (path) => (await (await kept(path))?.text()) ?? "";

/**
 * The play page that an opponent's list belongs to.
 * @param {string} path
 */
const pageOf = (path) => OPPONENT.exec(path)?.[1] ?? "";

/** @param {Request} request */
const pathOf = (request) => request.url.slice(location.origin.length);

/** @param {Response} response */
const isGone = (response) => [404, 410].includes(response.status);

/** @param {string} text */
const filesIn = (text) => [...text.matchAll(NAMED_FILES)].map((match) => match[1]);

/** @param {string} text */
const picturesIn = (text) => [...text.matchAll(NAMED_PICTURES)].map((match) => match[1]);

/** @param {(cache: Cache) => Promise<unknown>} change */
const changing = (change) => navigator.locks.request(CACHE, async () => change(await caches.open(CACHE)));

/**
 * With this header, a refusal uses up none of the messages that wait for the player's next page.
 * @param {string} path
 * @param {RequestInit} [options]
 */
const ask = (path, options) =>
  fetch(path, { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(GIVE_UP_MS), ...options });

/** @param {Cache} cache */
async function dropUnused(cache) {
  const paths = (await cache.keys()).map(pathOf);
  const pages = paths.filter((path) => path === OFFLINE_PAGE || PLAY_PAGE.test(path));
  const opponents = paths.filter((path) => pages.includes(pageOf(path)));
  const used = new Set();
  for (const path of [...pages, ...opponents]) {
    const text = await keptText(path);
    for (const each of [path, ...filesIn(text), ...picturesIn(text)]) used.add(each);
  }
  const unused = paths.filter((path) => !used.has(path));
  await Promise.all(unused.map((path) => cache.delete(path, { ignoreVary: true })));
}

/**
 * @param {Cache} cache
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function keepFile(cache, path, options) {
  const response = await ask(path, options);
  if (!response.ok) throw new Error(`${path} could not be fetched`);
  await cache.put(path, response);
}

/**
 * A page is kept only after its files, so what is on the device always opens, whichever release it is from.
 * @param {Cache} cache
 * @param {string} path
 * @param {Response} response
 */
async function keepPage(cache, path, response) {
  const files = [...new Set(filesIn(await response.clone().text()))];
  await Promise.all(files.map(async (file) => (await kept(file)) ?? keepFile(cache, file)));
  await cache.put(path, response);
  await dropUnused(cache);
}

/**
 * A roster has one opponent at a time.
 * @param {Cache} cache
 * @param {string} path
 * @param {Response} response
 */
async function keepOpponent(cache, path, response) {
  const page = pageOf(path);
  const earlier = (await cache.keys()).filter((request) => pageOf(pathOf(request)) === page);
  await Promise.all(earlier.map((request) => cache.delete(request, { ignoreVary: true })));
  await cache.put(path, response);
  await dropUnused(cache);
}

/**
 * Pictures follow their page, which does not wait for them and plays without them.
 * @param {string} path
 */
async function keepPictures(path) {
  for (const picture of picturesIn(await keptText(path))) {
    if (await kept(picture)) continue;
    const response = await ask(picture);
    if (!response.ok) continue;
    const whole = new Response(await response.blob());
    // The player may have signed out meanwhile.
    await changing(async (cache) => (await kept(path)) && cache.put(picture, whole));
  }
}

/**
 * A roster that is deleted or no longer shared leaves the device. A fault at the site changes nothing.
 * @param {string} path
 * @param {Response} response
 */
function record(path, response) {
  return changing(async (cache) => {
    if (isGone(response)) return cache.delete(path, { ignoreVary: true }).then(() => dropUnused(cache));
    if (!response.ok) return;
    return OPPONENT.test(path) ? keepOpponent(cache, path, response) : keepPage(cache, path, response);
  });
}

/** @param {string} path */
async function refresh(path) {
  await record(path, await ask(path));
  await keepPictures(path).catch(() => {});
}

const keptPaths = async () => (await (await caches.open(CACHE)).keys()).map(pathOf);

/** What cannot be fetched just now stays as it was. */
async function refreshRosters() {
  const paths = (await keptPaths()).filter((path) => PLAY_PAGE.test(path) || OPPONENT.test(path));
  for (const path of paths) await refresh(path).catch(() => {});
}

/** @param {Response | undefined} response */
const languageOf = (response) => response?.headers.get("Content-Language");

let followingLanguage = Promise.resolve();

/**
 * What is kept in another language than this page's is fetched again, whether the switch or the browser changed that.
 * @param {Response} response
 */
function followLanguage(response) {
  const language = languageOf(response);
  followingLanguage = followingLanguage.then(async () => {
    for (const path of language ? await keptPaths().catch(() => []) : []) {
      const hasWords = path === OFFLINE_PAGE || PLAY_PAGE.test(path) || OPPONENT.test(path);
      if (hasWords && languageOf(await kept(path)) !== language) await refresh(path).catch(() => {});
    }
  });
  return followingLanguage;
}

/** @param {string} path */
async function fromDevice(path) {
  const response = await kept(path);
  if (!response || !PLAY_PAGE.test(path)) return response;
  return new Response((await response.text()).replace('data-source="site"', 'data-source="device"'), response);
}

/**
 * A page may be slow for a good reason, such as a print. It is given up only if the site answers nothing else.
 * @param {Promise<Response>} answer
 * @param {Request} request
 */
async function orOfflinePage(answer, request) {
  let isAnswered = false;
  const answered = answer.finally(() => (isAnswered = true));
  const watched = pause(PATIENCE_MS).then(async () => {
    if (!isAnswered && request.method === "GET") await ask("/health", { signal: AbortSignal.timeout(PROBE_MS) });
    return answered;
  });
  return Promise.race([answered, watched]).catch(async () => (await kept(OFFLINE_PAGE)) ?? answer);
}

/**
 * The site's answer if it comes soon, and otherwise the one that is kept.
 * @param {FetchEvent} event
 * @param {string} path
 */
async function siteOrDevice(event, path) {
  const recorded = fetchAndKeep(event, path);
  if (event.request.mode === "navigate") event.waitUntil(recorded.then(followLanguage, () => {}));
  if (!(await kept(path))) return event.request.mode === "navigate" ? orOfflinePage(recorded, event.request) : recorded;
  const response = await Promise.race([recorded.catch(() => null), pause(PATIENCE_MS)]);
  return response && response.status < 500 ? response : ((await fromDevice(path)) ?? recorded);
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
function fetchAndKeep(event, path) {
  const recorded = fetch(event.request).then(async (response) => {
    await record(path, response.clone()).catch(() => {});
    return response;
  });
  event.waitUntil(recorded.then(() => keepPictures(path)).catch(() => {}));
  return recorded;
}

/** @type {Map<string, symbol>} */
const lastEdits = new Map();

/**
 * A kept roster that is edited or deleted on this device is kept as it then is.
 * @param {string} path
 */
async function followEdit(path) {
  const edit = Symbol();
  lastEdits.set(path, edit);
  if (!(await kept(path))) return;
  await pause(EDITS_SETTLE_MS);
  if (lastEdits.get(path) === edit) await refresh(path).catch(() => {});
}

/**
 * A player whose session ran out never signed out. Whoever signs in next keeps only what is theirs to open.
 * @param {FetchEvent} event
 * @param {string} path
 */
function otherPage(event, path) {
  const answer = fetch(event.request);
  if (event.request.method === "POST" && ACCOUNT.test(path)) event.waitUntil(answer.then(refreshRosters, () => {}));
  if (!ALWAYS_ENGLISH.test(path)) event.waitUntil(answer.then(followLanguage, () => {}));
  return orOfflinePage(answer, event.request);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const [isGet, isPage] = [request.method === "GET", request.mode === "navigate"];
  // WebKit can send an upload empty if it passes through here. Only a form of plain text does, for the offline page.
  const isPlainForm = request.headers.get("Content-Type")?.startsWith("application/x-www-form-urlencoded");
  const isFile = isGet && (FILE.test(pathname) || PICTURE.test(pathname));
  if (origin !== location.origin) return;
  const roster = ROSTER.exec(pathname)?.[0];
  if (!isGet && roster) event.waitUntil(followEdit(`${roster}play/`));

  if (isGet && PLAY_PAGE.test(pathname) && !isPage) event.respondWith(fetchAndKeep(event, pathname));
  else if (isGet && (PLAY_PAGE.test(pathname) || OPPONENT.test(pathname)))
    event.respondWith(siteOrDevice(event, pathname));
  else if (isFile) event.respondWith(kept(pathOf(request)).then((file) => file ?? fetch(request)));
  else if (isPage && (isGet || isPlainForm)) event.respondWith(otherPage(event, pathname));
});

/** A new release fetches everything again. */
async function renew() {
  const fonts = (await keptPaths()).filter((path) => path.startsWith("/fonts/"));
  await refresh(OFFLINE_PAGE);
  await changing((cache) => Promise.allSettled(fonts.map((font) => keepFile(cache, font, { cache: "reload" }))));
  await refreshRosters();
  await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(renew()));
addEventListener("message", (event) => event.waitUntil(clients.claim()));
