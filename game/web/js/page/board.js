// A board's root element: passes its pointers and keys to game/app/board_view.py.
import { closest } from "./dom.js";
import { applyPrepared } from "./edits.js";
import { afterPaint } from "./after-paint.js";

/** @type {(board: HTMLElement, size: string, svg?: string) => void} */
export function layOutBoard(board, size, svg) {
  if (svg !== undefined) board.innerHTML = svg;
  for (const line of board.querySelectorAll("[data-pending]"))
    for (const name of ["data-pending", "data-aimed"]) line.removeAttribute(name);
  const [columns, rows] = /^[2-9]x[2-9]$/.test(size) ? size.split("x") : [4, 4];
  board.style.cssText = `--columns:${columns};--rows:${rows}`;
  board.parentElement?.style.setProperty(
    "--shape",
    String(Math.max(1, (Number(columns) + 0.56) / (Number(rows) + 0.56))),
  );
}

/** @type {(board: HTMLElement, name: string) => void} */
export function focusLine(board, name) {
  for (const line of board.querySelectorAll('[tabindex="0"]')) line.setAttribute("tabindex", "-1");
  const line = /** @type {SVGElement} */ (board.querySelector(`[data-line="${name}"]`));
  line.setAttribute("tabindex", "0");
  line.focus();
}

/**
 * @param {HTMLElement} board
 * @param {(kind: string, x: number, y: number, isFinger: boolean, isMain: boolean, seconds: number) => void} onPointer
 * @param {(line: string, key: string) => boolean} onKey
 */
export function listenToBoard(board, onPointer, onKey) {
  let untold = 0; // pointer events that wait for the frame, and must keep their order
  for (const kind of /** @type {const} */ (["down", "move", "up", "cancel", "leave"]))
    board.addEventListener(`pointer${kind}`, ({ clientX, clientY, pointerType, isPrimary, button, timeStamp }) => {
      const tell = () =>
        onPointer(kind, clientX, clientY, pointerType === "touch", isPrimary && button === 0, timeStamp / 1000);
      // When the finger lifts, the page shows the prepared move before Python hears of it.
      if (!(kind === "up" && applyPrepared()) && !untold) return tell();
      untold++;
      afterPaint(() => {
        untold--;
        tell();
      });
    });
  // The mouse events that follow a touch would only delay the frame.
  board.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  board.addEventListener("keydown", (event) => {
    const line = closest(event, "[data-line]")?.dataset.line;
    if (line && !event.altKey && !event.ctrlKey && !event.metaKey && onKey(line, event.key)) event.preventDefault();
  });
  board.addEventListener("click", (event) => {
    const line = closest(event, "[data-line]")?.dataset.line;
    if (line && !event.detail) onKey(line, "Enter"); // no pointer made it: a screen reader or voice control did
  });
}
