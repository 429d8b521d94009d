// The builder's preview. Only the game knows its rules, so a position is checked by opening it there.
import { byId } from "page/dom.js";
import { _ } from "i18n/messages.js";

/** @typedef {{ problem: string, goal?: string, lines?: string, turnLines?: string }} Verdict The last three are of an author's puzzle. */

/** @type {MutationObserver | undefined} */
let watcher;

/**
 * A new frame each time: a change of fragment would not load the old one again, and would add to the history.
 * @param {string} address
 * @param {(verdict: Verdict) => void} [done] If given, Play is pressed.
 */
export function preview(address, done) {
  const frame = /** @type {HTMLIFrameElement} */ (byId("preview-frame").cloneNode());
  watcher?.disconnect();
  frame.src = address;
  if (done) frame.onload = () => frame.isConnected && watch(frame.contentDocument, done);
  byId("preview-frame").replaceWith(frame);
}

/** @type {(page: Document | null, done: (verdict: Verdict) => void) => void} */
function watch(page, done) {
  const root = page?.documentElement;
  if (!page || !root || !page.getElementById("alert"))
    return done({
      problem: _("A download failed ({name}). Check your connection, then try again.", { name: _("Preview") }),
    });
  const look = () => {
    if (root.hasAttribute("data-poster")) return page.getElementById("play")?.click();
    const problem = page.getElementById("alert")?.textContent ?? "";
    if (!problem && (!root.hasAttribute("data-ready") || root.hasAttribute("data-placeholder"))) return;
    watcher?.disconnect();
    const { goal, lines, turnLines } = page.getElementById("game")?.dataset ?? {};
    done({ problem, goal, lines, turnLines });
  };
  watcher = new MutationObserver(look);
  watcher.observe(root, { attributes: true });
  watcher.observe(/** @type {HTMLElement} */ (page.getElementById("alert")), { childList: true });
  look();
}
