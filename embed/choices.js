// The builder's form: what it says, what is wrong with it, and how a pasted link fills it in.
import { colourOf } from "page/contrast.js";
import { byId } from "page/dom.js";
import { stepOf } from "page/levels.js";
import { parametersOf } from "page/links.js";
import { attempt } from "page/store.js";
import { _ } from "i18n/messages.js";

/** @typedef {Record<string, string | false | undefined>} Choices A parameter of the fragment is named with its "#". */

const LONGEST_LINES = 4000;
const LONGEST_WORDS = 4000;
export const form = /** @type {HTMLFormElement} */ (byId("choices"));
/** @param {string} name */
export const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {string} name */
const menu = (name) => /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
const values = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
/** @param {string} text */
const listed = (text) =>
  text
    .toLowerCase()
    .replace(/\s*[-–—]\s*/g, "-")
    .split(/[\s,;]+/)
    .filter(Boolean)
    .join();

/** @type {Record<string, string>} The last link that was pasted, for what the form has no place for. */
let link = {};

/** @type {(name: string, value: string) => void} A value that is not on offer is shown as it is, for the game to refuse. */
function choose(name, value) {
  for (const stray of menu(name).querySelectorAll("[data-stray]")) stray.remove();
  menu(name).value = value;
  const sides = name === "size" && !menu(name).value && /^([2-9])x([2-9])$/.exec(value);
  if (sides)
    return void ([menu(name).value, menu("columns").value, menu("rows").value] = ["custom", ...sides.slice(1)]);
  if (menu(name).value === value) return;
  menu(name).appendChild(new Option(value.replace("lesson=", ""), value, false, true)).dataset.stray = "";
}

