// What is on the table: the page's own data, both sides' units, and the markers on offer.

import { unitsOf } from "./facts.js";
import { game } from "./game.js";
import { byId } from "./markup.js";

/** @type {PlayPage} */
export const page = JSON.parse(byId("play-data").textContent);
/** @type {Sides} */
export const units = { mine: unitsOf("mine", page.army), theirs: null };

/** @returns {Marker[]} */
export const markers = () => [...page.markers, ...game.markers.map((name) => ({ name, isOwn: true }))];
