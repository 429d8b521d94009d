// The page's entry, which head.js runs once the whole page is there. It settles the language, and starts the shell.
import { root } from "../page/dom.js";
import { firstPaint } from "./first-paint.js";
import { afterPaint } from "../page/after-paint.js";
import { languageSettled, showFirstLanguage } from "../i18n/language.js";

if (root.hasAttribute("data-whole")) {
  const loaded = document.readyState === "complete" || new Promise((done) => addEventListener("load", done));
  Promise.all([loaded, firstPaint]).then(() => afterPaint(() => root.removeAttribute("data-whole")));
}

languageSettled.then(async () => {
  // Text boxes wait in templates, as the browser's autofill would study each one before it painted anything.
  for (const template of document.querySelectorAll("template")) template.replaceWith(template.content);
  showFirstLanguage();
  root.removeAttribute("data-undecided");
  await import("../page/shell.js"); // bundled, so it has run before the next frame
  dispatchEvent(new Event("shell-started"));
});
