// A clock on a player's card counts down by itself. Python sets it, and alone decides when time is up.
const LOW_SECONDS = 10;
/** @type {Map<Element, number>} */
const timers = new Map();

/** @type {(element: Element, setting: string) => void} The setting is the seconds left, then 1 if it runs. */
export function setClock(element, setting) {
  const [seconds, isRunning] = setting.split(" ").map(Number);
  const began = performance.now();
  function show() {
    const left = Math.max(0, seconds - (isRunning * (performance.now() - began)) / 1000);
    const whole = Math.ceil(left);
    element.textContent = setting && `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
    element.toggleAttribute("data-low", left <= LOW_SECONDS);
    if (isRunning && left) timers.set(element, window.setTimeout(show, (left - whole + 1) * 1000));
  }
  clearTimeout(timers.get(element));
  show();
}
