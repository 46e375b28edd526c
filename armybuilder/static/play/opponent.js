// The opponent's shared or published list. Only its token is taken from a link, and only this site is ever asked for it.

import { say } from "./sentences.js";

const PATIENCE_MS = 20_000;
const LINK = /\/shared\/([\w-]{8,32})(?![\w-])/;
// The token of an event's entry, or of a campaign's roster, is its whole path.
const ENTRY_LINK = /\/((?:events\/[\w-]+\/entries|campaigns\/[\w-]+\/rosters)\/[\w-]+)/;

export class Refusal extends Error {}
export class Withdrawn extends Refusal {}

/** @param {string} text */
export function tokenIn(text) {
  const token = (LINK.exec(text) ?? ENTRY_LINK.exec(text))?.[1];
  if (token) return token;
  if (/\/events\/\w+/.test(text)) throw new Refusal(say("whole-event"));
  if (/\/campaigns\/\w+/.test(text)) throw new Refusal(say("whole-campaign"));
  if (/\/rosters\/\w+/.test(text)) throw new Refusal(say("private-address"));
  throw new Refusal(say("no-link", { link: `${location.origin}/shared/…` }));
}

/** @param {string} token */
const isEntry = (token) => token.includes("/");

/** @param {string} token */
export const linkTo = (token) => (isEntry(token) ? `/${token}/` : `/shared/${token}/`);

/** @param {string} token */
export const opponentPath = (token) => `${location.pathname}against/${token}/`;

/**
 * @param {string} token
 * @returns {Promise<OpponentsList>}
 */
export async function fetchOpponent(token) {
  const asking = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(PATIENCE_MS) };
  try {
    const response = await fetch(opponentPath(token), asking);
    if (response.ok) return await response.json();
    if ([404, 410].includes(response.status)) {
      if (token.startsWith("campaigns/")) throw new Withdrawn(say("left-campaign"));
      if (isEntry(token)) throw new Withdrawn(say("unpublished"));
      throw new Withdrawn(say("not-shared", { site: location.host }));
    }
    throw new Refusal(say("could-not-open"));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(say("needs-connection"));
  }
}
