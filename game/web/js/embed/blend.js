// Makes an embed look like its host's own: `accent`, `background=transparent` and `header=0`.
import { colourOf, readableOn, textOn } from "../page/contrast.js";
import { byId, root } from "../page/dom.js";

const EXAMPLES = { accent: "a51c30", background: "transparent", header: "0" };

/** @param {import("../page/contrast.js").Colour} colour Buttons take it as it is, and links as near as can be read. */
function accentRules(colour) {
  const shown = root.dataset.theme;
  const rules = ["light", "dark"].map((theme) => {
    root.dataset.theme = theme;
    const papers = ["--paper", "--sheet"].map((name) => colourOf(getComputedStyle(root).getPropertyValue(name)) ?? []);
    return `html:root[data-theme=${theme}]{--accent:rgb(${readableOn(colour, papers)})}`;
  });
  root.dataset.theme = shown;
  return `${rules.join("")}:root{--button:rgb(${colour});--on-button:rgb(${textOn(colour)})}`;
}

// A reader still needs to mute the game, to start it again and to take it along. From Play on, those lie under it.
function dropHeader() {
  const foot = Object.assign(document.createElement("div"), { id: "foot" });
  foot.append(...document.querySelectorAll("#restart, #full-page, #mute"));
  byId("dialog").before(foot);
}

/** @param {import("./place.js").Page} page */
export function blend({ parameters, showAlert, _ }) {
  // An unescaped "#" ends the query, and leaves the colour in the fragment.
  const isCut = location.search.endsWith("accent=") && location.hash;
  const { accent = isCut ? location.hash.split("&")[0] : "", background = "", header = "1" } = parameters;
  const colour = isCut ? undefined : colourOf(accent);
  const css = STYLES + (colour ? accentRules(colour) : "");
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
  root.toggleAttribute("data-accent", !!colour);
  root.toggleAttribute("data-transparent", background === "transparent");
  if (root.toggleAttribute("data-headless", header === "0")) dropHeader();

  /** @type {(name: keyof typeof EXAMPLES, value: string) => void} */
  const refuse = (name, value) =>
    showAlert(
      _("This link has a mistake: {wrong}. Write it as in {right}, or leave it out.", {
        wrong: `${name}=${value.slice(0, 40)}`,
        right: `${name}=${EXAMPLES[name]}`,
      }),
    );
  if (!["0", "1"].includes(header)) refuse("header", header);
  if (background && background !== "transparent") refuse("background", background);
  if (accent && !colour) refuse("accent", accent);
}
