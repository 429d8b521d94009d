// Turns a pointer's path into lines: a drag from dot to dot, a tap on each dot, or a tap between them.
// It knows no page. Points are in boxes, from the lower left dot, and a dot is a point of whole numbers.

/** @typedef {[number, number]} Point */
/**
 * @typedef {object} Paper
 * @property {(line: string) => "free" | "drawn" | null} state Null is off the board.
 * @property {() => "draw" | "edit" | null} mode What the player may do now. In editing, drawn lines count too.
 * @property {(line: string) => void} draw
 * @property {(box: string) => void} tapBox
 * @property {(aimed: string | null, from: Point | null, to: Point | null) => void} preview
 */

const GRIP = 0.36; // a drag that begins this near a dot is a stroke, and never scrolls
const ON_A_DOT = 0.3;
const ARRIVED = 0.25;
const NEAR_ENOUGH = 0.45; // to a stroke's second dot, for letting go to draw it
const OVERSHOOT = 0.35; // more than that, straight on past the dot
const [REACH, BORDER_REACH, ON_A_LINE] = [0.55, 0.34, 0.11];
const SWIPE_PIXELS = 14;
// A press this soon after one that drew, and this near it, is half of a double tap.
const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS, DOUBLE_TAP_BOXES] = [450, 32, 0.45];

/** @type {(a: Point, b: Point) => number} */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(point: Point) => Point} */
const nearestDot = ([x, y]) => [Math.round(x), Math.round(y)];
/** @param {Point} dot */
const nameOf = ([x, y]) => String.fromCharCode(97 + x) + (y + 1);
/** @type {(a: Point, b: Point) => string} */
const lineOf = (a, b) => (a[0] + a[1] < b[0] + b[1] ? [a, b] : [b, a]).map(nameOf).join("-");

/** @type {(corner: Point) => [Point, Point][]} */
function sidesOf([x, y]) {
  /** @type {Point[]} */
  const [a, b, c, d] = [
    [x, y],
    [x + 1, y],
    [x, y + 1],
    [x + 1, y + 1],
  ];
  return [
    [a, b],
    [a, c],
    [b, d],
    [c, d],
  ];
}

