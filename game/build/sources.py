"""Finds the page's source files, in a checkout or in an installed wheel."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
TUTORIAL = "docs/writing-a-bot.md"  # its bot is the one that the page starts with
SITE_SOURCES = ("index.html", "pyscript.toml", "package-lock.json", "LICENSE", "styles", "embed", TUTORIAL)


def source(name: str) -> Path:
    in_wheel = PACKAGE / "build" / "site_files"
    return (in_wheel if in_wheel.is_dir() else PACKAGE.parent) / name


def files_in(path: Path) -> list[Path]:
    found = [path] if path.is_file() else sorted(path.rglob("*"))
    return [file for file in found if file.is_file() and "__pycache__" not in file.parts]


def digest(parts: Iterable[bytes]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part).digest())
    return whole.hexdigest()[:10]


def sources_digest() -> str:
    """Changes whenever a build would."""
    in_package = [
        file for file in files_in(PACKAGE) if not file.is_relative_to(PACKAGE / "build" / "site_files")
    ]
    files = in_package + [file for name in SITE_SOURCES for file in files_in(source(name))]
    return digest(file.read_bytes() for file in files)
