// Comes with the bundle of tournaments, so that no other page need carry their styles.
import { closest } from "./dom.js";

document.body.append(Object.assign(document.createElement("style"), { textContent: STYLES }));
addEventListener("click", (event) => closest(event, "[data-print-sheet]") && print());

// Nobody touches the projector's computer during a lesson, and if it slept, every game would pause.
const CHECK_MS = 10_000;
/** @type {WakeLockSentinel | undefined} */
let lock;
setInterval(async () => {
  const isNeeded = location.hash.startsWith("#room=T-") && !document.querySelector(".podium");
  if (!isNeeded) await lock?.release();
  else if (!lock || lock.released) lock = await navigator.wakeLock?.request().catch(() => undefined);
}, CHECK_MS);
