// The tab's address, as named values. Which screen they open is for game/app/routes.py to say.
import { parametersOf } from "./links.js";
import { isHome } from "../boot/returning.js";
import { attempt } from "./store.js";
import { embedded, parameters, store, writtenIn } from "./visit.js";

/** @typedef {Record<string, string>} Address A parameter of the fragment is named with its "#". */

const OF_THE_VISIT = ["theme", "lang", "accent", "background", "header"]; // these follow the player from screen to screen
const OF_THE_TAB = { played: "", tried: "", day: "" }; // a link copied from the address bar must not give a puzzle away

/** @type {{ address: Address | null, moved(address: Address): void }} An embed's real address is its snippet's. */
export const frame = { address: null, moved() {} };

// Without a language's own page, so that a link opens in each reader's language.
export const siteAddress = () =>
  writtenIn === "en" ? location.href.replace(/[?#].*/, "") : new URL(".", location.href).href;

/** @type {(url: import("./links.js").Url) => Address} */
export const addressOf = (url) =>
  Object.fromEntries(Object.entries(parametersOf(url)).filter(([name]) => !OF_THE_VISIT.includes(name)));

export const currentAddress = () =>
  /** @type {Address} */ (frame.address ?? history.state?.address ?? addressOf(location));

/** @param {Address} address */
export function linkTo(address) {
  const [query, fragment] = [false, true].map((isFragment) => {
    const pairs = Object.entries(address).filter(([name, value]) => value && name.startsWith("#") === isFragment);
    return String(new URLSearchParams(pairs.map(([name, value]) => [name.replace("#", ""), value]))).replaceAll(
      "%2C",
      ",",
    );
  });
  return siteAddress() + (query && `?${query}`) + (fragment && `#${fragment}`);
}

/**
 * An embed keeps its snippet's address, and adds nothing to its host's history. A sandbox may forbid any change.
 * @param {"pushState" | "replaceState"} method
 * @param {Address} address
 */
function write(method, address) {
  const kept = Object.fromEntries(Object.entries(parameters).filter(([name]) => OF_THE_VISIT.includes(name)));
  if (embedded) frame.moved((frame.address = address));
  else
    attempt(
      () =>
        history[method](
          address.played || address.tried ? { address } : null,
          "",
          linkTo({ ...address, ...OF_THE_TAB, ...kept }),
        ),
      undefined,
    );
}

/** @type {(names: string[], address: Address) => boolean} */
const hasAny = (names, address) => names.some((name) => name in address);

/** @param {Address} address */
export const replaceAddress = (address) => write("replaceState", address);

/** @param {Address} address */
export function pushAddress(address) {
  // Back must find the form again, and by then the plain address would resume a game.
  if (!hasAny([...SCREEN_PARAMETERS, ...FORM_PARAMETERS], currentAddress())) replaceAddress({ new: "1" });
  write("pushState", address);
  scrollTo(0, 0);
}

export const isAtHome = () => isHome(Object.keys(currentAddress()), store);

/** @param {Address} address Only a guess, for a picture. Python has the last word. */
export const savedGameAt = (address) =>
  hasAny(SCREEN_PARAMETERS, address) ? (address.view ? null : (address.game ?? null)) : store.get("home");
