// What the scripts say. The sentences come from the page, in its language.

import { isEnglish, pluralOf, readable } from "./numbers.js";

/**
 * By name. One that has plurals has a text for each, by the name that `Intl.PluralRules` gives it.
 * @type {Record<string, Record<string, string>>}
 */
const sentences = {};

/**
 * Scores are stored under their names. These are the site's own, and have a sentence to show in their place.
 * @type {Map<string, string>}
 */
const OUR_SCORES = new Map([
  ["Score", "score"],
  ["Points left", "points-left"],
  ["Units left", "units-left"],
  ["Models left", "models-left"],
]);

/**
 * @param {string} name
 * @param {string} text
 * @param {number} [count] One that this form of the sentence is for.
 */
export function learnSentence(name, text, count) {
  sentences[name] = { ...sentences[name], other: text, ...(count === undefined ? {} : { [pluralOf(count)]: text }) };
}

/**
 * A sentence that is not yet in words. It can be stored, and shown later in another language.
 * @param {string} sentence
 * @param {Blanks} blanks
 * @returns {Phrase}
 */
export const phrase = (sentence, blanks = {}) => ({ sentence, blanks });

/** @param {string} name */
export function scoreCalled(name) {
  const ours = OUR_SCORES.get(name);
  return ours ? phrase(ours) : name;
}

/** @param {Track} track */
export const trackCalled = (track) => (track.sentence ? phrase(track.sentence) : track.name);

/**
 * @param {Blanks[string]} value
 * @returns {string}
 */
export function inWords(value) {
  if (typeof value === "number") return readable(value);
  return typeof value === "string" ? value : say(value.sentence, value.blanks);
}

/**
 * One of the page's sentences, with its blanks filled. `count` picks among its plurals.
 * @param {string} name
 * @param {Blanks} blanks
 */
export function say(name, blanks = {}) {
  const forms = sentences[name];
  const text = (typeof blanks.count === "number" && forms[pluralOf(blanks.count)]) || forms.other;
  return text.replace(/\{(\w+)\}/g, (_, blank) => inWords(blanks[blank] ?? ""));
}

/**
 * What a stored step did. Release 2 kept that in English, and a later one may drop a sentence.
 * @param {Said} said
 */
export function stepInWords(said) {
  const canBeSaid = typeof said === "string" ? isEnglish() : said.sentence in sentences;
  return canBeSaid ? inWords(said) : say("a-move");
}
