// The saved game that was on show when the player left. It is shown again, as Python drew it, until Python has started.
import { layOutBoard } from "../page/board.js";
import { root } from "../page/dom.js";
import { applyUndoably } from "../page/edits.js";
import { attempt } from "../page/store.js";
import { store } from "../page/visit.js";

const KEY = "last-picture";
let undo = () => {};

/** @param {string | null | undefined} game A picture is good only while all of this is as it was. */
const stampOf = (game) => JSON.stringify([BUILD, root.lang, game, store.get(`game:${game}`)]);

/** @type {(game: string, picture: string) => void} */
export const keepPicture = (game, picture) => void store.set(KEY, `${stampOf(game)}\n${picture}`);

/** @type {(game: string | null) => { size: string, seat: number } | null} `seat` is the player's, if it is to move. */
export function showPicture(game) {
  const [stamp, picture] = store.get(KEY)?.split("\n") ?? [];
  if (stamp !== stampOf(game)) return null;
  return attempt(() => {
    const { size, seat, svg, edits } = JSON.parse(picture);
    layOutBoard(size, svg);
    undo = applyUndoably(edits);
    return { size, seat };
  }, null);
}

export function removePicture() {
  undo();
  undo = () => {};
}
