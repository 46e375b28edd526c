// Starts the service worker, and has it keep this page. Browsers give one only to https sites and to localhost.

const workers = navigator.serviceWorker;

async function takeControl() {
  await workers.register("/service-worker.js");
  const { active } = await workers.ready;
  if (workers.controller) return;
  const claimed = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  active?.postMessage("claim");
  await claimed;
}

export const wasControlled = Boolean(workers?.controller);

/** Resolves to whether this page's requests go through the worker. With no connection, registering may fail. */
export const controlled = workers
  ? takeControl().then(
      () => true,
      () => wasControlled,
    )
  : Promise.resolve(false);

/** @param {string} path */
export async function isKept(path = location.pathname) {
  return Boolean(workers?.controller && (await caches.match(path, { ignoreVary: true })));
}

/** Asks the site for this page again, which the worker then keeps. Resolves to nothing if there is no answer. */
export const fetchAgain = () => fetch(location.pathname, { headers: { Accept: "application/json" } }).catch(() => null);

/** Resolves to whether the browser has agreed not to clear the site's storage by itself. */
export const lasting = Promise.resolve(navigator.storage?.persist?.()).then(Boolean, () => false);
