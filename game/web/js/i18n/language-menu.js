// The header's menu of languages, on the game's page and on the builder's.
import { changeLanguage, shownLanguage } from "./language.js";
import { parameters } from "../page/visit.js";

/** @type {(changed: () => void, failed: (message: string) => void) => void} */
export function setUpLanguageMenu(changed, failed) {
  const menu = /** @type {HTMLSelectElement | null} */ (document.getElementById("language"));
  if (!menu) return; // the site has English alone
  function show() {
    if (menu) menu.value = shownLanguage()?.tag ?? "en";
    for (const link of document.querySelectorAll("a[data-keeps-language]")) {
      const url = new URL(/** @type {HTMLAnchorElement} */ (link).href);
      if (parameters.lang) url.searchParams.set("lang", menu?.value ?? "");
      link.setAttribute("href", url.href);
    }
  }
  menu.onchange = () =>
    changeLanguage(menu.value).catch((error) => {
      show();
      failed(error.message);
    });
  addEventListener("translated", () => {
    show();
    changed();
  });
  show();
}
