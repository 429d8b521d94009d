// What the first frame needs to know of earlier visits.
import { peek } from "../page/store.js";

/** @param {import("../page/store.js").Store} store */
export const isReturning = (store) =>
  store.names().some((key) => /^(game:|room|last-room|progress|results|set-aside:\d+:game:)/.test(key));

/**
 * Whether an address shows the form. game/app/routes.py has the last word; tests/web holds the two together.
 * @type {(names: string[], store: import("../page/store.js").Store) => boolean}
 */
export function isHome(names, store) {
  if (names.some((name) => SCREEN_PARAMETERS.includes(name))) return false;
  const current = peek(store, `game:${store.get("home")}`);
  return names.some((name) => FORM_PARAMETERS.includes(name)) || !current || current.over === true;
}
