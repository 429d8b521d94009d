// The builder's entry, which runs in its head. The page stays hidden until it is in the reader's language.
import { fetchWholeLanguage, languageSettled, needsTranslating, showFirstLanguage } from "i18n/language.js";

const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));
document.documentElement.toggleAttribute("data-undecided", needsTranslating);
Promise.all([parsed, languageSettled, fetchWholeLanguage().catch(() => {})]).then(() => {
  showFirstLanguage();
  document.documentElement.removeAttribute("data-undecided");
  return import("./builder.js");
});
