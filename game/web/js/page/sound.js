// Plays the notes of game/view/sounds.py.
import { lastInput } from "./screens.js";
import { preferences } from "./visit.js";

const VOLUME = 0.06;
/** @type {AudioContext | undefined} */
let audio;

/** @param {string} json A list of [hertz, start, length]. */
export function sound(json) {
  if (!lastInput || preferences.get("muted") === true || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  for (const [pitch, delay, length] of JSON.parse(json)) {
    const [tone, fade, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
    tone.type = "triangle";
    tone.frequency.value = pitch;
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.0001, start + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
