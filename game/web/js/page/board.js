// The board's element. It shows the pencil, and keeps each stroke on screen until Python has answered.
// Its `data-pen` is the seat that may draw, and `data-editing` lets drawn lines be chosen too.
import { afterPaint } from "./after-paint.js";
import { byId, closest, root } from "./dom.js";
import { pencil } from "./pencil.js";

/** @typedef {import("./pencil.js").Point} Point */

const MARGIN = 0.28; // round the outer dots, in boxes, as game/view/layout.py has it
const UNANSWERED_MS = 1500;
const board = byId("board");
/** @type {Map<string, SVGElement>} */
let lines = new Map();
let [columns, rows] = [4, 4];
/** @type {SVGElement | undefined} */
let aimed;

/** Until Python takes these over, the placeholder has them. */
export const listeners = {
  /** @type {(line: string) => void} */
  draw() {},
  /** @type {(box: string) => void} */
  tapBox() {},
  /** @type {(line: string, key: string) => boolean} */
  key: () => false,
};

/** @param {string} name */
function draw(name) {
  const line = lines.get(name);
  if (!line || !board.dataset.pen) return;
  if (!root.hasAttribute("data-ready") || board.hasAttribute("data-editing")) return listeners.draw(name);
  line.dataset.by = board.dataset.pen;
  const hadTurn = root.hasAttribute("data-my-turn");
  root.removeAttribute("data-my-turn");
  const play = () => {
    root.toggleAttribute("data-my-turn", hadTurn);
    listeners.draw(name);
    const rubOut = () => line.hasAttribute("aria-disabled") || line.removeAttribute("data-by");
    if (!line.hasAttribute("aria-disabled")) setTimeout(rubOut, UNANSWERED_MS);
  };
  if (root.hasAttribute("data-seat"))
    play(); // online, another player is waiting for it
  else afterPaint(play);
}

const pen = pencil({
  state: (name) => (lines.has(name) ? (lines.get(name)?.dataset.by ? "drawn" : "free") : null),
  mode: () => (board.dataset.pen ? (board.hasAttribute("data-editing") ? "edit" : "draw") : null),
  draw,
  tapBox: (name) => listeners.tapBox(name),
  preview(name, from, to) {
    const line = lines.get(name ?? "");
    if (line !== aimed) aimed?.removeAttribute("data-aimed");
    if (line && line !== aimed) line.dataset.aimed = board.dataset.pen;
    aimed = line;
    const [start, end] =
      from && to && board.dataset.pen ? [from, to].map(([x, y]) => `${x * 100} ${(rows - y) * 100}`) : [];
    const [ring, stroke] = board.querySelectorAll(".pencil > path");
    if (!start && !ring?.hasAttribute("d")) return;
    for (const [path, d] of /** @type {const} */ ([
      [ring, `M${start}h.01`],
      [stroke, `M${start}L${end}`],
    ]))
      if (start) path?.setAttribute("d", d);
      else path?.removeAttribute("d");
  },
});

/** @type {(size: string, svg?: string) => void} */
export function layOutBoard(size, svg) {
  pen.reset();
  if (svg !== undefined) board.innerHTML = svg;
  lines = new Map(
    [...board.querySelectorAll("rect")].flatMap((each) => (each.dataset.line ? [[each.dataset.line, each]] : [])),
  );
  for (const line of board.querySelectorAll("[data-pending]")) line.removeAttribute("data-pending");
  [columns, rows] = /^[2-9]x[2-9]$/.test(size) ? size.split("x").map(Number) : [4, 4];
  board.style.cssText = `--columns:${columns};--rows:${rows}`;
  board.parentElement?.style.setProperty("--shape", String(Math.max(1, (columns + 2 * MARGIN) / (rows + 2 * MARGIN))));
}

/** @param {string} name */
export function focusLine(name) {
  for (const line of board.querySelectorAll('[tabindex="0"]')) line.setAttribute("tabindex", "-1");
  lines.get(name)?.setAttribute("tabindex", "0");
  lines.get(name)?.focus();
}

/** @type {(event: PointerEvent) => [Point, Point]} On the board, and in the window. */
function placeOf({ clientX, clientY }) {
  const sheet = board.querySelector(".sheet")?.getBoundingClientRect() ?? new DOMRect();
  const box = sheet.width / (columns + 2 * MARGIN) || 1;
  return [
    [(clientX - sheet.left) / box - MARGIN, (sheet.bottom - clientY) / box - MARGIN],
    [clientX, clientY],
  ];
}

/** @type {Set<number>} The pointers that are down on the board. A hand that rests elsewhere is none of them. */
const down = new Set();
board.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) down.clear();
  if (down.add(event.pointerId).size > 1)
    pen.leave(); // a second finger is a pinch
  else if (!event.button) pen.down(...placeOf(event), event.timeStamp);
  if (closest(event, ".grips")) board.setPointerCapture(event.pointerId); // a stroke may stray off the sheet
});
board.addEventListener("pointermove", (event) => pen.move(...placeOf(event), event.pointerType === "touch"));
board.addEventListener("pointerup", (event) => pen.up(...placeOf(event), event.timeStamp));
for (const kind of /** @type {const} */ (["pointercancel", "pointerleave"]))
  board.addEventListener(kind, ({ pointerId }) => {
    down.delete(pointerId);
    pen.leave();
  });
// Safari ignores touch-action inside an SVG.
board.addEventListener("touchstart", (event) => down.size < 2 && closest(event, ".grips") && event.preventDefault(), {
  passive: false,
});
// The mouse events that follow a touch would only delay the frame.
board.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
new MutationObserver(([{ oldValue }]) => oldValue && pen.reset()).observe(board, {
  attributeFilter: ["data-pen"],
  attributeOldValue: true,
});

board.addEventListener("keydown", (event) => {
  const line = closest(event, "[data-line]")?.dataset.line;
  if (line && !event.altKey && !event.ctrlKey && !event.metaKey && listeners.key(line, event.key))
    event.preventDefault();
});
board.addEventListener("click", (event) => {
  const line = closest(event, "[data-line]")?.dataset.line;
  if (line && !event.detail) listeners.key(line, "Enter"); // no pointer made it: a screen reader or voice control did
});
