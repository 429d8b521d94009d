"""A progress bar on standard error, and lines of output that keep clear of it."""

import sys

BAR, WIDEST = 30, 70


def show_progress(done: int, total: int, note: str = "") -> None:
    bar = "#" * (BAR * done // total)
    _overwrite(f"[{bar:-<{BAR}}] {done}/{total}{note}")


def clear_progress() -> None:
    _overwrite("")


def _overwrite(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:<{WIDEST}}\r", end="", file=sys.stderr, flush=True)


def say(text: str) -> None:
    """A name may have letters that a pipe on Windows cannot take."""
    clear_progress()
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, errors="replace").decode(encoding), flush=True)
