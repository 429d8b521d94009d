// Which section of the page is on show, and where the focus goes when that changes.
import { byId, root } from "./dom.js";

const LOG_LENGTH = 30;
export let lastInput = "";

for (const kind of ["pointerdown", "keydown"])
  addEventListener(kind, () => root.toggleAttribute("data-keys", (lastInput = kind) === "keydown"), true);

export function focusScreen() {
  // Only a keyboard is put on a control. Anyone else is spared the focus ring.
  const controls = lastInput === "keydown" ? ["[data-first-focus]", '[data-line][tabindex="0"]'] : [];
  const section = byId(root.dataset.screen ?? "");
  const targets = [...controls, '[tabindex="-1"], :checked'].map(
    (selector) => /** @type {HTMLElement | null} */ (section.querySelector(selector)),
  );
  targets.find((target) => target?.getClientRects().length)?.focus({ preventScroll: true });
}

/** @param {() => void} change */
export function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused && (!focused.isConnected || focused.closest("[hidden]"))) focusScreen();
}

/** @param {string} id */
export function showSection(id) {
  root.dataset.screen = id;
  for (const section of document.querySelectorAll(".stage > section"))
    section.toggleAttribute("hidden", section.id !== id);
}

/** @param {string} sentence For a screen reader. */
export function say(sentence) {
  const log = byId("log");
  log.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  if (log.childElementCount > LOG_LENGTH) log.firstChild?.remove();
}
