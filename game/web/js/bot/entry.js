// Comes with the screen on which a player writes a bot, so that no other page need carry any of it.
import "./editor.js";

export { openSandbox, use } from "./sandbox.js";
export const example = EXAMPLE;

document.body.append(Object.assign(document.createElement("style"), { textContent: STYLES }));

let chosen = "";
export const chosenFile = () => chosen;
// Before the shell reads the file, which empties the chooser.
addEventListener(
  "change",
  ({ target }) => (chosen = /** @type {HTMLInputElement} */ (target).files?.[0]?.name ?? chosen),
  true,
);
