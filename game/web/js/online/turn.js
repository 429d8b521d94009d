// Marks the player's turn on the tab's icon and the installed app's, and sends a notification if they asked for one.
const TAG = "turn";
const AFTER_THE_BOARD_MS = 100;
const DOT = '<circle cx="72%" cy="28%" r="28%" fill="#d55e00"/></svg>';
const icon = /** @type {HTMLLinkElement} */ (document.querySelector('link[rel="icon"]'));
const plain = icon.href;
/** @type {Notification | undefined} */
let shown;

// A frame cannot ask, and Safari on a phone has notifications only once the page is installed.
export const mayNotify = () => "Notification" in window && parent === window;

export const askToNotify = async () => ((await Notification.requestPermission()) === "granted" ? "true" : "");

/** @param {string} text Android shows one only through the service worker. */
async function notify(text) {
  const options = { tag: TAG, data: location.href };
  const worker = await navigator.serviceWorker?.getRegistration();
  if (worker?.active) return worker.showNotification(text, options);
  shown = Object.assign(new Notification(text, options), { onclick: () => focus() });
}

async function withdraw() {
  shown?.close();
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const each of (await worker?.getNotifications({ tag: TAG })) ?? []) each.close();
}

/** @param {boolean} isMine @param {string} text Each of these may be missing or forbidden, and the others go on. */
function mark(isMine, text) {
  icon.href = isMine ? plain.replace(/%3C\/svg%3E$/, encodeURIComponent(DOT)) : plain;
  (isMine ? navigator.setAppBadge?.() : navigator.clearAppBadge?.())?.catch(() => {});
  if (window.Notification?.permission === "granted") (text ? notify(text) : withdraw()).catch(() => {});
}

let timer = 0;

/** @param {boolean} isMine @param {string} text A new icon keeps the browser busy, so a board in sight comes first. */
export function markTurn(isMine, text) {
  clearTimeout(timer);
  if (document.hidden) mark(isMine, text);
  else timer = window.setTimeout(mark, AFTER_THE_BOARD_MS, isMine, text);
}
