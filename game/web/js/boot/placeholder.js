// Until Python is ready, a board stands in for any screen but home, and holds on to one first tap.
import { layOutBoard } from "../page/board.js";
import { byId, closest, root } from "../page/dom.js";
import { download } from "./downloads.js";
import { usualSize } from "../page/form.js";
import { removePicture, showPicture } from "./last-picture.js";
import { _ } from "../i18n/messages.js";
import { showSection } from "../page/screens.js";

export const early = { tap: "", size: "", lines: 0 };
const board = byId("board");
let seat = 0; // that may tap, from 1
let latest = 0;

/** @type {(svg: string, mayTap: boolean) => void} */
function showBoard(svg, mayTap) {
  layOutBoard(board, early.size, svg);
  seat = Number(mayTap);
  if (!root.hasAttribute("data-poster"))
    byId("status").textContent = mayTap ? _("Tap a line to begin") : _("Getting ready");
}

/** @param {boolean} mayTap */
async function fetchBoard(mayTap) {
  const call = latest;
  const bytes = await download(`board-${early.size}.svg`);
  if (call !== latest) return;
  showBoard(new TextDecoder().decode(bytes), mayTap);
  if (root.lang !== "en") board.firstElementChild?.removeAttribute("data-size"); // so Python lays out a translated one
}

/** @param {Record<string, string | undefined>} settings */
export function showPlaceholder({
  mode,
  size,
  players = "2",
  columns,
  rows,
  first = "1",
  seat1 = "human",
  moves,
  setup,
  game,
}) {
  early.size = (size === "custom" ? `${columns}x${rows}` : (size ?? usualSize(players))) ?? "";
  Object.assign(early, { tap: "", lines: 0 });
  const isEmpty = (mode === "single" || mode === "local") && !(moves || setup || game);
  const svg = (isEmpty && document.getElementById(`board-${early.size}`)?.textContent) || "";
  const mayTap = first === "1" && (mode === "single" || seat1 === "human");
  latest++;
  showBoard(svg, !!svg && mayTap);
  if (isEmpty && `board-${early.size}.svg` in FILES) fetchBoard(mayTap).catch(() => {}); // Python draws it soon enough
  byId("game").dataset.players = usualSize(players) ? players : "2";
  root.dataset.placeholder = isEmpty ? "board" : "blank";
  showSection("game");
}

/** @param {string | null} game Says whether there was a picture of it. */
export function showSavedGame(game) {
  const picture = showPicture(game);
  if (!picture) return false;
  Object.assign(early, { tap: "", size: picture.size, lines: board.querySelectorAll("[data-by]").length });
  seat = picture.seat;
  root.dataset.placeholder = "board";
  showSection("game");
  return true;
}

/** @param {Event} event */
function onTap(event) {
  const line = closest(event, "[data-line]:not([data-by])");
  if (!seat || !line || root.hasAttribute("data-poster") || (event instanceof KeyboardEvent && event.key !== "Enter"))
    return;
  early.tap = line.dataset.line ?? "";
  Object.assign(line.dataset, { pending: "", aimed: String(seat) });
  seat = 0;
  byId("status").textContent = _("Nearly ready");
}

for (const kind of ["click", "keydown"]) board.addEventListener(kind, onTap);

export function removePlaceholder() {
  seat = 0;
  latest++;
  removePicture();
}
