// What Tab, Enter and Backspace do to Python code.

const SPACES = "    ";

/** @typedef {{ from: number, to: number, text: string, isSelected?: boolean }} Replacement */

/**
 * Nothing, where the browser's own way is right.
 * @type {(key: string, code: string, start: number, end: number) => Replacement | undefined}
 */
export function indent(key, code, start, end) {
  const unit = /^\t/m.test(code) ? "\t" : SPACES; // Python refuses a mixture
  const lineStart = code.slice(0, start).lastIndexOf("\n") + 1;
  const before = code.slice(lineStart, start);
  const outdented = (/** @type {string} */ line) => line.replace(/^(\t| {1,4})/, "");
  if (key === "Enter") {
    const margin = before.replace(/[^ \t].*/s, "");
    if (/^[^#]*:\s*(#.*)?$/.test(before)) return { from: start, to: end, text: `\n${margin}${unit}` };
    const endsBlock = /^\s*(return|raise|break|continue|pass)\b/.test(before) && !/[[({,\\]\s*$/.test(before);
    return { from: start, to: end, text: `\n${endsBlock ? outdented(margin) : margin}` };
  }
  if (key === "Backspace" && start === end && /^ +$/.test(before))
    return { from: start - (before.length % SPACES.length || SPACES.length), to: end, text: "" };
  if (key === "Tab" && start === end)
    return { from: start, to: end, text: unit.slice(unit === SPACES ? before.length % SPACES.length : 0) };
  if (key === "Shift+Tab" && start === end) {
    const [margin] = /^[ \t]*/.exec(code.slice(lineStart)) ?? [""];
    const to = Math.max(end, lineStart + margin.length);
    return { from: lineStart, to, text: outdented(code.slice(lineStart, to)) };
  }
  if (key === "Tab" || key === "Shift+Tab") {
    const to = `${code}\n`.indexOf("\n", end - 1);
    const lines = code.slice(lineStart, to).split("\n");
    const text = lines.map(key === "Tab" ? (line) => line && unit + line : outdented).join("\n");
    return { from: lineStart, to, text, isSelected: true };
  }
}
