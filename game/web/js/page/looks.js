// The dialog in which a player chooses an animal and a colour, and the button that shows the choice.
import { byId } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("looks"));
const radios = [...dialog.querySelectorAll("input")];
/** @param {string} name */
const chosen = (name) => radios.find((radio) => radio.name === name && radio.checked)?.value ?? "";

/** @type {(button: Element, animal: string, colour: string) => void} */
export function showEmblem(button, animal, colour) {
  const use = button.querySelector("use");
  use?.setAttribute("href", Number(animal) ? `#face-${Number(animal)}` : "#i-paw");
  button.className = `emblem seat${colour}`;
}

/** @type {(animal: string, colour: string, changed: (animal: string, colour: string) => void) => void} */
export function chooseLooks(animal, colour, changed) {
  const tint = () => (dialog.className = `seat${chosen("colour")}`);
  for (const radio of radios) radio.checked = radio.value === (radio.name === "animal" ? animal : colour);
  dialog.onchange = () => {
    tint();
    changed(chosen("animal"), chosen("colour"));
  };
  tint();
  dialog.showModal();
}

dialog.querySelector("button")?.addEventListener("click", () => dialog.close());
