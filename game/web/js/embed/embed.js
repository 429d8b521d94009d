// The page inside somebody else's: it waits for Play, and tells its host what height it wants.
import { currentAddress, frame, linkTo } from "../page/address.js";
import { layOutBoard } from "../page/board.js";
import { byId, root } from "../page/dom.js";
import { download, urlOf } from "../boot/downloads.js";
import { usualSize } from "../page/form.js";
import { load, showLoading } from "../boot/loader.js";
import { _ } from "../i18n/messages.js";
import { showPlaceholder } from "../boot/placeholder.js";
import { importBytes } from "../boot/python.js";
import { fail, offerFullPage, showAlert } from "../page/alert.js";
import { parameters, store } from "../page/visit.js";

const WIDE = 620; // from here, the scores go beside the board
const ROUND_THE_BOARD = 244;

function heightWanted() {
  const forTheGame =
    innerWidth < WIDE ? innerWidth + ROUND_THE_BOARD + (parameters.view ? 100 : 0) : Math.min(600, innerWidth * 0.68);
  const boxes = [...document.querySelectorAll("#saves, #form, #lobby > div")]
    .map((each) => each.getBoundingClientRect())
    .filter((box) => box.height);
  const form = Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
  return Math.ceil(Math.max(forTheGame, form + 72) + byId("banner").offsetHeight);
}

function reportHeight() {
  const report = () => parent.postMessage({ type: "dots-and-boxes:height", height: heightWanted() }, "*");
  const observer = new ResizeObserver(report);
  for (const each of document.querySelectorAll("body, #form, #lobby > div, #banner")) observer.observe(each);
  addEventListener("message", ({ source, data }) => source === parent && data === "dots-and-boxes:height?" && report());
}

/** @param {import("../page/address.js").Address} address */
function linkToFullPage(address) {
  const { theme, lang } = parameters;
  const given = Object.entries({ ...address, theme, lang, embed: "", snippet: "" }).filter(([, value]) => value);
  byId("full-page").setAttribute("href", linkTo(Object.fromEntries(given)));
}

/** @param {Error} error A sandboxed frame has no origin, so even its own host must allow it each file. */
async function explain(error) {
  const isWithheld =
    origin === "null" &&
    error.cause instanceof TypeError &&
    (await fetch(urlOf("place.js"), { mode: "no-cors" }).catch(() => null));
  if (!isWithheld) return fail(error.message);
  byId("game").hidden = true;
  showAlert(
    _(
      "This frame is sandboxed, and the game’s host does not send the header Access-Control-Allow-Origin, so it cannot load here. Play on the full page instead.",
    ),
    null,
    false,
  );
  offerFullPage();
}

/** @type {(act: (action: string) => void, follow: (address: import("../page/address.js").Address) => void) => void} */
export function setUpEmbed(act, follow) {
  const { moves, setup, lesson, puzzle, view } = parameters;
  const hasPosition = !!(moves || setup || lesson || puzzle || view);
  const isUsed = ["place", "home", "last-room"].some(store.get);
  const page = {
    frame,
    parameters,
    store,
    hasPosition,
    showAlert,
    _,
    act,
    follow,
    currentAddress,
    layOutBoard,
    linkToFullPage,
    usualSize,
  };
  const fetchScript = () => download("place.js").then(importBytes);
  const fetchFramed = () =>
    fetchScript()
      .then((script) => script.setUpFrame(page))
      .then(() => true);
  const early = hasPosition || isUsed ? fetchFramed().catch(() => null) : null;

  root.toggleAttribute("data-embed", true);
  // Nothing shows until it has the looks that its snippet asks for, or they have failed to come.
  if ((root.hidden = /\b(accent|background|header)=/.test(location.search)))
    fetchScript()
      .then((script) => script.blend(page))
      .catch(() => {})
      .then(() => (root.hidden = false));
  reportHeight();
  linkToFullPage(currentAddress());
  // A sandbox blocks links to a new tab.
  byId("full-page").onclick = () =>
    origin !== "null" || (showAlert(_("The full page’s address")), offerFullPage(), false);

  showPlaceholder({ ...parameters, mode: early ? "" : "local" }, true);
  root.toggleAttribute("data-poster", true);
  byId("status").textContent = hasPosition ? "" : _("Draw lines, close boxes"); // place.js names the others
  byId("board").inert = true;
  byId("game").onclick = async (event) => {
    byId("game").onclick = null;
    byId("board").inert = false;
    root.removeAttribute("data-poster");
    if (early)
      byId("status").textContent = _("Getting ready"); // and the position stays in sight
    else showPlaceholder({ mode: "single", ...currentAddress() }, true);
    showLoading();
    if (event.isTrusted) byId("status").focus({ preventScroll: true });
    const isFramed = (await early) ?? (location.protocol === "file:" ? load() : await fetchFramed().catch(explain));
    if (isFramed) load();
  };
}
