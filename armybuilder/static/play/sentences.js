// What the scripts say. The sentences come from the page, in its language.

/** @type {Record<string, string>} */
const sentences = {};

/** @param {Record<string, string>} byName */
export const learnSentences = (byName) => Object.assign(sentences, byName);

/**
 * One of the page's sentences, with its blanks filled.
 * @param {string} name
 * @param {Record<string, string>} blanks
 */
export const say = (name, blanks = {}) => sentences[name].replace(/\{(\w+)\}/g, (_, blank) => blanks[blank]);
