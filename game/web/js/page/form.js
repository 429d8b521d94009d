// The set-up form works, and remembers its choices, before Python has started.
import { _ } from "../i18n/messages.js";
import { byId, closest } from "./dom.js";
import { stepOf } from "./levels.js";
import { chooseLooks, showEmblem } from "./looks.js";

const form = /** @type {HTMLFormElement} */ (byId("form"));
const options = /** @type {HTMLDetailsElement} */ (byId("options"));
const opponent = /** @type {HTMLDetailsElement} */ (byId("opponent"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const SEATS = ["1", "2", "3", "4"];
const USUAL = { players: "2", picked: "", first: "1", clock: "", variant: "", boxes: "0", ahead: "1" };

export function fields(id = "form") {
  const values = /** @type {Record<string, string>} */ (
    Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (byId(id))))
  );
  return values.mode === "online" && values.when === "days" ? { ...values, clock: "days" } : values;
}

/** @param {string} name */
function choicesOf(name) {
  const choices = form.querySelectorAll(
    `[type=radio][name="${CSS.escape(name)}"], select[name="${CSS.escape(name)}"] option`,
  );
  return /** @type {HTMLOptionElement[]} */ ([...choices]);
}

/** @param {string} name */
const chosenText = (name) => choicesOf(name).find(({ value }) => value === field(name).value)?.label ?? "";
/** @param {number} step */
const wordsOfBot = (step) =>
  [...(choicesOf("bot")[step - 1].parentElement?.children ?? [])].map((each) => each.textContent).filter(Boolean);
/** @param {string} colour */
const colourName = (colour) => document.querySelector(`#looks .seat${colour}`)?.textContent ?? "";

for (const seat of SEATS) field(`seat${seat}`).append(...choicesOf("bot").map(({ value }) => new Option("", value)));

/** @param {unknown} given What a link or an earlier visit says. Whatever the form does not offer is passed over. */
export function fill(given) {
  const values = Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => typeof value === "string"));
  const { level, strength, clock } = values;
  if (level) values.bot ||= stepOf(level, strength);
  if (clock === "days") values.when = clock;
  for (const name of SEATS.map((seat) => `seat${seat}`))
    if (values[name]) values[name] = stepOf(values[name], strength);
  for (const [name, value] of Object.entries(values)) {
    const choices = choicesOf(name);
    if (choices.length ? choices.some((choice) => choice.value === value) : field(name)?.nodeName === "INPUT")
      field(name).value = value;
  }
}

/** @param {Record<string, string>} parameters */
export function fillFromLink(parameters) {
  const [, columns, rows] = /^([2-9])x([2-9])$/.exec(parameters.size) ?? [];
  if (columns) fill({ size: "custom", columns, rows, picked: "yes" });
  fill(Object.fromEntries(["mode", ...FORM_PARAMETERS].map((name) => [name, parameters[name]])));
}

/** @param {string} players */
export const usualSize = (players) => choicesOf("players").find((choice) => choice.value === players)?.dataset.size;

/** @type {(chosen: Record<string, string>) => string[]} Whatever is folded away and not the default. */
function unusualChoices(chosen) {
  const size = chosen.size === "custom" ? `${chosen.columns}x${chosen.rows}` : chosen.size;
  const unusual = [
    chosen.mode === "single" && chosen.players !== "2" && _("Players: {count}", { count: chosen.players }),
    size !== usualSize(chosen.players) && size.replace("x", "×"),
    chosen.first !== "1" && _("Starts: {name}", { name: chosenText("first") }),
    chosen.clock !== "days" && chosen.clock && chosenText("clock"),
    chosen.variant && chosenText("variant"),
    chosen.boxes !== "0" && _("{name}: {score}", { name: chosenText("ahead"), score: `+${chosen.boxes}` }),
  ];
  return /** @type {string[]} */ (unusual.filter(Boolean));
}

/** @type {(chosen: Record<string, string>, seat: string) => string} */
export function seatName(chosen, seat) {
  const { mode, players, bot } = chosen;
  if (mode === "local") return chosen[`name${seat}`].trim() || colourName(chosen[`colour${seat}`]);
  if (seat === "1") return _("You");
  return players !== "2"
    ? _("Seat {number}", { number: seat })
    : mode === "single"
      ? wordsOfBot(Number(bot))[0]
      : _("Your friend");
}

