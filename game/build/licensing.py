"""Gathers the licences of everything that the built site ships."""

import json
from importlib.metadata import distribution
from pathlib import Path

from game.build.bundling import LIBRARY
from game.build.runtime import packages
from game.build.sources import source

PYODIDE = """Shipped unchanged, except that its unused code is dropped and its scripts are minified
(by game/build/interpreter.py, in this game's source), and Python's standard library is cut down and compiled
(by game/build/freeze.py).
Its source is at https://github.com/pyodide/pyodide, under the tag of this version."""
PYTHON = """The licences of the libraries built into Python are at
https://docs.python.org/3/license.html#licenses-and-acknowledgements-for-incorporated-software"""


def _with_dependencies(names: list[str]) -> list[str]:
    locked = json.loads(source("package-lock.json").read_bytes())["packages"]
    for name in names:  # the list grows as it is read
        names += [
            each for each in locked[f"node_modules/{name}"].get("dependencies", ()) if each not in names
        ]
    return sorted(names)


def _section(title: str, *texts: str) -> str:
    return "\n\n".join([f"{'=' * 72}\n{title}\n{'=' * 72}", *map(str.strip, texts)])


def _package(name: str) -> str:
    about = json.loads((packages() / name / "package.json").read_bytes())
    texts = [file.read_text(encoding="utf-8") for file in sorted((packages() / name).glob("LICEN[SC]E*"))]
    author = about.get("author", "its authors")
    notice = f"By {author['name'] if isinstance(author, dict) else author}. The package has no licence file."
    return _section(f"{name} {about['version']} ({about['license']})", *texts or [notice])


def _library(name: str) -> str:
    about = distribution(name)
    texts = [file.read_text(encoding="utf-8") for file in about.files or () if file.name == "LICENSE"]
    return _section(f"{about.name} {about.version} ({about.metadata['License-Expression']})", *texts)


def licences(online: bool) -> str:
    def kept(name: str) -> str:
        """Pyodide's package holds no licence texts, so copies are kept here."""
        return (Path(__file__).with_name("licences") / f"{name}.txt").read_text(encoding="utf-8")

    version = json.loads((packages() / "pyodide" / "package.json").read_bytes())["version"]
    sections = [
        _section("Dots & Boxes (MIT)", source("LICENSE").read_text(encoding="utf-8")),
        _section(f"Pyodide {version} (MPL-2.0)", PYODIDE, kept("pyodide")),
        _section("Python (PSF-2.0)", PYTHON, kept("python")),
        _section("Emscripten (MIT)", kept("emscripten")),
        _library(LIBRARY),
        *map(
            _package,
            _with_dependencies(["@pyscript/core", "zstddec", *["@noble/secp256k1", "uqr"] * online]),
        ),
    ]
    return "\n\n\n".join(sections) + "\n"