/** @param {string} text A link brings its own board and table. */
export function takeLink(text) {
  const [, search, hash = ""] = /(\?[^#]*)(#.*)?/s.exec(text) ?? [];
  if (!search) return;
  const given = parametersOf({ search, hash });
  const { lesson, puzzle, view, mode, game, scores } = given;
  if (game && !(given.moves || given.setup)) return; // which `mistake` names
  link = given;
  const kind = lesson
    ? `lesson=${lesson}`
    : puzzle && (["daily", "next", "own"].includes(puzzle) ? `puzzle=${puzzle}` : "puzzle");
  choose("show", view === "study" ? "view=study" : kind || (values().show === "puzzle=own" ? "puzzle=own" : ""));
  if (kind === "puzzle") control("number").value = puzzle;
  if (kind === "puzzle=own") for (const name of ["task", "answer"]) control(name).value = given[`#${name}`] ?? "";
  if (mode === "single") control("mode").value = mode;
  if (given.bot || given.level) choose("bot", given.bot ?? stepOf(given.level, given.strength));
  const table = { size: "", players: scores ? String(scores.split("-").length) : "2", first: "1", variant: "" };
  for (const [name, usual] of Object.entries(table)) choose(name, given[name]?.toLowerCase() ?? usual);
  for (const name of ["setup", "scores", "moves"]) control(name).value = view === "study" ? "" : (given[name] ?? "");
}

const DRAFT = "dots-and-boxes:builder";
const DRAFT_VERSION = 1;

/** The tab's own storage, so that a reload keeps what the author has typed. */
export function keepDraft() {
  const draft = { version: DRAFT_VERSION, from: location.hash, link, values: values() };
  attempt(() => sessionStorage.setItem(DRAFT, JSON.stringify(draft)), undefined);
}

/** Only if the builder was opened with the same link, or with none both times. */
export function takeDraft() {
  const draft = attempt(() => JSON.parse(sessionStorage.getItem(DRAFT) ?? ""), null);
  if (draft?.version !== DRAFT_VERSION || draft.from !== location.hash) return;
  link = draft.link;
  for (const name of ["here", "transparent", "headless", "fit"]) control(name).checked = name in draft.values;
  for (const [name, value] of Object.entries(draft.values))
    if (menu(name) instanceof HTMLSelectElement) choose(name, value);
    else if (control(name) && control(name).type !== "checkbox") control(name).value = value;
}

/** @returns {Choices} */
export function chosen() {
  const { show, number, mode, players, bot, first, task, answer, here, variant, ...typed } = values();
  const size = typed.size === "custom" ? `${typed.columns}x${typed.rows}` : typed.size;
  const [setup, moves] = [typed.setup, typed.moves].map(listed);
  const scores = listed(typed.scores);
  const owners = setup === link.setup && scores === (link.scores ?? "") && link.owners;
  const start = !setup && { variant, boxes: link.boxes, ahead: link.ahead };
  const position = { first: first !== "1" && first, ...start, setup, scores, owners, moves };
  if (show === "puzzle") return { puzzle: number.trim() };
  if (show === "puzzle=own")
    return {
      puzzle: "own",
      size,
      players: players !== "2" && players,
      ...position,
      "#task": task.trim(),
      "#answer": answer.trim(),
    };
  if (show === "view=study")
    return {
      view: "study",
      size: link.size,
      setup: link.setup,
      at: here && link.at,
      moves: here && link.moves,
      "#study": link["#study"],
    };
  if (show)
    return { ...Object.fromEntries(new URLSearchParams(show)), step: show === `lesson=${link.lesson}` && link.step };
  if (mode === "online") return { mode, size, players, first: position.first, variant };
  // The reader takes the side that is to move, so no bot changes the position before they do.
  const bots = mode === "single" && { bot, you: !!(setup || moves) && "turn" };
  return { mode, size, players, ...bots, ...position };
}

/** @returns {Choices} What makes it look like the host's own. The full page takes none of it. */
export function blending() {
  const { accent, transparent, headless } = values();
  return {
    accent: colourOf(accent) && accent.trim().replace("#", "").toLowerCase(),
    background: transparent && "transparent",
    header: headless && "0",
  };
}

/** @param {Choices} game Shows the controls that it depends on, and no others. */
export function showControls(game) {
  const { show, players, size, setup, scores } = values();
  const isOwn = show === "puzzle=own";
  const hasPosition = isOwn || (!!game.mode && game.mode !== "online");
  /** @type {Record<string, unknown>} */
  const shown = {
    game: game.mode,
    table: game.mode || isOwn,
    custom: (game.mode || isOwn) && size === "custom",
    variant: game.mode && !setup,
    players: game.mode || (isOwn && players !== "2"),
    single: game.mode === "single",
    number: show === "puzzle",
    position: hasPosition,
    setup:
      hasPosition &&
      (isOwn || setup || scores || ["setup", "scores"].some((name) => control(name) === document.activeElement)),
    own: isOwn,
    transparent: control("transparent").checked,
    here: show === "view=study" && link.at,
  };
  for (const part of form.querySelectorAll("[data-for]"))
    part.toggleAttribute("hidden", !shown[part.getAttribute("data-for") ?? ""]);
}

/** @param {Choices} game Whether only the game can say if it works. */
export const needsChecking = (game) =>
  !!(
    game.moves ||
    game.setup ||
    game.scores ||
    game.view ||
    game.puzzle === "own" ||
    form.querySelector("label:not([hidden]) [data-stray]:checked")
  );

/** @type {(value: unknown, high: number) => boolean} */
const isUpTo = (value, high) => /^\d+$/.test(String(value)) && Number(value) >= 1 && Number(value) <= high;

/** @param {string} list The game would take such text for a sentence's punctuation round its link, and drop it. */
function strayText(list) {
  if (list.length > LONGEST_LINES)
    return _("The list of lines is too long: the limit is {limit} characters.", { limit: LONGEST_LINES });
  const lines = list.split(",");
  const at = lines.findIndex((line) => /[^a-z0-9-]|-$/.test(line));
  return at < 0
    ? ""
    : _("Move {number}: {cause}", {
        number: at + 1,
        cause: _("{value} is not a line: write two dots, such as a1-b1.", { value: lines[at] }),
      });
}

/** @param {Choices} game What can be seen to be wrong without the rules. */
export function mistake(game) {
  const { show, players, first, accent } = values();
  if (accent.trim() && !colourOf(accent)) return _("Write the accent colour in hex digits, such as #a51c30.");
  if (show === "puzzle" && !isUpTo(game.puzzle, PUZZLE_COUNT))
    return _("The puzzle must be a whole number from {low} to {high}, not {value}.", {
      low: 1,
      high: PUZZLE_COUNT,
      value: `“${game.puzzle}”`,
    });
  if (game.first && !isUpTo(first, Number(players)))
    return _("The first seat must be a whole number from {low} to {high}, not {value}.", {
      low: 1,
      high: players,
      value: first,
    });
  if (game.view && !game["#study"])
    return _("Make a study on the analysis board first, then press “Embed as a study” there.");
  if (game.puzzle === "own" && !game.moves && !game.setup)
    return _("Give the puzzle’s position: type its lines, or paste its link.");
  if ([game["#task"], game["#answer"]].some((words) => words && words.length > LONGEST_WORDS))
    return _("That text is too long: the limit is {limit} characters.", { limit: LONGEST_WORDS });
  if (/[?&]game=/.test(String(game.moves)))
    return _("That link names a game that is saved on one device. Use the link that Share gives.");
  return strayText(game.moves || "") || strayText(game.setup || "");
}
