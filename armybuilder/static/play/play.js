// Starts play mode. No tap asks the site.

import "./controls.js";
import { catchUpWithSite, keepOnDevice, showWhetherLasting } from "./connection.js";
import { followEdits } from "./facts.js";
import { game } from "./game.js";
import { byId, tint } from "./markup.js";
import { paint } from "./painting.js";
import { keepOpponentsAfter, takeOpponentFromAddress } from "./seating.js";
import { learnSentences } from "./sentences.js";
import { arrange, onChange } from "./store.js";
import { page, units } from "./table.js";

const sentences = [...byId("sentences").content.children];
learnSentences(Object.fromEntries(sentences.map(({ id, textContent }) => [id, textContent.trim()])));
keepOpponentsAfter(keepOnDevice());
showWhetherLasting();
tint(byId("mine"));
onChange(paint);
arrange(() => {
  Object.assign(game, { title: page.title, byline: page.byline, openedAt: Date.now() });
  followEdits("mine", page.army, units.mine);
});
byId("dock").hidden = false;
takeOpponentFromAddress();
addEventListener("hashchange", takeOpponentFromAddress);
addEventListener("online", catchUpWithSite);
document.addEventListener("visibilitychange", () => document.hidden || catchUpWithSite());
