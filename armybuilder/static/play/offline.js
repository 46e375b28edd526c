// Lists the rosters that are on this device, the latest first.

import "./language.js";
import { say } from "./sentences.js";

const PREFIX = "play:";
const list = document.getElementById("playable");
/** @type {{ path: string, game: Game, page: PlayPage }[]} */
const playable = [];

/**
 * Its title is taken from here, since the kept page follows a change of language, and the stored game does not.
 * @param {Response} response
 */
async function dataIn(response) {
  return JSON.parse(/<script id="play-data"[^>]*>(.*?)<\/script>/s.exec(await response.text())?.[1] ?? "null");
}

for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
  const path = key.slice(PREFIX.length);
  const kept = await window.caches?.match(path, { ignoreVary: true });
  const page = kept && (await dataIn(kept));
  if (page) playable.push({ path, game: JSON.parse(localStorage[key]), page });
}

playable.sort((one, other) => (other.game.openedAt ?? 0) - (one.game.openedAt ?? 0));
for (const { path, game, page } of playable) {
  const tile = document.importNode(document.getElementById("tile").content, true);
  const turn = say("turn", { count: 1 + Number(game.facts.turns ?? 0) });
  Object.assign(tile.querySelector("a"), { href: path, textContent: page.title });
  tile.querySelector("p").textContent = `${turn} · ${page.byline}`;
  list.append(tile);
}

document.getElementById("none").hidden = playable.length > 0;
document.getElementById("again").addEventListener("click", () => location.reload());
