// The one place where failures are shown.
import { byId, inputById, root } from "./dom.js";

const CLICK_MS = 100; // a finger's click comes a little after it lifts

/** @type {(() => void) | null} */
let onRetry = null;
/** @type {string | null} */
let shown = null;
/** The banner takes room, and must move nothing from under it. */
let isPressing = false;

addEventListener("pointerdown", () => (isPressing = true), true);
for (const kind of ["pointerup", "pointercancel", "click"])
  addEventListener(kind, () => setTimeout(catchUp, kind === "pointerup" ? CLICK_MS : 0), true);

function catchUp() {
  isPressing = false;
  showOrHide();
}

function showOrHide() {
  if (isPressing) return;
  byId("banner").hidden = shown === null;
  if (byId("alert").textContent !== (shown ?? "")) byId("alert").textContent = shown;
}

/** @type {(message: string, retry?: (() => void) | null, dismissible?: boolean) => void} */
export function showAlert(message, retry = null, dismissible = true) {
  [shown, onRetry] = [message, retry];
  if (retry) root.removeAttribute("data-loading");
  byId("retry").hidden = !retry;
  byId("dismiss").hidden = !dismissible || !!retry;
  byId("elsewhere").hidden = true;
  showOrHide();
}

/** @param {string} [message] Without one, whatever is shown. */
export function withdraw(message) {
  if ((message ?? shown) !== shown) return;
  shown = null;
  showOrHide();
}

/** Under the alert that is shown, for a frame that cannot open a link. */
export function offerFullPage(address = String(byId("full-page").getAttribute("href"))) {
  byId("elsewhere").hidden = false;
  inputById("full-address").value = address;
}

/** @param {string} message */
export function fail(message) {
  showAlert(message, () => location.reload());
  if (origin === "null" && parent !== window) offerFullPage();
}

byId("dismiss").onclick = () => withdraw();
byId("retry").onclick = () => {
  withdraw();
  onRetry?.();
};
