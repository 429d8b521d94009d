// Light or dark: as the address says, or the player, or else the device.
import { parameters, preferences } from "./visit.js";

export const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");
// An embed that shows its host's background cannot keep a reader's choice.
const wanted = () => parameters.theme ?? parameters.background ?? preferences.get("theme");
/** @type {unknown} */
let theme = wanted();

export const isDark = () => theme === "dark" || (theme !== "light" && deviceIsDark.matches);

export function showTheme() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
}

export function reloadTheme() {
  theme = wanted();
}

export function switchTheme() {
  const wantsDark = !isDark();
  theme = wantsDark === deviceIsDark.matches ? "auto" : wantsDark ? "dark" : "light";
  preferences.set("theme", theme);
}
