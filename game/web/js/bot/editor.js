// Makes a plain text box fit for Python. Its line numbers are part of the scene.
import { byId, closest } from "../page/dom.js";
import { indent } from "./indent.js";

const BOX = ".code textarea";
let mayLeave = false; // Escape lets the next Tab move the focus

window.addEventListener("keydown", (event) => {
  const box = /** @type {HTMLTextAreaElement | null} */ (closest(event, BOX));
  if (!box || event.key === "Shift" || event.isComposing) return;
  const isLeaving = mayLeave && event.key === "Tab";
  mayLeave = event.key === "Escape";
  if (isLeaving || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key === "Tab" && event.shiftKey ? "Shift+Tab" : event.key;
  const change = indent(key, box.value, box.selectionStart, box.selectionEnd);
  if (!change) return;
  event.preventDefault();
  const { from, to, text, isSelected } = change;
  if (text === box.value.slice(from, to)) return;
  box.setSelectionRange(from, to);
  document.execCommand(text ? "insertText" : "delete", false, text); // nothing else can be undone
  if (isSelected) box.setSelectionRange(from, from + text.length);
});

addEventListener("click", (event) => {
  const number = Number(closest(event, "[data-jump]")?.dataset.jump);
  const box = /** @type {HTMLTextAreaElement | null} */ (document.querySelector(BOX));
  if (!number || !box) return;
  const lines = box.value.split("\n").slice(0, number);
  const end = lines.join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end, end);
  document.querySelector(".code mark")?.scrollIntoView({ block: "center" });
});

// The editor is made anew after each game, and must be found as it was left.
let left = { code: "", top: 0 };
addEventListener(
  "scroll",
  (event) => {
    const frame = closest(event, ".code");
    if (frame) left = { code: frame.querySelector("textarea")?.value ?? "", top: frame.scrollTop };
  },
  true,
);

/** @type {(Element | null)[]} */
let seen = [];
new MutationObserver(() => {
  const box = /** @type {HTMLTextAreaElement | null} */ (document.querySelector(BOX));
  const news = document.querySelector(".bench .result > *");
  if (box !== seen[0] && box?.value === left.code && !document.querySelector(".code mark"))
    box.parentElement?.scrollTo(0, left.top);
  // On a narrow screen, a result comes below all that is in sight.
  if (news !== seen[1] && document.activeElement !== box) news?.parentElement?.scrollIntoView({ block: "nearest" });
  seen = [box, news];
}).observe(byId("sheet"), { childList: true, subtree: true });
