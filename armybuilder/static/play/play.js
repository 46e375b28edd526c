// Starts play mode. No tap asks the site.

import "./language.js";
import "./controls.js";
import "./reference-cards.js";
import { catchUpWithSite, keepOnDevice, showWhetherLasting } from "./connection.js";
import { followEdits } from "./facts.js";
import { game } from "./game.js";
import { byId, tint } from "./markup.js";
import { paint } from "./painting.js";
import { offerToReport } from "./report-panel.js";
import { linkTextsInSight } from "./rule-links.js";
import { keepOpponentsAfter, takeOpponentFromAddress } from "./seating.js";
import { say } from "./sentences.js";
import { arrange, onChange } from "./store.js";
import { page, units } from "./table.js";

keepOpponentsAfter(keepOnDevice());
showWhetherLasting();
tint(byId("mine"));
linkTextsInSight(byId("mine"));
onChange(paint);
const { recounted, shrunk } = arrange(() => {
  game.openedAt = Date.now();
  return followEdits("mine", page.army, units.mine);
});
byId("dock").hidden = false;
byId("recounted").hidden = !recounted.length;
const shrinkings = shrunk.map((unit) => say("shrunk-unit", { name: unit.label }));
Object.assign(byId("shrunk"), { textContent: shrinkings.join(" "), hidden: !shrunk.length });
takeOpponentFromAddress();
offerToReport();
addEventListener("hashchange", takeOpponentFromAddress);
addEventListener("online", catchUpWithSite);
document.addEventListener("visibilitychange", () => document.hidden || catchUpWithSite());
