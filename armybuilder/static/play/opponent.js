// The opponent's shared list. Only the token is taken from a link, and only this site is ever asked for it.

const PATIENCE_MS = 20_000;
const LINK = /\/shared\/([\w-]{8,32})(?![\w-])/;

export class Refusal extends Error {}
export class Withdrawn extends Refusal {}

export function tokenIn(text) {
  const token = LINK.exec(text)?.[1];
  if (token) return token;
  if (/\/rosters\/\w+/.test(text)) {
    throw new Refusal("That is a roster’s private address. Its owner gets a link for you by tapping Share.");
  }
  throw new Refusal(`That is not a link to a shared roster. One looks like ${location.origin}/shared/…`);
}

export const opponentPath = (token) => `${location.pathname}against/${token}/`;

export async function fetchOpponent(token) {
  const asking = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(PATIENCE_MS) };
  try {
    const response = await fetch(opponentPath(token), asking);
    if (response.ok) return await response.json();
    if ([404, 410].includes(response.status)) {
      throw new Withdrawn(`${location.host} shares no such roster: the link was withdrawn, or is another site’s.`);
    }
    throw new Refusal("The site could not open that list just now. Try again.");
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("Opening that list needs a connection.");
  }
}
