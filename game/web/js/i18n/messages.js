// The scripts' side of the message catalogue; see game/i18n/messages.py.

/** @type {{ gettext(message: string): string } | undefined} */
let translations;

/** @param {typeof translations} language English, if none is given. */
export function install(language) {
  translations = language;
}

/**
 * @param {string} message
 * @param {Record<string, string | number>} values
 */
export const _ = (message, values = {}) =>
  (translations?.gettext(message) ?? message).replace(/\{(\w+)\}/g, (placeholder, name) =>
    String(values[name] ?? placeholder),
  );
