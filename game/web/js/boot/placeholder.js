// What shows until Python is ready. A game's board stands in for it, and holds on to one first line.
import { layOutBoard, listeners } from "../page/board.js";
import { byId, root } from "../page/dom.js";
import { download } from "./downloads.js";
import { seatName, usualSize } from "../page/form.js";
import { removePicture, showPicture } from "./last-picture.js";
import { _ } from "../i18n/messages.js";
import { showSection } from "../page/screens.js";

export const early = { tap: "", size: "", lines: 0 };
const board = byId("board");
const INKS = ["blue", "orange", "green", "purple"];
let latest = 0;

/** @param {number} seat From 1, or 0 for nobody. */
const allow = (seat) => (seat ? (board.dataset.pen = String(seat)) : delete board.dataset.pen);

/** @type {(svg: string, mayTap: boolean) => void} */
function showBoard(svg, mayTap) {
  layOutBoard(early.size, svg);
  allow(Number(mayTap));
  if (!root.hasAttribute("data-poster"))
    byId("status").textContent = mayTap ? _("Join two dots to begin") : _("Getting ready");
}

/** @param {boolean} mayTap */
async function fetchBoard(mayTap) {
  const call = latest;
  const bytes = await download(`board-${early.size}.svg`);
  if (call !== latest) return;
  showBoard(new TextDecoder().decode(bytes), mayTap);
  if (root.lang !== "en") board.firstElementChild?.removeAttribute("data-size"); // so Python lays out a translated one
}

/** @param {Record<string, string>} form The players, as Python will show them. */
export function showSeats(form) {
  const isLocal = form.mode === "local";
  const own = form.colour || "1";
  for (const [at, card] of [...byId("seats").children].entries()) {
    const seat = String(at + 1);
    const name = seatName(form, seat);
    const animal = Number(isLocal ? Number(form[`seat${seat}`]) || form[`animal${seat}`] : at ? form.bot : form.animal);
    const [initial, face, label] = card.children;
    initial.textContent = isLocal ? [...name][0].toUpperCase() : "★";
    face.innerHTML = animal ? `<svg aria-hidden="true"><use href="#face-${animal}"/></svg>` : "";
    label.textContent = name;
    const colour = isLocal ? form[`colour${seat}`] : !at ? own : seat === own ? "1" : seat;
    byId("game").parentElement?.style.setProperty(`--seat${seat}`, `var(--${INKS[Number(colour) - 1]})`);
  }
}

/** @param {Record<string, string | undefined>} settings An embed's poster needs the board, whatever it will show. */
export function showPlaceholder(settings, isPoster = false) {
  const { mode, size, players = "2", columns, rows, first = "1", seat1 = "human", boxes = "0" } = settings;
  early.size = (size === "custom" ? `${columns}x${rows}` : (size ?? usualSize(players))) ?? "";
  Object.assign(early, { tap: "", lines: 0 });
  const hasLines = ["moves", "setup", "game", "variant"].some((name) => settings[name]) || Number(boxes);
  const isEmpty = (mode === "single" || mode === "local") && !hasLines && !settings.view;
  const svg = (isEmpty && document.getElementById(`board-${early.size}`)?.textContent) || "";
  const mayTap = first === "1" && (mode === "single" || seat1 === "human");
  latest++;
  showBoard(svg, !!svg && mayTap);
  if (isEmpty && `board-${early.size}.svg` in FILES) fetchBoard(mayTap).catch(() => {}); // Python draws it soon enough
  byId("game").dataset.players = usualSize(players) ? players : "2";
  root.dataset.placeholder = isEmpty ? "board" : "blank";
  showSection(isEmpty || isPoster ? "game" : "waiting");
}

/** @param {string | null} game Says whether there was a picture of it. */
export function showSavedGame(game) {
  const picture = showPicture(game);
  if (!picture) return false;
  Object.assign(early, { tap: "", size: picture.size, lines: board.querySelectorAll("[data-by]").length });
  allow(picture.seat);
  root.dataset.placeholder = "board";
  showSection("game");
  return true;
}

listeners.draw = (name) => {
  const line = board.querySelector(`[data-line="${name}"]:not([data-by])`);
  if (!line || !board.dataset.pen) return;
  early.tap = name;
  line.setAttribute("data-pending", board.dataset.pen);
  allow(0);
  byId("status").textContent = _("Nearly ready");
};
listeners.key = (name, key) => key === "Enter" && (listeners.draw(name), true);

export function removePlaceholder() {
  allow(0);
  latest++;
  removePicture();
}
