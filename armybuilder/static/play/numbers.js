// Numbers as the page's language writes them, and as a player types them.

const FIRST_GROUPED = 10_000;

/** @param {string} language */
const rulesOf = (language) => ({
  language,
  plurals: new Intl.PluralRules(language),
  grouped: new Intl.NumberFormat(language, { numberingSystem: "latn" }),
  plain: new Intl.NumberFormat(language, { numberingSystem: "latn", useGrouping: false }),
});

let rules = rulesOf("en");

/** @param {string} language */
export function useLanguage(language) {
  rules = rulesOf(language);
}

export const isEnglish = () => rules.language === "en";

/** @param {number} count */
export const pluralOf = (count) => rules.plurals.select(count);

/**
 * For a field. Adding 0 takes the sign off a negative zero.
 * @param {number} amount
 */
export const typeable = (amount) => rules.plain.format(amount + 0);

/** @param {number} amount */
export const readable = (amount) =>
  Math.abs(amount) < FIRST_GROUPED ? typeable(amount) : rules.grouped.format(amount);

/**
 * A keypad may offer a comma or a point, whatever the page's language. Nothing in a game has three decimals, so either
 * sign before three digits marks thousands. What is no number is NaN.
 * @param {string} typed
 */
export function numberIn(typed) {
  const text = typed.replace(/\s/g, "").replace("−", "-");
  const inGroups = /^([+-]?[1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/.exec(text);
  const plain = inGroups ? `${inGroups[1].replaceAll(inGroups[2], "")}.${inGroups[3] ?? ""}` : text.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : Number.NaN;
}
