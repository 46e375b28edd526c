// The builder's requests to the site.

import { edit, partsOnPage } from "./regions.js";

/** The site answered, but the roster was out of reach. */
export class NotNow extends Error {
  /** @param {OutOfReach} answer */
  constructor(answer) {
    super(answer.detail);
    this.answer = answer;
  }
}

/**
 * Signing in on another tab changes the token.
 * @param {Fields} fields
 */
const signed = (fields) =>
  new URLSearchParams({ ...fields, csrfmiddlewaretoken: document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? "" });

/**
 * Resolves to the answer, and whether the site did what was asked. With no fields, it only looks.
 * @param {string} path
 * @param {Fields | null} fields
 * @param {boolean} keepalive
 * @returns {Promise<[Answer, boolean]>}
 */
export async function ask(path, fields, keepalive) {
  const has = { "X-Setting": edit.dataset.setting, "X-Drawn": partsOnPage().join(" ") };
  /** @type {RequestInit} */
  const options = { headers: { Accept: "application/json", ...has }, cache: "no-store" };
  if (fields) Object.assign(options, { method: "POST", keepalive, body: signed(fields) });
  const response = await fetch(path + location.search, { ...options, signal: AbortSignal.timeout(15000) });
  const answer = await response.json();
  // With no page in the answer, the roster was out of reach. What waits is kept, for when that is mended.
  if (!answer.regions) throw new NotNow(answer);
  return [answer, response.ok];
}

/** @param {string} path */
export const askToRestore = (path) => fetch(path, { method: "POST", body: signed({}), redirect: "manual" });
