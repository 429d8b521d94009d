// The theme and mute buttons, and on a narrow screen the button that shows them.
import { byId, closest } from "./dom.js";
import { deviceIsDark, isDark, reloadTheme, showTheme, switchTheme } from "./theme.js";
import { preferences } from "./visit.js";

function show() {
  showTheme();
  byId("theme").setAttribute("aria-pressed", String(isDark()));
  byId("mute").setAttribute("aria-pressed", String(preferences.get("muted") === true));
}

export function reloadHeader() {
  reloadTheme();
  show();
}

export function setUpHeader() {
  deviceIsDark.onchange = show;
  const opener = byId("open-settings");
  addEventListener("click", (event) => {
    if (!closest(event, "#settings"))
      opener.ariaExpanded = String(!!closest(event, "#open-settings") && opener.ariaExpanded !== "true");
  });
  byId("theme").onclick = () => {
    switchTheme();
    show();
  };
  byId("mute").onclick = () => {
    preferences.set("muted", preferences.get("muted") !== true);
    show();
  };
  show();
}
