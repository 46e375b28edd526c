// A projector shows one screen at a time, and asks for the latest before each. With no answer it goes on with what it has.

const EVERY_MS = 10_000;

/** @param {number} turn */
function show(turn) {
  const screens = [...document.querySelectorAll(".screen")];
  for (const [place, screen] of screens.entries()) screen.toggleAttribute("hidden", place !== turn % screens.length);
}

async function latestBoard() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(EVERY_MS) });
  const page = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
  return page.content.getElementById("board");
}

for (let turn = 0; ; turn++) {
  show(turn);
  await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  const fresh = await latestBoard().catch(() => null);
  if (fresh) document.getElementById("board").replaceWith(fresh);
  document.getElementById("stale").hidden = Boolean(fresh);
}
