// Lists the rosters that are on this device, the latest first.

const PREFIX = "play:";
const list = document.getElementById("playable");
/** @type {(Game & { title: string, byline: string, openedAt: number, path: string })[]} */
const games = [];

for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
  const path = key.slice(PREFIX.length);
  if (await window.caches?.match(path, { ignoreVary: true })) games.push({ ...JSON.parse(localStorage[key]), path });
}

for (const game of games.sort((one, other) => other.openedAt - one.openedAt)) {
  const tile = document.importNode(document.getElementById("tile").content, true);
  Object.assign(tile.querySelector("a"), { href: game.path, textContent: game.title });
  tile.querySelector("p").textContent = `Turn ${1 + Number(game.facts.turns ?? 0)} · ${game.byline}`;
  list.append(tile);
}

document.getElementById("none").hidden = games.length > 0;
document.getElementById("again").addEventListener("click", () => location.reload());