/** @param {Paper} paper */
export function pencil(paper) {
  /** @type {Point | null} The dot that the stroke has reached, or that was tapped. */
  let anchor = null;
  /** @type {{ at: Point, pixel: Point, last: Point, isStroke: boolean, hasMoved: boolean } | null} */
  let press = null;
  /** @type {{ at: Point, pixel: Point, time: number, line: string } | null} */
  let lastTap = null;

  /** @param {string} line */
  const isAllowed = (line) =>
    !!paper.mode() && (paper.state(line) === "free" || (paper.mode() === "edit" && !!paper.state(line)));
  /** @param {Point} corner */
  const drawnSides = (corner) => sidesOf(corner).filter((side) => paper.state(lineOf(...side)) === "drawn").length;
  /** @type {(a: Point, b: Point) => boolean} */
  function takesABox(a, b) {
    const [x, y] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
    return drawnSides([x, y]) === 3 || drawnSides(a[1] === b[1] ? [x, y - 1] : [x - 1, y]) === 3;
  }

  /** @type {(point: Point, reach: number) => Point | null} */
  function dotAt(point, reach) {
    const [x, y] = nearestDot(point);
    const exists = [-1, 1].some((by) => paper.state(lineOf([x, y], [x + by, y])));
    return exists && apart(point, [x, y]) <= reach ? [x, y] : null;
  }

  /** @type {(point: Point, reach: number) => string | null} From the anchor to a neighbour at this point. */
  function lineTo(point, reach) {
    const dot = dotAt(point, reach);
    return anchor && dot && apart(anchor, dot) === 1 && isAllowed(lineOf(anchor, dot)) ? lineOf(anchor, dot) : null;
  }

  /** @type {(point: Point) => string | null} The nearest line within reach, unless a drawn one was plainly meant. */
  function lineAt([x, y]) {
    const sides = sidesOf([Math.floor(x), Math.floor(y)]).map(([a, b]) => ({
      line: lineOf(a, b),
      distance: Math.hypot(Math.max(a[0] - x, 0, x - b[0]), Math.max(a[1] - y, 0, y - b[1])),
    }));
    const near = sides.filter(({ line }) => paper.state(line)).sort((a, b) => a.distance - b.distance);
    const found = near.find(({ line }) => isAllowed(line));
    if (!found || found.distance > (near.length === 4 ? REACH : BORDER_REACH)) return null;
    const nearest = near[0].distance;
    return found.distance === nearest || (nearest > ON_A_LINE && found.distance < nearest * 1.6) ? found.line : null;
  }

  /** @type {(point: Point) => Point | null} In editing, the middle of a closed box is the box. */
  function boxAt([x, y]) {
    const corner = /** @type {Point} */ ([Math.floor(x), Math.floor(y)]);
    const isMiddle = apart([x - 0.5, y - 0.5], corner) < ON_A_DOT;
    return paper.mode() === "edit" && isMiddle && drawnSides(corner) === 4 ? corner : null;
  }

  /** @type {(point: Point) => Point | null} Further out, a tap still means the dot if it is as near two of its lines. */
  function dotTapped(point) {
    const [less, more] = point.map((each) => Math.abs(each - Math.round(each))).sort((a, b) => a - b);
    return dotAt(point, less > 0.7 * more || lineTo(point, NEAR_ENOUGH) ? NEAR_ENOUGH : ON_A_DOT);
  }

  /** @type {(point: Point) => string | null} What a tap here would draw. On a dot, it never guesses. */
  const tapped = (point) => (dotTapped(point) ? lineTo(point, NEAR_ENOUGH) : boxAt(point) ? null : lineAt(point));

  /** @type {(point: Point) => Point | null} The dot at which a stroke that is let go here would end. */
  function endOfStroke(point) {
    const from = anchor ?? point;
    const length = apart(from, point);
    const share = length > 1 ? Math.max(1, length - OVERSHOOT) / length : 1;
    const end = /** @type {Point} */ (point.map((each, axis) => from[axis] + (each - from[axis]) * share));
    return lineTo(end, NEAR_ENOUGH) ? nearestDot(end) : null;
  }

  /** @param {Point} point The stroke runs on along drawn lines, and draws at once any line that takes a box. */
  function follow(point) {
    const dot = dotAt(point, ARRIVED);
    if (!anchor || !dot || apart(anchor, dot) !== 1 || paper.mode() !== "draw") return;
    const line = lineOf(anchor, dot);
    if (paper.state(line) === "free" && takesABox(anchor, dot)) paper.draw(line);
    if (paper.state(line) === "drawn") anchor = dot;
  }

  /** @param {string | null} [aimed] */
  function rest(aimed = null) {
    press = null;
    paper.preview(aimed, anchor, anchor);
  }

  return {
    /** @type {(at: Point, pixel: Point, time: number) => void} */
    down(at, pixel, time) {
      const isStroke = !!dotAt(at, GRIP); // which may begin just before the turn does
      if (!paper.mode() && !isStroke) return;
      if (lastTap && time > lastTap.time && time - lastTap.time < DOUBLE_TAP_MS && lineAt(at) !== lastTap.line) {
        const isNear = apart(pixel, lastTap.pixel) < DOUBLE_TAP_PIXELS && apart(at, lastTap.at) < DOUBLE_TAP_BOXES;
        if (isNear && !dotTapped(at)) return void (lastTap.time = time);
      }
      press = { at, pixel, last: at, isStroke, hasMoved: false };
      const dot = anchor ?? dotTapped(at);
      paper.preview(tapped(at), dot, dot);
    },
    /** @type {(at: Point, pixel: Point, isFinger: boolean) => void} */
    move(at, pixel, isFinger) {
      if (!press?.isStroke) {
        if (press && apart(pixel, press.pixel) > SWIPE_PIXELS)
          rest(); // it is scrolling, or has thought again
        else if (!press && !isFinger) paper.preview(tapped(at), anchor, anchor);
        return;
      }
      if (!press.hasMoved && apart(at, press.at) < ARRIVED) return;
      if (!press.hasMoved) [anchor, press.hasMoved] = [nearestDot(press.at), true];
      const { last } = press; // a quick stroke has few events, and may pass a dot between two of them
      const count = Math.ceil(apart(last, at) * 10);
      for (let n = 1; n <= count; n++)
        follow([last[0] + ((at[0] - last[0]) * n) / count, last[1] + ((at[1] - last[1]) * n) / count]);
      if (!press) return;
      press.last = at;
      const end = endOfStroke(at);
      paper.preview(end && lineTo(end, 0), anchor, end ?? at);
    },
    /** @type {(at: Point, pixel: Point, time: number) => void} */
    up(at, pixel, time) {
      if (!press) return;
      const point = press.at; // wherever a finger rolls as it lifts
      const isTap = !press.hasMoved;
      const line = isTap ? tapped(point) : lineTo(endOfStroke(at) ?? at, 0);
      const [dot, box] = isTap && !line && paper.mode() ? [dotTapped(point), boxAt(point)] : [];
      anchor = dot && !(anchor && !apart(anchor, dot)) ? dot : null;
      lastTap = line && isTap ? { at, pixel, time, line } : null;
      rest();
      if (line) paper.draw(line);
      else if (box) paper.tapBox(nameOf(box));
    },
    /** The pointer has gone. A tapped dot still waits for its neighbour. */
    leave() {
      if (press?.hasMoved) anchor = null;
      rest();
    },
    reset() {
      anchor = null;
      rest();
    },
  };
}
