// Comes with each of the screens for analysis, studies, diagrams and printing, so that the first page need not carry their styles.
import { closest } from "./dom.js";

if (!document.getElementById("screen-styles")) {
  document.body.append(Object.assign(document.createElement("style"), { id: "screen-styles", textContent: STYLES }));
  addEventListener("click", (event) => closest(event, "[data-print]") && print());
}
