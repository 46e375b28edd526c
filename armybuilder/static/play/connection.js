// Says whether the page is ready for play with no connection, and catches up with the site when there is one.

import { controlled, fetchAgain, isKept, lasting, wasControlled } from "./keeping.js";
import { byId } from "./markup.js";
import { followOpponent, openOpponent, opponent } from "./seating.js";
import { say } from "./sentences.js";
import { page, units } from "./table.js";

async function showWhetherKept() {
  const warning = isSecureContext ? "cannot-keep" : "not-https";
  byId("kept").textContent = (await isKept()) ? `✓ ${say("kept")}` : say(warning);
}

/** Whether the roster has changed or gone since this page was made. */
async function compareWithSite() {
  const response = await fetchAgain();
  if (response?.ok) byId("newer").hidden = [page.edition, null].includes(response.headers.get("X-Edition"));
  if (response) byId("gone").hidden = ![404, 410].includes(response.status);
  if (opponent.token && !units.theirs && response?.ok) openOpponent(opponent.token);
  await showWhetherKept();
}

export const catchUpWithSite = () => Promise.all([compareWithSite(), followOpponent()]);

export async function keepOnDevice() {
  const isFromDevice = byId("table").dataset.source === "device";
  if (await isKept()) await showWhetherKept();
  if (!(await controlled)) await showWhetherKept();
  else if (isFromDevice || !wasControlled || !(await isKept())) await compareWithSite();
}

export async function showWhetherLasting() {
  byId("may-be-cleared").hidden = await lasting;
}
