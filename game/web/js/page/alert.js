// The one place where failures are shown.
import { byId, inputById, root } from "./dom.js";

/** @type {(() => void) | null} */
let onRetry = null;
/** @type {string | null} */
let shown = null;

/** @type {(message: string, retry?: (() => void) | null, dismissible?: boolean) => void} */
export function showAlert(message, retry = null, dismissible = true) {
  [shown, onRetry] = [message, retry];
  if (retry) root.removeAttribute("data-loading");
  byId("banner").hidden = false;
  byId("retry").hidden = !retry;
  byId("dismiss").hidden = !dismissible || !!retry;
  byId("elsewhere").hidden = true;
  byId("alert").textContent = message;
}

/** @param {string} [message] Without one, whatever is shown. */
export function withdraw(message) {
  if ((message ?? shown) !== shown) return;
  shown = null;
  byId("banner").hidden = true;
  byId("alert").textContent = "";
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
