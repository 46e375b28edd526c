// Turns the stored game into the page.

import { game } from "./game.js";
import { byId, html, show } from "./markup.js";
import { showMarkers, showOdds, showScores, showStanding, showUncounted } from "./panels.js";
import { openOpponent, opponent } from "./seating.js";
import { say } from "./sentences.js";
import { isSaving } from "./store.js";
import { markers, page, units } from "./table.js";
import { showUnits } from "./unit-controls.js";

/** @type {Bearer[]} */
let bearers = [];

/** The unit or member that the sheet of markers is about. */
export const bearer = () => bearers[byId("bearer").selectedIndex];

export function paint() {
  if (game.opponent !== opponent.token) return openOpponent(game.opponent);
  const options = { icons: page.icons, markers: markers() };
  showUnits("mine", units.mine, options);
  if (units.theirs) showUnits("theirs", units.theirs, options);
  showStanding(page, units);
  showScores(page, units);
  showUncounted(page.army, opponent.army);
  if (page.odds) showOdds(opponent.odds ?? page.odds);
  if (bearer()) showMarkers(bearer(), options.markers);
  if (byId("wounds")) byId("wounds").value = game.wounds;
  byId("unsaved").hidden = isSaving;
}

/** @param {Unit} unit */
export function openMarkers(unit) {
  bearers = unit.isSquad ? [unit, ...unit.figures] : [unit];
  const options = bearers.map((each) => html`<option>${each === unit ? say("whole-unit") : each.label}</option>`);
  show(byId("bearer"), options);
  byId("bearer").selectedIndex = 0;
  byId("bearers").hidden = !unit.isSquad;
  byId("marking-heading").textContent = say("markers-of", { name: unit.label });
  paint();
  byId("marking").showModal();
}
