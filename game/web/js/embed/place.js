// What only an embed needs, and a new one of a plain game only from Play: its place, its poster's lines, its looks, and its way out.
// It is a script of its own, so it is handed what it needs of the page.
import { drawPoster } from "./poster.js";
import { byId, root } from "../page/dom.js";
import { attempt } from "../page/store.js";

export { blend } from "./blend.js";

/** @typedef {import("../page/address.js").Address} Address */
/**
 * @typedef {object} Page
 * @property {typeof import("../page/address.js").frame} frame
 * @property {Address} parameters
 * @property {import("../page/store.js").Store} store
 * @property {boolean} hasPosition
 * @property {(message: string) => void} showAlert
 * @property {typeof import("../i18n/messages.js")._} _
 * @property {(action: string) => void} act
 * @property {(address: Address) => void} follow
 * @property {() => Address} currentAddress
 * @property {typeof import("../page/board.js").layOutBoard} layOutBoard
 * @property {(address: Address) => void} linkToFullPage
 * @property {typeof import("../page/form.js").usualSize} usualSize
 */

const PLACE_VERSION = 1;
const today = () => Math.floor(Date.now() / 86_400_000);
/** @param {string | null | undefined} text */
const parsed = (text) => attempt(() => JSON.parse(text ?? ""), null);

/**
 * A blog's reload sets its frame's address back to the snippet's, so the embed stores where the reader was.
 * @param {Page} page
 * @returns {Address | null}
 */
function lastPlace({ store, parameters }) {
  const { version, address, day } = parsed(store.get("place")) ?? {};
  const isWhole =
    version === PLACE_VERSION && address && Object.values(address).every((value) => typeof value === "string");
  const hasLapsed = () =>
    (parameters.puzzle === "daily" && day !== today()) || (address.game && !store.get(`game:${address.game}`));
  if (isWhole) return hasLapsed() ? null : address;
  const [room, game] = [store.get("last-room"), store.get("home")];
  if (parameters.lesson || parameters.puzzle || parameters.view || parameters.mode === "analysis") return null;
  return room ? { "#room": room } : game && store.get(`game:${game}`) ? { game } : null;
}

/** @type {(page: Page, address: Address) => void} */
function keepPlace({ store }, address) {
  if (parsed(store.get("place"))?.version > PLACE_VERSION) return;
  // A room is rejoined by its own rules. The form is no place: a reload leaves it for the game.
  if ("#room" in address) store.remove("place");
  else if (["game", "lesson", "puzzle", "view"].some((name) => name in address) || address.mode === "analysis")
    store.set("place", JSON.stringify({ version: PLACE_VERSION, address, day: today() }));
}

/** @type {(page: Page, startAgain: () => void) => HTMLElement} A frame has no Back, so this is the way to the post's own position. */
function addRestartButton({ _ }, startAgain) {
  const button = Object.assign(document.createElement("button"), {
    id: "restart",
    type: "button",
    className: "icon",
    onclick: startAgain,
  });
  button.innerHTML = '<svg viewBox="0 0 24 24"><path d="M4.3 14a8 8 0 1 0 1.6-7.2L4 9m0-5v5h5"/></svg>';
  const label = () => (button.title = button.ariaLabel = _("Start again"));
  label();
  addEventListener("translated", label);
  byId("full-page").before(button);
  return button;
}

/** @type {(page: Page, address: Address) => void} */
function namePoster({ _ }, { moves, setup, lesson, puzzle, view }) {
  if (!root.hasAttribute("data-poster")) return;
  byId("status").textContent = lesson
    ? _("A short lesson")
    : puzzle
      ? _("A puzzle")
      : view === "study"
        ? _("A study")
        : moves || setup
          ? _("Play on from here")
          : _("Draw lines, close boxes");
}

/** @param {Page} page */
export function setUpFrame(page) {
  const { frame, store, parameters } = page;
  const snippet = Object.fromEntries(
    Object.entries(parameters).filter(
      ([name]) => !["embed", "theme", "lang", "accent", "background", "header"].includes(name),
    ),
  );
  /** @type {Map<string, string>} What a full store refused can still be carried. */
  const written = new Map();
  let hasMoved = false;
  /** @param {string} id */
  const saveOf = (id) => parsed(written.get(`game:${id}`) ?? store.get(`game:${id}`));

  // The full page cannot read this frame's storage; see game/app/games/transfer.py.
  function carry() {
    const address = page.currentAddress();
    const reviewed = address.of ?? address.game;
    const analyses = address.view
      ? store
          .names()
          .filter((key) => key.startsWith(`game:${reviewed}-`))
          .map((key) => key.slice("game:".length))
      : [];
    const ids = [address.game, address.work, address.of, ...analyses.slice(-4)].filter((id) => id && saveOf(id));
    const saves = JSON.stringify(Object.fromEntries(ids.map((id) => [id, saveOf(id)])));
    page.linkToFullPage(ids.length ? { ...address, "#room": "", "#saves": saves } : address);
    byId("full-page").hidden = !!address["#room"] && !hasMoved; // a seat can be handed over only once its room is open
  }

  function show() {
    const address = page.currentAddress();
    carry();
    namePoster(page, address);
    drawPoster(page, address, address.game && saveOf(address.game)?.record, today()).catch(() => {}); // Python draws it soon enough
  }

  const { set } = store;
  store.set = (key, text) => {
    if (key.startsWith("game:")) written.set(key, text);
    if (written.has(key)) carry();
    return set(key, text);
  };
  const restart = addRestartButton(page, () => {
    if (!root.hasAttribute("data-poster")) return page.follow(snippet);
    frame.moved((frame.address = snippet));
    show();
  });
  frame.moved = (address) => {
    hasMoved = true;
    restart.hidden = !page.hasPosition;
    keepPlace(page, address);
    carry();
  };
  // A seat's key goes into the link only while it is being followed, so that copying the link invites and no more.
  byId("full-page").addEventListener("click", () => {
    const address = page.currentAddress();
    if (!address["#room"] || address.view) return;
    page.act("carry-seat");
    page.linkToFullPage({ "#room": address["#room"], "#seat": byId("full-page").dataset.seatKey ?? "" });
    setTimeout(carry);
  });
  frame.address ??= lastPlace(page);
  restart.hidden = !(page.hasPosition && frame.address);
  if (byId("board").matches(":empty")) show();
}
