// A button with data-copy="ID" copies that field, and says "Copied" only if it did.
import { closest, inputById } from "./dom.js";
import { _ } from "../i18n/messages.js";

/** @param {HTMLInputElement} field */
async function copied(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

addEventListener("click", async (event) => {
  const button = closest(event, "[data-copy]");
  if (!button?.dataset.copy) return;
  const label = (button.dataset.label ??= button.textContent);
  const worked = await copied(inputById(button.dataset.copy));
  button.setAttribute("aria-live", "polite");
  button.textContent = worked ? _("Copied") : _("Selected: copy it yourself");
  function restore() {
    button?.replaceChildren(label);
    delete button?.dataset.label; // the language may change
  }
  setTimeout(restore, worked ? 2000 : 6000);
});
