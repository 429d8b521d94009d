// All that must work before Python does. Python reaches it as `window.dotsAndBoxes`.
import { addressOf, currentAddress, isAtHome, linkTo, pushAddress, replaceAddress, savedGameAt } from "./address.js";
import { focusLine, layOutBoard, listeners } from "./board.js";
import "./copy.js";
import { byId, closest, inputById, root } from "./dom.js";
import "./double-tap.js";
import { applyEdits, setChildren } from "./edits.js";
import { setUpEmbed } from "../embed/embed.js";
import { connectEngine } from "../boot/engine.js";
import { readChosenFile, save } from "./files.js";
import { firstPaint } from "../boot/first-paint.js";
import { climb, fields, fill, fillFromLink, refreshForm, watchForm } from "./form.js";
import { afterPaint } from "./after-paint.js";
import { reloadHeader, setUpHeader } from "./header.js";
import { shortcutOf } from "./keys.js";
import { setUpLanguageMenu } from "../i18n/language-menu.js";
import { languageFailure, translations } from "../i18n/language.js";
import { keepPicture } from "../boot/last-picture.js";
import { invitationIn, mayBeCutShort } from "./links.js";
import { load, loadBundle, showLoading, stopWaiting } from "../boot/loader.js";
import { _ } from "../i18n/messages.js";
import { goOfflineLater, keepStorage } from "../boot/offline.js";
import { refuseOnline, setUpOnline } from "../online/availability.js";
import { early, removePlaceholder, showPlaceholder, showSavedGame, showSeats } from "../boot/placeholder.js";
import { isReturning } from "../boot/returning.js";
import { focusScreen, say, showSection } from "./screens.js";
import { sound } from "./sound.js";
import { fail, showAlert, withdraw } from "./alert.js";
import { embedded, parameters, preferences, store, writtenIn } from "./visit.js";

/** @typedef {import("./address.js").Address} Address */

const WAITING_MS = 300;
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
/** @type {((event: string, ...details: string[]) => unknown) | null} The router, once Python has started. */
let app = null;
const isLinkDoubtful = mayBeCutShort(location);
let hasPlayed = false; // here, though storage may have kept nothing of it
let isFormSetUp = false;

// Not before it is needed, as it would delay the first frame of any other screen.
function setUpForm() {
  if (isFormSetUp) return;
  isFormSetUp = true;
  fill(preferences.get("form"));
  if (embedded || !parameters.game) fillFromLink(parameters); // a reload in a game chooses nothing
  watchForm(() => {
    preferences.set("form", fields());
    act("form");
  });
}

function showHome() {
  setUpForm();
  root.toggleAttribute("data-returning", hasPlayed || isReturning(store));
  showSection("setup");
}

function showUntilPython() {
  const address = currentAddress();
  removePlaceholder();
  if (isAtHome()) showHome();
  else if (!showSavedGame(savedGameAt(address))) showPlaceholder("#start" in address ? fields() : address);
  if ("#start" in address) showSeats(fields());
}

/** @param {Address} address */
function follow(address) {
  dialog.close();
  if (app) return void app("follow", JSON.stringify(address));
  pushAddress(address);
  showUntilPython();
  focusScreen();
}

/** @type {(action: string, value?: string) => void} */
function act(action, value = "") {
  dialog.close();
  if (action === "start") follow({ "#start": JSON.stringify(fields()) });
  else if (action === "new") follow({ new: "1" });
  else if (action === "join") follow(invitationIn(inputById("code").value));
  else if (action === "notation") preferences.set("notation", root.toggleAttribute("data-notation"));
  else app?.("act", action, value);
}

/** @type {(title: string, parts: import("./edits.js").Child[]) => void} */
function openDialog(title, parts) {
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren();
  setChildren(byId("dialog-body"), parts);
  dialog
    .querySelector('[data-action="notation"]')
    ?.setAttribute("aria-pressed", String(root.hasAttribute("data-notation")));
  if (!dialog.open) dialog.showModal();
}

// The guide lies under home. Anywhere else, it opens over what the player is doing.
function showGuide() {
  const close = _("Close");
  openDialog(_("How to play"), [
    ["div", { class: "guide" }, []],
    ["button", { type: "button", "data-action": "close" }, [close]],
  ]);
  dialog.querySelector(".guide")?.append(...[...byId("guide").children].slice(1).map((part) => part.cloneNode(true)));
  Object.assign(byId("dialog-title"), { tabIndex: -1 }).focus();
}

let waitingTimer = 0;

