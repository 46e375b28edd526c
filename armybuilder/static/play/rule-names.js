// Finds the names of rules in a text.

const SHORTEST_NAME = 3;
// In a list, "Immune: Pierce" is one name, and the rule Pierce does not explain it.
const FIRST_HALF = /(?:^|[,→] )\p{Lu}\p{L}+: $/u;
const LONGEST_FIRST_HALF = 30;

/**
 * Texts write "Armour Bane (2)" for "Armour Bane (X)", "Rapid Fire 1" for "Rapid Fire X", and "Anti-Fly" for "Anti-".
 * @param {string} name
 */
export const stemOf = (name) =>
  name
    .replace(/\s*\(.*\)$/, "")
    .replace(/(\s+X\+?|-X?)$/, "")
    .trim()
    .toLowerCase();

/**
 * Makes a function that gives each place where a text has one of the stems as whole words. A name begins with a
 * capital, which tells the rule Heavy from a heavy blow.
 * @param {string[]} stems
 */
export function nameFinder(stems) {
  const longestFirst = stems.filter((stem) => stem.length >= SHORTEST_NAME).sort((a, b) => b.length - a.length);
  const any = longestFirst.map((stem) => stem.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|") || "(?!)";
  const pattern = new RegExp(`(?<![\\p{L}\\d])(?:${any})(?![\\p{L}\\d])`, "giu");
  /** @param {string} text */
  return (text) =>
    [...text.matchAll(pattern)]
      .filter(([found]) => !/^\p{Ll}/u.test(found))
      .filter(({ index }) => !FIRST_HALF.test(text.slice(Math.max(0, index - LONGEST_FIRST_HALF), index)))
      .map(({ 0: found, index }) => ({ stem: found.toLowerCase(), start: index, end: index + found.length }));
}
