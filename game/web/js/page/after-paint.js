// Puts work off until the player has seen the frame that it would have delayed.
import { LONGEST_WAIT } from "../boot/first-paint.js";

/** @type {(() => void)[]} */
const waiting = [];
let timer = 0;

function catchUp() {
  clearTimeout(timer);
  while (waiting.length) waiting.shift()?.();
}

/** @type {(action: (...values: number[]) => void, ...values: number[]) => void} */
export function afterPaint(action, ...values) {
  if (waiting.push(() => action(...values)) > 1) return;
  if (document.hidden) return queueMicrotask(catchUp);
  timer = window.setTimeout(catchUp, LONGEST_WAIT);
  requestAnimationFrame(() => setTimeout(catchUp));
}

// A move may be waiting to be saved, so nothing is left over when the player acts again or leaves.
for (const kind of ["pointerdown", "keydown", "popstate", "visibilitychange", "pagehide"])
  addEventListener(kind, catchUp, true);
// A pointer's click is the end of the tap that drew the line. A screen reader's click is a new act.
window.addEventListener("click", ({ detail }) => detail || catchUp(), true);
