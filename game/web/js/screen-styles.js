// Comes with each of the screens for analysis, studies, diagrams and printing, so that the first page need not carry their styles.
import { byId, closest } from "./dom.js";

if (!document.getElementById("screen-styles")) {
  document.body.append(Object.assign(document.createElement("style"), { id: "screen-styles", textContent: STYLES }));
  addEventListener("click", (event) => closest(event, "[data-print]") && print());
  // An author's next comment is read from its top, however far the last one was scrolled.
  new MutationObserver(() => byId("game").hasAttribute("data-authored") && byId("under").scrollTo(0, 0)).observe(byId("footnote"), { childList: true, characterData: true, subtree: true });
}
