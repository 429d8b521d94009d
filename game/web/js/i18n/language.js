// Which language the page is in: it chooses one, fetches it, and changes to another without loading again.
import { root } from "../page/dom.js";
import { download, urlOf } from "../boot/downloads.js";
import { install } from "./messages.js";
import { importBytes } from "../boot/python.js";
import { embedded, parameters, preferences, writtenIn } from "../page/visit.js";

/** @typedef {typeof import("./translation.js") & { data: import("./catalogue.js").LanguageData, rest: [string, number] }} Translation */

const TIMEOUT_MS = 4000; // then English stands in, until the language has come
/** @type {import("./translation.js").Sources} */
const sources = new WeakMap();
/** @type {Map<string, Translation>} */
const fetched = new Map();
/** @type {Translation | null} Null is English. */
let shown = null;
let isAsWritten = true;

/** @param {unknown[]} tags In order of preference. */
function nearest(tags) {
  const wanted = tags.map((tag) => String(tag).toLowerCase().split(/[-_.]/)[0]);
  /** @param {(names: string[], language: string) => boolean} fits */
  const first = (fits) =>
    wanted.map((language) => Object.keys(LANGUAGES).find((tag) => fits(LANGUAGES[tag], language))).find(Boolean);
  return (
    first((names, language) => names[0] === language) ?? first((names, language) => names.includes(language)) ?? "en"
  );
}

const usual = nearest([preferences.get("language") ?? "", ...navigator.languages]);
// An embed's address is its host's to write, so there the reader's own choice has to win.
const asked = (embedded && preferences.get("language")) || parameters.lang || (writtenIn !== "en" && writtenIn);
let wanted = asked ? nearest([asked]) : usual;
if (writtenIn !== "en" && wanted !== writtenIn) location.replace(`./${location.search}${location.hash}`);
if (asked && wanted !== usual) parameters.lang ??= wanted; // it follows the player from screen to screen

export const needsTranslating = wanted !== writtenIn;
export const shownLanguage = () => shown?.data ?? null;
export const translations = () => shown?.catalogue(shown.data);

/** @type {(tag: string, isWhole?: boolean) => Promise<Translation | null>} */
async function fetchLanguage(tag, isWhole) {
  if (tag === "en") return null;
  /** @type {Translation} */
  const translation = fetched.get(tag) ?? (await download(`${tag}.js`).then(importBytes));
  fetched.set(tag, translation);
  const [name, length] = translation.rest;
  FILES[`${tag}.json`] = [new URL(name, urlOf(`${tag}.js`)).href, length];
  if (isWhole)
    Object.assign(translation.data.messages, JSON.parse(new TextDecoder().decode(await download(`${tag}.json`))));
  return translation;
}

/** @param {Translation | null} translation */
function show(translation) {
  const before = isAsWritten ? (writtenIn === "en" ? null : translation) : shown;
  isAsWritten = false;
  if (translation || before) {
    (translation ?? before)?.translatePage(before?.data, translation?.data, sources);
    Object.assign(root, { lang: translation?.data.tag ?? "en", dir: translation?.data.direction ?? "ltr" });
  }
  shown = translation;
  install(translations());
  dispatchEvent(new Event("translated"));
}

const first = fetchLanguage(wanted);
/** The page's own messages have come, or will not come soon. */
export const languageSettled = Promise.race([
  first.catch(() => {}),
  new Promise((done) => setTimeout(done, TIMEOUT_MS)),
]);

export const languageFailure = first.then(
  () => "",
  (error) => String(error.message),
);

// Once the whole page is there: at once if the language has come, or else when it does.
export function showFirstLanguage() {
  const translation = fetched.get(wanted);
  if (!translation)
    first.then(
      (late) => late?.data.tag === wanted && showFirstLanguage(),
      () => {},
    );
  else if (translation !== shown) show(translation);
}

/** For Python. If even the page's messages did not come, English will do. */
export const fetchWholeLanguage = () =>
  first.then(
    () => fetchLanguage(wanted, true),
    () => null,
  );

/** @param {string} tag The player's choice. Nothing changes if it cannot be fetched. */
export async function changeLanguage(tag) {
  wanted = tag;
  const translation = await fetchLanguage(tag, true).catch((error) => {
    wanted = shown?.data.tag ?? "en";
    throw error;
  });
  if (wanted !== tag) return;
  preferences.set("language", tag);
  delete parameters.lang; // the choice is stored now
  show(translation);
}
