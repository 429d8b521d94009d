// Light or dark: as the address says, or the player, or else the device.
import { parameters, preferences } from "./visit.js";

export const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {unknown} */
let theme = parameters.theme ?? preferences.get("theme");

export const isDark = () => theme === "dark" || (theme !== "light" && deviceIsDark.matches);

export function showTheme() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
}

export function reloadTheme() {
  theme = parameters.theme ?? preferences.get("theme");
}

export function switchTheme() {
  const wantsDark = !isDark();
  theme = wantsDark === deviceIsDark.matches ? "auto" : wantsDark ? "dark" : "light";
  preferences.set("theme", theme);
}
