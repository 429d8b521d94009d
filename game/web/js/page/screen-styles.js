// Comes with the bundle of screens, so that the first page need not carry their styles.
import { byId, closest } from "./dom.js";

document.body.append(Object.assign(document.createElement("style"), { textContent: STYLES }));
addEventListener("click", (event) => closest(event, "[data-print]") && print());
// An author's next comment is read from its top, however far the last one was scrolled.
new MutationObserver(() => byId("game").hasAttribute("data-authored") && byId("under").scrollTo(0, 0)).observe(
  byId("footnote"),
  { childList: true, characterData: true, subtree: true },
);
