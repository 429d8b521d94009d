// Turns the builder's form into a snippet and a live preview. Nothing can be copied until it is known to work.
import "page/copy.js"; // these are from game/web/js, wherever the package is installed
import { byId, inputById } from "page/dom.js";
import { setUpLanguageMenu } from "i18n/language-menu.js";
import { _ } from "i18n/messages.js";
import {
  blending,
  chosen,
  control,
  form,
  keepDraft,
  mistake,
  needsChecking,
  showControls,
  takeDraft,
  takeLink,
} from "./choices.js";
import { preview } from "./preview.js";

/** @typedef {import("./choices.js").Choices} Choices */

const TYPING_MS = 600;
const WORDS = ["task", "answer"];
const site = new URL("..", location.href).href;
/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");
const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((each) => each.toString(36)).join("");

let id = newId(); // under which a reader's browser keeps this embed's game
let isCopied = false;
let previewed = "";
let typing = 0;
/** @type {{ position: string } & import("./preview.js").Verdict | null} */
let checked = null;

/** @param {Choices} values */
function addressOf(values) {
  const [query, fragment] = [false, true].map((isFragment) => {
    const pairs = Object.entries(values).flatMap(([name, value]) =>
      value && name.startsWith("#") === isFragment ? [[name.replace("#", ""), value]] : [],
    );
    return String(new URLSearchParams(pairs)).replaceAll("%2C", ",");
  });
  return `${site}?${query}${fragment && `#${fragment}`}`;
}

// A see-through frame's element must have the scheme of the page in it; see styles/blend.css.
const colourScheme = () =>
  (control("transparent").checked && { light: "light", dark: "light dark" }[control("theme").value]) || "";

/** @param {Choices} game */
function snippetOf(game) {
  const address = addressOf({ embed: "1", ...game, ...blending(), snippet: id });
  const scheme = colourScheme() && `;color-scheme:${colourScheme()}`;
  return [
    `<iframe src="${escaped(address)}" title="${escaped(byId("name").textContent)}" width="100%" height="560" loading="lazy" allow="clipboard-write" style="border:0;border-radius:12px;max-width:900px${scheme}"></iframe>`,
    `<p><a href="${escaped(addressOf(game))}">${escaped(byId("link-text").textContent)}</a></p>`,
    ...(control("fit").checked ? [`<script async src="${escaped(site)}embed/fit.js"></script>`] : []),
  ].join("\n");
}

/** @param {string} message */
function showProblem(message) {
  if (byId("problem").textContent !== message) byId("problem").textContent = message;
  byId("problem").hidden = !message;
}

/** @param {boolean} isReady */
function allowCopying(isReady) {
  inputById("copy").disabled = inputById("snippet").disabled = !isReady;
}

/** @param {import("./preview.js").Verdict} verdict So that an author can hold their own answer against the solver's. */
function solutionOf({ lines = "", turnLines = "" }) {
  const said = [
    lines && _("Right first lines: {lines}.", { lines }),
    turnLines.includes(",") && _("One right turn: {lines}.", { lines: turnLines }),
  ];
  return said.filter(Boolean).join(" ");
}

function update() {
  clearTimeout(typing);
  takeLink(control("moves").value);
  const choices = chosen();
  const position = addressOf({ ...choices, "#task": "", "#answer": "" }); // an author's words change no verdict
  const [seen, mustCheck] = [mistake(choices), needsChecking(choices)];
  const verdict = checked?.position === position ? checked : null;
  const problem = seen || verdict?.problem || "";
  const looks = { theme: control("theme").value, lang: control("lang")?.value };
  const game = { ...choices, goal: verdict?.goal, ...looks };
  showControls(choices);
  showProblem(problem);
  allowCopying(!problem && (!mustCheck || !!verdict));
  inputById("snippet").value = problem ? "" : snippetOf(game);
  byId("verdict").textContent = problem || !mustCheck ? "" : verdict ? solutionOf(verdict) : _("Checking…");

  const shown = seen ? "about:blank" : addressOf({ embed: "1", ...choices, ...looks, ...blending() });
  // The preview stands on a plain page of the chosen theme.
  byId("preview-frame").dataset.host = control("transparent").checked ? looks.theme : "";
  // Each new preview starts Python, which would make typing stutter.
  const isWriting = verdict && !problem && WORDS.some((name) => control(name) === document.activeElement);
  if (shown === previewed || isWriting) return;
  previewed = shown;
  if (seen || !mustCheck) return preview(shown);
  preview(addressOf({ embed: "1", ...game, ...blending() }), (found) => {
    if (verdict && !verdict.problem) return;
    checked = { position, ...found };
    update();
  });
}

function listLessons() {
  const { value } = control("show");
  byId("lessons").replaceChildren(
    ...LESSON_TITLES.map(([number, title], at) => new Option(`${at + 1}. ${_(title)}`, `lesson=${number}`)),
  );
  control("show").value = value;
}

control("number").placeholder = `1–${PUZZLE_COUNT}`;
document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
byId("local-address").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
form.oninput = ({ target }) => {
  if (WORDS.includes(/** @type {HTMLInputElement} */ (target).name)) return update();
  allowCopying(false);
  clearTimeout(typing);
  typing = window.setTimeout(update, TYPING_MS);
};
for (const name of WORDS) control(name).onblur = update;
form.onsubmit = (event) => event.preventDefault();
// Each copy gets an id of its own, so that two posts never share a game. This runs before the copying does.
function renewId() {
  if (isCopied) id = newId();
  isCopied = false;
  update();
}
byId("copy").onclick = () => {
  renewId();
  isCopied = true;
};
byId("snippet").onpointerdown = renewId;
byId("snippet").oncopy = () => (isCopied = true);
form.onchange = renewId;
setUpLanguageMenu(() => {
  listLessons();
  update();
}, showProblem);
listLessons();
takeLink(new URLSearchParams(location.hash.slice(1)).get("link") ?? "");
takeDraft();
addEventListener("pagehide", keepDraft);
document.addEventListener("visibilitychange", keepDraft); // a phone may discard a hidden page without a word
update();
