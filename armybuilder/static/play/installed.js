// An installed site has no browser round it to explain a lost connection, so its worker starts on any page.

const start = () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

addEventListener("appinstalled", start);
if (matchMedia("(display-mode: standalone)").matches || new URLSearchParams(location.search).has("installed")) start();
