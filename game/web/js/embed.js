// The page inside somebody else's: it waits for Play, and tells its host what height it wants.
import { currentAddress, frame, linkTo } from "./address.js";
import { layOutBoard } from "./board.js";
import { byId, root } from "./dom.js";
import { download, urlOf } from "./downloads.js";
import { usualSize } from "./form.js";
import { load, showLoading } from "./loader.js";
import { _ } from "./messages.js";
import { showPlaceholder } from "./placeholder.js";
import { importBytes } from "./python.js";
import { fail, offerFullPage, showTrouble } from "./trouble.js";
import { parameters, store } from "./visit.js";

const WIDE = 620; // from here, the scores go beside the board
const ROUND_THE_BOARD = 244;

function heightWanted() {
  const forTheGame = innerWidth < WIDE ? innerWidth + ROUND_THE_BOARD + (parameters.view ? 100 : 0) : Math.min(600, innerWidth * 0.68);
  const boxes = [...document.querySelectorAll("#saves, #form, #lobby > div")].map((each) => each.getBoundingClientRect()).filter((box) => box.height);
  const form = Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
  return Math.ceil(Math.max(forTheGame, form + 72) + byId("trouble").offsetHeight);
}

function reportHeight() {
  const report = () => parent.postMessage({ type: "dots-and-boxes:height", height: heightWanted() }, "*");
  const observer = new ResizeObserver(report);
  for (const each of document.querySelectorAll("body, #form, #lobby > div, #trouble")) observer.observe(each);
  addEventListener("message", ({ source, data }) => source === parent && data === "dots-and-boxes:height?" && report());
}

/** @param {import("./address.js").Address} address */
function linkToFullPage(address) {
  const { theme, lang } = parameters;
  const given = Object.entries({ ...address, theme, lang, embed: "", snippet: "" }).filter(([, value]) => value);
  byId("full-page").setAttribute("href", linkTo(Object.fromEntries(given)));
}

/** @param {import("./address.js").Address} address */
function nameCover({ moves, setup, lesson, puzzle, view }) {
  if (!root.hasAttribute("data-cover")) return;
  byId("status").textContent = lesson ? _("A short lesson") : puzzle ? _("A puzzle") : view === "study" ? _("A study") : moves || setup ? _("Play on from here") : _("Draw lines, close boxes");
}

/** @param {Error} error A sandboxed frame has no origin, so even its own host must allow it each file. */
async function explain(error) {
  const isWithheld = origin === "null" && error.cause instanceof TypeError && (await fetch(urlOf("framed.js"), { mode: "no-cors" }).catch(() => null));
  if (!isWithheld) return fail(error.message);
  byId("game").hidden = true;
  showTrouble(_("This frame is sandboxed, and the game’s host does not send the header Access-Control-Allow-Origin, so it cannot load here. Play on the full page instead."), null, false);
  offerFullPage();
}

/** @type {(act: (action: string) => void, follow: (address: import("./address.js").Address) => void) => void} */
export function setUpEmbed(act, follow) {
  const { moves, setup, lesson, puzzle, view } = parameters;
  const hasPosition = !!(moves || setup || lesson || puzzle || view);
  const isUsed = ["place", "home", "last-room"].some(store.get);
  const page = { frame, parameters, store, hasPosition, _, act, follow, currentAddress, layOutBoard, linkToFullPage, nameCover, usualSize };
  const fetchFramed = () => download("framed.js").then(importBytes).then((script) => script.setUpFrame(page)).then(() => true);
  const early = hasPosition || isUsed ? fetchFramed().catch(() => null) : null;

  root.toggleAttribute("data-embed", true);
  reportHeight();
  linkToFullPage(currentAddress());
  // A sandbox blocks links to a new tab.
  byId("full-page").onclick = () => origin !== "null" || (showTrouble(_("The full page’s address")), offerFullPage(), false);

  showPlaceholder({ ...parameters, mode: early ? "" : "local" });
  root.toggleAttribute("data-cover", true);
  nameCover(parameters);
  byId("board").inert = true;
  byId("game").onclick = async (event) => {
    byId("game").onclick = null;
    byId("board").inert = false;
    root.removeAttribute("data-cover");
    if (early) byId("status").textContent = _("Getting ready"); // and the position stays in sight
    else showPlaceholder({ mode: "single", ...currentAddress() });
    showLoading();
    if (event.isTrusted) byId("status").focus({ preventScroll: true });
    const isFramed = (await early) ?? (location.protocol === "file:" ? load() : await fetchFramed().catch(explain));
    if (isFramed) load();
  };
}
