// Runs in the page's head, and does only what the first frame needs. Where that frame is the form as it is written,
// the rest of the script (page.js) is not even read until it has been painted.
import { closest, root } from "../page/dom.js";
import { firstPaint } from "./first-paint.js";
import { isHome, isReturning } from "./returning.js";
import { openStore, peek } from "../page/store.js";

const store = openStore("dots-and-boxes:");
const { theme, language = navigator.language, form } = peek(store, "settings") ?? {};
const query = new URLSearchParams(location.search);
// These are quick guesses, on the safe side. page.js reads the address and the settings properly.
const wantedTheme = query.get("theme") ?? theme;
const isDark =
  wantedTheme === "dark" || (wantedTheme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
const isPlain = !location.hash && ["", "?new=1"].includes(location.search);
const isTranslated = root.lang !== "en" || /^en\b/.test(String(language));
const showsFormAsWritten =
  isPlain && isHome([...query.keys()], store) && isTranslated && (Object(form).mode ?? "single") === "single";

root.dataset.theme = isDark ? "dark" : "light";
root.toggleAttribute("data-undecided", !showsFormAsWritten);
root.toggleAttribute("data-returning", isReturning(store));

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
// After a reload the browser scrolls to where the reader was, and needs the page's true height.
if (navigation?.type.match(/reload|back_forward/)) root.toggleAttribute("data-whole", true);
else if (root.toggleAttribute("data-unpainted", !query.has("embed")))
  firstPaint.then(() => root.removeAttribute("data-unpainted"));

function runPage() {
  const waiting = document.getElementById("page-script");
  waiting?.replaceWith(Object.assign(document.createElement("script"), { text: waiting.textContent }));
}

/** @type {(HTMLElement | null)[]} */
const heldClicks = [];

/** @param {Event} event On a slow line the form can be on show before the rest of the page has come. */
function holdClick(event) {
  event.preventDefault();
  heldClicks.push(closest(event, "a, button, summary, input, label, [data-action]"));
  if (document.readyState !== "loading") runPage();
}

addEventListener("click", holdClick, true);
addEventListener("shell-started", () => {
  removeEventListener("click", holdClick, true);
  setTimeout(() => heldClicks.forEach((target) => target?.click())); // once the held click itself is over
});
addEventListener("DOMContentLoaded", () => (showsFormAsWritten ? firstPaint.then(runPage) : runPage()));
