"""Runs inside Pyodide at build time: compiles our code, and the part of the standard library that it uses."""

import sys

# Whatever Pyodide needed to start. Taken first, before this module's own imports add to it.
STARTED_WITH = set(sys.modules)

import ast  # noqa: E402
import base64  # noqa: E402
import gzip  # noqa: E402
import importlib.util  # noqa: E402
import io  # noqa: E402
import json  # noqa: E402
import marshal  # noqa: E402
import zipfile  # noqa: E402
from pathlib import Path  # noqa: E402

from game.sitecustomize import DEFERRED, NEVER_USED  # noqa: E402

NOT_STANDARD = ("charset_normalizer", "game", "js", "pyscript", "polyscript", "_pyscript", "jsffi")
# Imported where no import statement of ours shows it: by codecs, and to print a traceback.
UNSEEN = (
    "encodings.cp1252",
    "encodings.latin_1",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "unicodedata",
)
# Only the modules in NEVER_USED import these.
THEIR_IMPORTS = {"_ssl", "bz2", "compression", "locale", "lzma", "ssl"}
THEIR_IMPORTS |= {"asyncio.sslproto", "asyncio.staggered", "asyncio.trsock"}
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def _imports(source: bytes) -> set[str]:
    names = set()
    for statement in ast.walk(ast.parse(source)):
        if isinstance(statement, ast.Import):
            names |= {alias.name for alias in statement.names}
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            names.add(statement.module)
    return {name for name in names if name.partition(".")[0] not in NOT_STANDARD}


def _standard_library(wanted: set[str]) -> dict[str, bytes]:
    left_out = NEVER_USED | THEIR_IMPORTS
    if clash := wanted & left_out:
        raise ImportError(f"The game imports {clash}, which the build leaves out.")
    for name in set(sys.modules) - STARTED_WITH:
        del sys.modules[name]
    for name in wanted:
        importlib.import_module(name)
    if stale := (left_out | DEFERRED.keys()) - sys.modules.keys():
        raise ImportError(f"This Pyodide does not import {stale}, so they need no leaving out.")
    archive = next(path for path in sys.path if path.endswith(".zip"))
    origins = {getattr(getattr(module, "__spec__", None), "origin", None) for module in sys.modules.values()}
    names = [
        origin.removeprefix(f"{archive}/") for origin in origins if origin and origin.startswith(archive)
    ]
    with zipfile.ZipFile(archive) as library:
        paths = {name.replace(".", "/") for name in left_out}
        kept = [name for name in names if not {name.removesuffix(".py"), name.partition("/")[0]} & paths]
        first = Path("/source/game/sitecustomize.py")
        return {name: library.read(name) for name in kept} | {first.name: first.read_bytes()}


def _zip(files: dict[str, bytes]) -> bytes:
    """Gzipped whole, it is smaller, and the browser unpacks it much faster than Python would.

    The same files always give the same bytes, so a zip's name changes only with its content.
    """
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                name, content = f"{name}c", importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content)
    return gzip.compress(buffer.getvalue(), mtime=0)


def freeze(job: str) -> str:
    """Takes each zip's name with its files, and returns each with its bytes, the standard library's too."""
    bundles = {
        bundle: {name: Path("/source", name).read_bytes() for name in names}
        for bundle, names in json.loads(job).items()
    }
    sources = [text for files in bundles.values() for name, text in files.items() if name.endswith(".py")]
    zips = {bundle: _zip(files) for bundle, files in bundles.items()}
    library = _standard_library(set(UNSEEN).union(*map(_imports, sources)))
    zips["python_stdlib.bin"] = _zip(library)
    return json.dumps({bundle: base64.b64encode(content).decode() for bundle, content in zips.items()})
