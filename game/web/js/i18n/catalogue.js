// One language's messages, plurals, numbers, dates and lists. Python calls it too: see game/i18n/messages.py.

/** @typedef {Record<string, string | string[]>} Messages A message with a count has one form for each plural. */
/**
 * @typedef {object} LanguageData
 * @property {string} tag
 * @property {string[]} plurals
 * @property {string} direction
 * @property {Messages} messages
 * @property {Messages} [wording] The markup's sentences that hold a name of the site's owner.
 * @property {Messages} [english] The same, as this site has them in English.
 */

/** @param {LanguageData} data */
export function catalogue({ tag, plurals, messages }) {
  const locale = `${tag}-u-nu-latn`; // the digits of the board's coordinates
  const rules = new Intl.PluralRules(tag);
  /** @param {string} message */
  const forms = (message) => (Object.hasOwn(messages, message) ? [messages[message]].flat() : null);
  return {
    /** @param {string} message */
    gettext: (message) => forms(message)?.[0] ?? message,
    /** @type {(singular: string, plural: string, count: number) => string} A category that the catalogue lacks takes its last form. */
    ngettext: (singular, plural, count) =>
      forms(singular)?.at(plurals.indexOf(rules.select(count))) ?? (count === 1 ? singular : plural),
    /** @type {(value: number, decimals: number) => string} */
    number: (value, decimals) =>
      value.toLocaleString(locale, {
        minimumFractionDigits: decimals,
        maximumFractionDigits: decimals,
        useGrouping: Math.abs(value) >= 10_000,
      }),
    /** @param {number} seconds */
    date: (seconds) => new Date(seconds * 1000).toLocaleDateString(locale, { dateStyle: "medium" }),
    /** @param {string[]} items */
    list: (...items) => new Intl.ListFormat(tag).format(items),
  };
}
