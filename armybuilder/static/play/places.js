// The events and campaigns in which this roster may fight: as the page has them, or as the site has told since.

import { byId } from "./markup.js";
import { ask } from "./outbox.js";

const PREFIX = "play:place:";

/**
 * @param {Place} place
 * @returns {Place}
 */
function newest(place) {
  try {
    const stored = JSON.parse(localStorage.getItem(PREFIX + place.address) ?? "null");
    return stored?.at > place.at && stored.language === place.language ? stored : place;
  } catch {
    return place;
  }
}

/** @type {Place[]} */
export const places = JSON.parse(byId("places")?.textContent ?? "[]").map(newest);

/**
 * @param {Place} place
 * @param {number} index
 */
async function refresh(place, index) {
  const now = await ask(place.address);
  if (!(now.at >= places[index].at)) return;
  places[index] = now;
  // Without its game, the player has signed out meanwhile.
  if (localStorage.getItem(`play:${location.pathname}`)) {
    localStorage.setItem(PREFIX + place.address, JSON.stringify(now));
  }
}

/** One that cannot be had stays as it was, and a report to it is told why. Resolves to whether all were had. */
export async function refreshPlaces() {
  const outcomes = await Promise.allSettled(places.map(refresh));
  return outcomes.every(({ status }) => status === "fulfilled");
}
