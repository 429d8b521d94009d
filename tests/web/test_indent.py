"""The editor's keys. A bar is the caret, and two bars are a selection."""

from tests.web.scripts import run

PRESS = """([key, marked]) => {
  const code = marked.replaceAll("|", ""), start = marked.indexOf("|");
  const change = script.indent(key, code, start, Math.max(start, marked.lastIndexOf("|") - 1));
  if (!change) return null;
  return code.slice(0, change.from) + (change.isSelected ? "|" : "") + change.text + "|" + code.slice(change.to);
}"""
CASES = {
    ("Enter", "  a = 1|"): "  a = 1\n  |",
    ("Enter", "if a:  # why|b"): "if a:  # why\n    |b",
    ("Enter", "a  # note:|"): "a  # note:\n|",
    ("Enter", "if a:\n\tif b:|"): "if a:\n\tif b:\n\t\t|",
    ("Enter", "        return a|"): "        return a\n    |",
    ("Enter", "    return (|"): "    return (\n    |",
    ("Enter", "|\n  a"): "\n|\n  a",
    ("Tab", "ab|"): "ab  |",
    ("Tab", "|a\n\nb\n|c"): "|    a\n\n    b|\nc",
    ("Shift+Tab", "    a|\n  b\nc|d"): "|a\nb\ncd|",
    ("Shift+Tab", "        a|b"): "    a|b",
    ("Shift+Tab", "|    a"): "|a",
    ("Backspace", "      |a"): "    |a",
    ("Backspace", "a    |"): None,
    ("x", "|"): None,
}


def test_each_key():
    assert dict(zip(CASES, run("bot/indent.js", PRESS, list(CASES)), strict=True)) == CASES
