// What every page does for Play.

// An installed site has no browser round it to explain a lost connection, so its worker starts on any page.
const start = () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

addEventListener("appinstalled", start);
if (matchMedia("(display-mode: standalone)").matches || new URLSearchParams(location.search).has("installed")) start();

// A result that waits on the device goes from whichever page opens next. Nobody else loads that script.
try {
  if (Object.keys(localStorage).some((key) => key.startsWith("play:outbox:"))) {
    (await import(document.querySelector("meta[name=outbox]").content)).showAtTheTop();
  }
} catch {
  // Storage is switched off, or the connection is gone again.
}
