// Follows a community game that the server is loading, and shows the page again once there is more to say.

import { showProgress, working } from "./progress.js";

const PAUSE_MS = 1000;
const PATIENCE_MS = 15_000;
let isStopping = false;

/** @returns {Promise<LoadProgress | null>} nothing if the load is gone, or its follower signed out */
async function ask() {
  const response = await fetch(location.pathname, {
    headers: { Accept: "application/json" },
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  return response.type === "opaqueredirect" ? null : response.json();
}

async function follow() {
  try {
    const progress = await ask();
    if (isStopping) return; // a reload would cut in on the page that is coming
    if (progress?.state !== "running") return location.reload();
    showProgress(progress);
  } catch {
    showProgress({ doing: "The server does not answer. Still trying" });
  }
  setTimeout(follow, PAUSE_MS);
}

working.addEventListener("submit", () => {
  isStopping = true;
});
setTimeout(follow, PAUSE_MS / 2);
