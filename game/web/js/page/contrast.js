// A snippet's accent may be any colour, so what is written on it, or in it, is made readable here.

/** @typedef {number[]} Colour Red, green and blue, to 255. */

const READABLE = 4.5; // WCAG's contrast for text
const [BLACK, WHITE] = [0, 255].map((each) => [each, each, each]);

/** @type {(text: string) => Colour | undefined} Three or six hex digits. */
export function colourOf(text) {
  const [, digits] = /^#?((?:[\da-f]{3}){1,2})$/i.exec(text.trim()) ?? [];
  return digits?.match(digits.length === 3 ? /./g : /../g)?.map((each) => parseInt(each.padEnd(2, each), 16));
}

/** @param {Colour} colour */
function luminance(colour) {
  const [red, green, blue] = colour.map((byte) => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @param {Colour[]} pair */
function contrast(...pair) {
  const levels = pair.map((each) => luminance(each) + 0.05);
  return Math.max(...levels) / Math.min(...levels);
}

/** @param {Colour} background One of the two always reaches 4.5. */
export const textOn = (background) => (contrast(background, WHITE) >= READABLE ? WHITE : BLACK);

/** @type {(colour: Colour, backgrounds: Colour[]) => Colour} No darker, or no lighter, than it must be. */
export function readableOn(colour, backgrounds) {
  const end = textOn(backgrounds[0]);
  const shades = Array.from({ length: 50 }, (_, step) =>
    colour.map((byte, at) => Math.round(byte + ((end[at] - byte) * step) / 50)),
  );
  return shades.find((shade) => backgrounds.every((each) => contrast(shade, each) >= READABLE)) ?? end;
}
