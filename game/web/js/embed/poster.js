// Before Play, an embed shows its position's lines. The build drew the boards and listed the exercises' lines.
import { byId, root } from "../page/dom.js";

/** @typedef {import("../page/address.js").Address} Address */
/** @typedef {{ size?: string, lines: string[], mask?: string }} Poster `mask` has a bit for each line of the board, in order. */

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} is missing`);
  return response;
}

/** @type {(address: Address, day: number) => Promise<Poster>} */
async function ofExercise({ lesson, step = "1", puzzle }, day) {
  const { lessons, puzzles, daily } = await (await fetched(POSTERS.exercises)).json();
  const steps = lessons[Number(lesson)];
  const code = lesson
    ? (steps[Number(step) - 1] ?? steps[0])
    : puzzles[(puzzle === "daily" ? daily[day % daily.length] : Number(puzzle)) - 1];
  const [size, mask] = code.split(":");
  return { size, mask, lines: [] };
}

/** @type {(page: import("./place.js").Page, address: Address) => Poster} */
function ofPosition({ usualSize }, { size, players, scores = "0-0", setup, moves }) {
  return {
    size: size?.replace(/\D+/, "x") ?? usualSize(players ?? String(scores.split("-").length)),
    lines: [setup, moves].join().split(","),
  };
}

/** @param {string} name However it is spelt. */
const dotsOf = (name) =>
  String(
    name
      .toLowerCase()
      .match(/[a-z]\d+/g)
      ?.sort(),
  );

let latest = 0;

/** @type {(page: import("./place.js").Page, address: Address, saved: { size: string, setup?: string[], moves: string[] } | undefined, day: number) => Promise<void>} */
export async function drawPoster(page, address, saved, day) {
  const [board, call] = [byId("board"), ++latest];
  const isNumbered = address.lesson || (address.puzzle && address.puzzle !== "own");
  /** @type {Poster} */
  const {
    size = "",
    lines,
    mask = "0",
  } = saved
    ? { size: saved.size, lines: [...(saved.setup ?? []), ...saved.moves] }
    : isNumbered
      ? await ofExercise(address, day)
      : ofPosition(page, address);
  if (!/^[2-9]x[2-9]$/.test(size)) return;
  const svg =
    document.getElementById(`board-${size}`)?.textContent ??
    (await (await fetched(POSTERS.board.replace("SIZE", size))).text());
  if (call !== latest || !root.hasAttribute("data-placeholder")) return;
  page.layOutBoard(size, svg);
  board.firstElementChild?.removeAttribute("data-size"); // so Python lays out a board of its own
  const [drawn, bits] = [new Set(lines.map(dotsOf)), BigInt(`0x${mask}`)];
  board.querySelectorAll("[data-line]").forEach((line, at) => {
    if (drawn.has(dotsOf(line.getAttribute("data-line") ?? "")) || (bits >> BigInt(at)) & 1n)
      line.setAttribute("data-by", "0");
  });
}