const shell = {
  store,
  translations,
  isSandboxed: origin === "null",
  ...{ afterPaint, applyEdits, focusScreen, say, sound, fail, withdraw },
  ...{ layOutBoard, focusLine, connectEngine, loadBundle },
  // A screen that is quick to come replaces the last one with nothing between.
  showLoading() {
    showLoading();
    if (!root.dataset.placeholder) waitingTimer = window.setTimeout(showSection, WAITING_MS, "waiting");
  },
  keepStorage,
  /** @type {(name: string, content: string) => void} */
  download: (name, content) => save({ dataset: { save: name, content } }),
  reloadSettings() {
    preferences.reload();
    reloadHeader();
    fill(preferences.get("form"));
    refreshForm();
  },
  /** @param {string} link */
  openBuilder: (link) =>
    location.assign(
      `embed/${parameters.lang ? `?lang=${encodeURIComponent(parameters.lang)}` : ""}#${new URLSearchParams({ link })}`,
    ),
  refusesBundle: (/** @type {string} */ name) => name === "room" && refuseOnline(),
  /** @param {string} json */
  pushAddress(json) {
    dialog.close(); // it is the last screen's, when a stranger or a new round calls the player away
    pushAddress(JSON.parse(json));
  },
  replaceAddress: (/** @type {string} */ json) => replaceAddress(JSON.parse(json)),
  linkTo: (/** @type {string} */ json) => linkTo(JSON.parse(json)),
  fields: (/** @type {string} */ id) => JSON.stringify(fields(id)),
  /** @type {(message: string, canRetry?: boolean) => void} */
  warn: (message, canRetry) => showAlert(message, canRetry ? () => act("retry") : null),
  /** @param {string} id */
  showSection(id) {
    for (const name of ["data-placeholder", "data-loading"]) root.removeAttribute(name);
    clearTimeout(waitingTimer);
    hasPlayed ||= id === "game";
    if (id === "setup") showHome();
    else showSection(id);
  },
  /** @type {(title: string, json: string) => void} */
  openDialog: (title, json) => openDialog(title, JSON.parse(json)),
  /** @param {number} step */
  suggestOpponent(step) {
    const before = Number(preferences.get("suggested") ?? 1);
    if (step === before) return;
    setUpForm();
    climb(before, step);
    preferences.set("suggested", step);
    preferences.set("form", { ...Object(preferences.get("form")), bot: fields().bot });
  },
  /** @param {NonNullable<typeof app>} router */
  handOver(router) {
    app = router;
    listeners.draw = (line) => void router("play", line);
    listeners.tapBox = (box) => void router("box", box);
    listeners.key = (line, key) => !!router("line-key", line, key);
    removePlaceholder();
    stopWaiting();
    return JSON.stringify({ ...early, address: currentAddress(), theme: parameters.theme ?? "auto" });
  },
  ready() {
    root.toggleAttribute("data-ready", true);
    if (isLinkDoubtful && byId("banner").hidden)
      showAlert(_("This link ends in dots, so it may have been cut short. Ask for the whole of it."));
    languageFailure.then((cause) => cause && showAlert(cause));
    if (!embedded) goOfflineLater();
    if (isAtHome() && isReturning(store)) keepStorage();
  },
};
Object.assign(window, { dotsAndBoxes: shell });

// Clicks, not the form's submit event, which never fires in a sandboxed frame.
window.addEventListener("click", (event) => {
  const control = closest(event, '[data-action], [data-save], a[href^="?"], a[href="#guide"]');
  const isLink = control instanceof HTMLAnchorElement;
  if (!control || (isLink && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
  event.preventDefault();
  if (control.getAttribute("aria-disabled") === "true") return;
  if (isLink && control.hash === "#guide") showGuide();
  else if (isLink) follow(addressOf(control));
  else if (control.dataset.action) act(control.dataset.action, control.getAttribute("value") ?? "");
  else save(control);
});
addEventListener("change", ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  if (control.dataset.limit) readChosenFile(control, (content) => act("file", content));
  else if (control.dataset.change) act(control.dataset.change, control.value);
});
window.addEventListener("keydown", (event) => {
  const hasModifier = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph"); // which only types a character
  const isTaken = event.defaultPrevented || hasModifier || closest(event, "input, textarea, select, dialog");
  if (!isTaken && app?.("key", shortcutOf(event))) event.preventDefault();
});
addEventListener("popstate", () => {
  dialog.close();
  if (app) app("arrive", JSON.stringify(currentAddress()));
  else showUntilPython();
});
dialog.addEventListener("cancel", () => act("close"));
addEventListener("input", ({ target }) => {
  const { dataset, value } = /** @type {HTMLInputElement} */ (target);
  if (dataset.input) act(dataset.input, value);
});
addEventListener("visibilitychange", () => {
  app?.("act", document.hidden ? "hidden" : "shown", "");
  const picture = document.hidden && !embedded && app?.("picture");
  if (picture) keepPicture(currentAddress().game, String(picture));
});
addEventListener("storage", () => app?.("storage"));
dialog.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom)) act("close");
});
byId("graph").onclick = ({ clientX }) => {
  const { left, width } = byId("graph").getBoundingClientRect();
  act("seek", String((clientX - left) / width));
};

root.toggleAttribute("data-notation", preferences.get("notation") === true);
setUpHeader();
setUpLanguageMenu(() => {
  if (/[?&]lang=/.test(location.search) || writtenIn !== "en") replaceAddress(currentAddress());
  refreshForm(); // for the labels that the form writes itself
  app?.("language");
}, showAlert);
setUpOnline(() => act("join"));
if (embedded || "#start" in currentAddress()) setUpForm();
else firstPaint.then(setUpForm);

if (embedded) {
  setUpEmbed(act, follow);
} else {
  showUntilPython();
  firstPaint.then(load);
}
