// Reads an address's parameters, as its author meant them: chat and mail programs escape, wrap and punctuate links.
// Import does the same in formats/mending.py. One table of cases tests both.

/** @typedef {{ search: string, hash: string }} Url */

const OF_THE_FRAGMENT = ["room", "seat"];
// None of these ever holds a space, or a sentence's punctuation. Any other parameter is left as it is.
const PUBLIC = [...SCREEN_PARAMETERS, ...FORM_PARAMETERS, ...OF_THE_FRAGMENT, "embed", "theme", "lang"];

/** @param {string} name */
const isOther = (name) => /^#?\w+$/.test(name) && !PUBLIC.includes(name.replace("#", "").toLowerCase());

/** @param {string} text */
function unescaped(text) {
  for (let times = 0; times < 3; times++)
    text = new URLSearchParams(`_=${text.replace(/[&+]/g, encodeURIComponent)}`).get("_") ?? "";
  // A mail's source writes "=" as "=3D", and ends a wrapped line with "=". A room's code may really begin with 3D.
  if (/^\W*(?!room=3D\w{3}-?\w{5}(?![A-Z0-9]))\w+=3D/.test(text.replace(/[\s\p{Cf}]/gu, "")))
    text = text.replace(/=\r?\n/g, "").replaceAll("=3D", "=");
  return text
    .replace(/(clock=[\d.]+) +(?=\d+(?![\d.+]))/gi, "$1+") // in a clock, a space is a plus
    .replace(/\n>+|[\s\p{Cf}]/gu, "") // wrapped lines, and the marks that let them wrap
    .replace(/(clock=[\d.]+\+)|\+/gi, "$1") // elsewhere, a plus is a space
    .replace(/\\u0026|&(amp;|#0*38;|#x26;)+/gi, "&")
    .replaceAll("\\", "");
}

/** @type {(url: Url) => string[][]} */
function publicParameters({ search, hash }) {
  // Another's parameter, such as a tracker's, may hold a whole link of its own.
  const ours = (search + hash)
    .split(/(?=[?#&])/)
    .filter((pair) => !(pair.includes("=") && isOther(pair.slice(1).split("=")[0])));
  return unescaped(ours.join(""))
    .split(/[?#&]/)
    .flatMap((pair) => {
      const [, name = "", value] = /^(\w+)=(.[^<>"|\]]*)/.exec(pair) ?? []; // up to any markup round the link
      const meant = name === "seat" ? /^[\w-]+/ : /^.*[\p{L}\p{N}]/u; // a seat's key may end in a dash
      return PUBLIC.includes(name.toLowerCase()) ? [[name.toLowerCase(), meant.exec(value)?.[0] ?? value]] : [];
    });
}

/**
 * @param {Url} url
 * @returns {Record<string, string>} A parameter of the fragment is named with its "#". Empty ones count as absent.
 */
export function parametersOf(url) {
  if (!url.search && !url.hash) return {}; // the patterns above are slow to compile
  const fragment = [...new URLSearchParams(url.hash.slice(1))].map(([name, value]) => [`#${name}`, value]);
  const asWritten = [...new URLSearchParams(url.search), ...fragment].filter(([, value]) => value);
  if (url.hash.startsWith("#start=")) return Object.fromEntries(asWritten); // the form's own, with names in it
  const others = asWritten.filter(([name]) => isOther(name));
  const mended = publicParameters(url).map(([name, value]) => [
    OF_THE_FRAGMENT.includes(name) ? `#${name}` : name,
    value,
  ]);
  return Object.fromEntries([...others, ...mended]);
}

/** @param {Url} url An ellipsis may end the sentence, or stand for the rest of the link. A room's code checks itself. */
export const mayBeCutShort = (url) => !url.hash && /(…|\.\.\.)\W*$/.test(unescaped(url.search).slice(-9));

/** @param {string} text A room's code, or an invitation, which a mail filter may have wrapped in a link of its own. */
export function invitationIn(text) {
  const found = Object.entries(parametersOf({ search: "", hash: `#${/room(=|%(25)*3D).*/is.exec(text)?.[0] ?? ""}` }));
  return { "#room": text, ...Object.fromEntries(found.filter(([name]) => OF_THE_FRAGMENT.includes(name.slice(1)))) };
}
