// The second half of a double tap must not act on whatever the first half put under the finger.
// Two taps that both fall on the board are for game/app/board_view.py to judge.
import { closest } from "./dom.js";

const MILLISECONDS = 450;
const PIXELS = 24;
/** @type {MouseEvent | null} The last click on anything but a board. */
let last = null;
/** @type {string | undefined} */
let lastControl;
let isSecondHalf = false;

window.addEventListener(
  "pointerdown",
  (event) => {
    const isNear = !!last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < PIXELS;
    isSecondHalf =
      isNear && event.timeStamp - Number(last?.timeStamp) < MILLISECONDS && !!closest(event, ".board-root");
    if (isSecondHalf) event.stopPropagation();
    else last = null;
  },
  true,
);

window.addEventListener(
  "click",
  (event) => {
    if (!event.detail || !event.isTrusted) return; // a key, a screen reader or a script made it
    if (closest(event, ".board-root")) return void (isSecondHalf && event.stopPropagation());
    last = event;
    const control = closest(event, "[data-action], a, button, summary, label");
    const pressed =
      control?.dataset.action ?? (control?.matches("summary") ? "summary" : control?.textContent) ?? undefined;
    if (event.detail > 1 && pressed !== lastControl) {
      event.preventDefault();
      event.stopPropagation();
    } else lastControl = pressed;
  },
  true,
);
