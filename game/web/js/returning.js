// What the first frame needs to know of earlier visits.
import { attempt } from "./store.js";

/** @param {import("./store.js").Store} store */
export const isReturning = (store) => store.names().some((key) => /^(game:|room|last-room|progress|results|set-aside:\d+:game:)/.test(key));

/** @param {import("./store.js").Store} store Whether the plain address has a game to resume. Python has the last word. */
export const hasGameToResume = (store) =>
  attempt(() => {
    const { size, moves, setup = [], resigned } = JSON.parse(store.get(`game:${store.get("home")}`) ?? "").record;
    const [columns, rows] = size.split("x").map(Number);
    return !resigned && moves.length + setup.length < 2 * columns * rows + columns + rows;
  }, false);
