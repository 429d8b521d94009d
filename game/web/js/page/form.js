// The set-up form works, and remembers its choices, before Python has started.
import { byId } from "./dom.js";
import { _ } from "../i18n/messages.js";

const form = /** @type {HTMLFormElement} */ (byId("form"));
const options = /** @type {HTMLDetailsElement} */ (byId("options"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const SEATS = ["1", "2", "3", "4"];

export function fields(id = "form") {
  return /** @type {Record<string, string>} */ (
    Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (byId(id))))
  );
}

/** @param {string} name */
function choicesOf(name) {
  const choices = form.querySelectorAll(
    `[type=radio][name="${CSS.escape(name)}"], select[name="${CSS.escape(name)}"] option`,
  );
  return /** @type {HTMLOptionElement[]} */ ([...choices]);
}

/** @param {string} name */
function chosenText(name) {
  const choice = choicesOf(name).find(({ value }) => value === field(name).value);
  return choice?.label ?? choice?.parentElement?.textContent ?? "";
}

const bots = choicesOf("bot").slice(1);
for (const seat of SEATS) field(`seat${seat}`).append(...bots.map(({ value }) => new Option("", value)));

/** @param {unknown} values */
export function fill(values) {
  for (const [name, value] of Object.entries(values ?? {})) {
    const choices = choicesOf(name);
    if (choices.length ? choices.some((choice) => choice.value === value) : field(name) && typeof value === "string")
      field(name).value = value;
  }
}

/** @param {Record<string, string>} parameters */
export function fillFromLink(parameters) {
  const [, columns, rows] = /^([2-9])x([2-9])$/.exec(parameters.size) ?? [];
  if (columns) fill({ size: "custom", columns, rows, picked: "yes" });
  if (parameters.level) fill({ bot: "" });
  fill(Object.fromEntries(["mode", ...FORM_PARAMETERS].map((name) => [name, parameters[name]])));
}

/** @param {string} players */
export const usualSize = (players) => choicesOf("players").find((choice) => choice.value === players)?.dataset.size;

/** @param {string} name */
function labelSteps(name) {
  for (const option of choicesOf(name).filter(({ value }) => Number(value)))
    option[name === "bot" ? "label" : "text"] = `${option.value} · ${bots[Number(option.value) - 1].text}`;
}

/** @type {(chosen: Record<string, string>, shown: Record<string, boolean>) => string[]} Whatever is folded away and not the default. */
function unusualChoices(chosen, shown) {
  const size = chosen.size === "custom" ? `${chosen.columns}x${chosen.rows}` : chosen.size;
  const seats = SEATS.slice(0, shown.local ? Number(chosen.players) : 0).map((seat) =>
    [chosen[`name${seat}`].trim(), chosen[`seat${seat}`] !== "human" && chosenText(`seat${seat}`)]
      .filter(Boolean)
      .join(": "),
  );
  const unusual = [
    chosen.players !== "2" && _("Players: {count}", { count: chosen.players }),
    size !== usualSize(chosen.players) && size.replace("x", "×"),
    shown.level && chosen.level !== "medium" && chosenText("level"),
    shown.single && chosen.bot && chosenText("bot"),
    shown.strength && chosen.strength !== "4" && chosenText("strength"),
    ...seats,
    chosen.first !== "1" && _("Starts: {name}", { name: chosenText("first") }),
  ];
  return /** @type {string[]} */ (unusual.filter(Boolean));
}

export function refreshForm() {
  const players = field("players").value;
  if (!field("picked").value) field("size").value = usualSize(players) ?? "";
  if (field("first").value > players) field("first").value = "1";
  for (const name of ["bot", ...SEATS.map((seat) => `seat${seat}`)]) labelSteps(name);
  for (const option of choicesOf("first")) option.hidden = option.disabled = option.value > players;
  const chosen = fields();
  const { mode, size } = chosen;
  for (const option of choicesOf("first")) {
    const colour = field(`name${option.value}`).placeholder;
    const name = mode === "local" ? chosen[`name${option.value}`].trim() : "";
    const bot = players === "2" ? _("The bot") : _("{colour} bot", { colour });
    option.text = name || (mode !== "single" ? colour : option.index ? bot : _("You"));
  }
  const level = mode === "single" && !chosen.bot;
  const levels = level
    ? [chosen.level]
    : mode === "local"
      ? SEATS.slice(0, Number(players)).map((seat) => chosen[`seat${seat}`])
      : [];
  /** @type {Record<string, boolean>} */
  const shown = { [mode]: true, level, custom: size === "custom", strength: levels.includes("hard") };
  for (const part of form.querySelectorAll("[data-for]"))
    part.toggleAttribute("hidden", !shown[part.getAttribute("data-for") ?? ""]);
  Object.assign(form.dataset, { mode, players, size });
  const summary = /** @type {HTMLElement} */ (options.firstElementChild);
  for (const chip of summary.querySelectorAll("bdi")) chip.remove();
  summary.append(
    ...unusualChoices(chosen, shown).map((textContent) =>
      Object.assign(document.createElement("bdi"), { textContent }),
    ),
  );
  byId("start").textContent = mode === "online" ? _("Create room") : _("Play");
  byId("standard-preview").innerHTML = document.getElementById(`preview-${size}`)?.textContent ?? "";
}

/** @param {() => void} changed */
export function watchForm(changed) {
  refreshForm();
  // Pressing the size that is already chosen fires no change, but it is a pick all the same.
  for (const kind of ["click", "change"])
    form.addEventListener(kind, ({ target }) => {
      const { name, id, value } = /** @type {HTMLInputElement} */ (target);
      if (name === "size") field("picked").value = "yes";
      else if (id === "reset") {
        const { mode, clock, name: ownName } = fields();
        form.reset();
        fill({ mode, clock, name: ownName, picked: "" });
      } else if (kind === "click") return;
      if (name === "mode") options.open ||= value !== "single"; // friends want their seats and names next
      refreshForm();
      changed();
    });
}
