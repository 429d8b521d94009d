// Which shortcut a key press means, on any keyboard layout.

/**
 * A Latin layout is taken at its word, wherever its letters lie. Any other, and an input method, goes by the key's
 * place: such keyboards have the American letters printed on them too.
 * @param {{ key: string, code: string }} event
 */
export function shortcutOf({ key, code }) {
  const isForeign = /^(Process|Unidentified)$/.test(key) || (/^[^\0-\x7f]+$/.test(key) && !/\p{sc=Latin}/u.test(key));
  return isForeign && code.startsWith("Key") ? code.slice(3).toLowerCase() : key;
}