export function refreshForm() {
  const players = field("players").value;
  if (!field("picked").value) field("size").value = usualSize(players) ?? "";
  for (const name of ["first", "ahead"]) if (field(name).value > players) field(name).value = "1";
  const sides =
    field("size").value === "custom"
      ? ["columns", "rows"].map((name) => field(name).value)
      : field("size").value.split("x");
  const mostAhead = Math.floor((Number(sides[0]) * Number(sides[1]) - 1) / 2); // as game/rules/starts.py has it
  if (Number(field("boxes").value) > mostAhead) field("boxes").value = String(mostAhead);
  for (const option of choicesOf("boxes")) option.hidden = option.disabled = Number(option.value) > mostAhead;
  const chosen = fields();
  const { mode, size, bot } = chosen;
  for (const option of [...choicesOf("first"), ...choicesOf("ahead")]) {
    option.hidden = option.disabled = option.value > players;
    option.text = seatName(chosen, option.value);
  }
  for (const seat of SEATS) {
    field(`name${seat}`).placeholder = colourName(chosen[`colour${seat}`]);
    for (const option of choicesOf(`seat${seat}`).slice(1)) option.text = wordsOfBot(Number(option.value)).join(" · ");
  }
  for (const button of document.querySelectorAll("[data-looks]")) {
    const seat = button.getAttribute("data-looks");
    button.toggleAttribute("inert", !!Number(chosen[`seat${seat}`])); // a bot has its own face
    showEmblem(
      button,
      String(Number(chosen[`seat${seat}`]) || chosen[`animal${seat}`]),
      chosen[`colour${seat}`] || "1",
    );
  }
  opponent.querySelector("use")?.setAttribute("href", `#face-${bot}`);
  opponent.querySelector(".name")?.replaceChildren(wordsOfBot(Number(bot)).join(" · "));
  /** @type {Record<string, boolean>} */
  const shown = {
    [mode]: true,
    custom: size === "custom",
    ahead: chosen.boxes !== "0",
    timed: chosen.clock !== "days",
  };
  for (const part of form.querySelectorAll("[data-for]"))
    part.toggleAttribute("hidden", !shown[part.getAttribute("data-for") ?? ""]);
  // Friends want to say how many they are. Against a bot, that is one of the options.
  if (mode !== form.dataset.mode)
    mode === "single" ? options.lastElementChild?.prepend(byId("table")) : byId("versus").before(byId("table"));
  Object.assign(form.dataset, { mode, players });
  const summary = /** @type {HTMLElement} */ (options.firstElementChild);
  for (const chip of summary.querySelectorAll("bdi")) chip.remove();
  summary.append(
    ...unusualChoices(chosen).map((textContent) => Object.assign(document.createElement("bdi"), { textContent })),
  );
  byId("start").textContent = mode === "online" ? _("Create room") : _("Play");
}

/** @type {(seat: string, animal: string, colour: string) => void} In Local, whoever had that colour gets this seat's. */
function setLooks(seat, animal, colour) {
  const holder = seat && SEATS.find((other) => field(`colour${other}`).value === colour);
  if (holder) field(`colour${holder}`).value = field(`colour${seat}`).value;
  fill({ [`animal${seat}`]: animal, [`colour${seat}`]: colour });
}

/** @param {() => void} changed */
export function watchForm(changed) {
  function note() {
    refreshForm();
    changed();
  }
  refreshForm();
  form.addEventListener("change", note);
  form.addEventListener("click", ({ target, detail }) => {
    const { name, id } = /** @type {HTMLInputElement} */ (target);
    // Pressing the size that is already chosen fires no change, but it is a pick all the same.
    if (name === "size") field("picked").value = "yes";
    else if (name === "bot" && detail)
      opponent.open = false; // arrow keys click too, on their way along
    // By correspondence, a friend who opens the link can then move at once.
    else if (name === "when") field("first").value = field("when").value === "days" ? field("players").value : "1";
    else if (id === "reset-options") fill(USUAL);
    else return;
    note();
  });
  addEventListener("click", (event) => {
    const seat = closest(event, "[data-looks]")?.dataset.looks;
    if (seat === undefined) return;
    chooseLooks(field(`animal${seat}`).value, field(`colour${seat}`).value || "1", (animal, colour) => {
      setLooks(seat, animal, colour);
      note();
    });
  });
}

/** @type {(before: number, step: number) => void} The opponent follows the player up the ladder, unless they chose another. */
export function climb(before, step) {
  if (Number(field("bot").value) === before) fill({ bot: String(step) });
  refreshForm();
}
