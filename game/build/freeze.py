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

from game.sandbox.limits import MODULES  # noqa: E402
from game.sitecustomize import DEFERRED, NEVER_USED  # noqa: E402

NOT_STANDARD = ("chardet", "game", "js", "pyscript", "polyscript", "_pyscript", "jsffi")
# Imported where no import statement shows it: to print a traceback, and to read the decoder's models.
UNSEEN, UNSEEN_BY_DECODER = {"unicodedata"}, {"importlib.resources._adapters"}
# What the modules of a player's bot import only once they are used, and what works on very long numbers.
UNSEEN_BY_BOTS = {"__future__", "annotationlib", "weakref", "_strptime", "_pylong"}
DECODER, SANDBOX = "decoder.bin", "sandbox.bin"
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


def _imports_of_all(files: dict[str, bytes]) -> set[str]:
    return {module for name, source in files.items() if name.endswith(".py") for module in _imports(source)}


def _archive() -> str:
    return next(path for path in sys.path if path.endswith(".zip"))


def _sources(beginning: str) -> dict[str, bytes]:
    with zipfile.ZipFile(_archive()) as library:
        names = [name for name in library.namelist() if name.startswith(beginning) and name.endswith(".py")]
        return {name: library.read(name) for name in names}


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
    archive = _archive()
    origins = {getattr(getattr(module, "__spec__", None), "origin", None) for module in sys.modules.values()}
    names = [
        origin.removeprefix(f"{archive}/") for origin in origins if origin and origin.startswith(archive)
    ]
    with zipfile.ZipFile(archive) as library:
        paths = {name.replace(".", "/") for name in left_out}
        kept = [name for name in names if not {name.removesuffix(".py"), name.partition("/")[0]} & paths]
        first = Path("/source/game/sitecustomize.py")
        return {name: library.read(name) for name in kept} | {first.name: first.read_bytes()}


def _without_annotations(tree: ast.Module) -> ast.Module:
    """Each function's would ship as a second function, which nothing of ours ever calls."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return tree


def _bytecode(name: str, source: bytes) -> bytes:
    code = _without_annotations(ast.parse(source, name)) if name.startswith("game/") else source
    return marshal.dumps(compile(code, name, "exec", dont_inherit=True, optimize=2))


def _bundle(files: dict[str, bytes]) -> bytes:
    """As game/sitecustomize.py mounts it. The same files always give the same bytes."""
    return marshal.dumps(
        {
            name: _bytecode(name, each) if name.endswith(".py") else each
            for name, each in sorted(files.items())
        }
    )


def _library_zip(files: dict[str, bytes]) -> bytes:
    """Python itself reads a zip, until our importer is there. The rest is a bundle inside it."""
    first = {name: each for name, each in files.items() if name.startswith(("encodings/", "sitecustomize"))}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, source in sorted(first.items()):
            header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH
            archive.writestr(zipfile.ZipInfo(f"{name}c"), header + _bytecode(name, source))
        archive.writestr(
            zipfile.ZipInfo("library"), _bundle({name: files[name] for name in files.keys() - first})
        )
    return buffer.getvalue()


def freeze(job: str) -> str:
    """Takes each bundle's name with its files, and returns each with its bytes, the standard library's too."""
    bundles = {
        bundle: {name: Path("/source", name).read_bytes() for name in names}
        for bundle, names in json.loads(job).items()
    }
    decoder, sandbox = bundles.pop(DECODER), bundles.pop(SANDBOX)
    wanted = UNSEEN.union(*map(_imports_of_all, bundles.values()))
    library = _standard_library(wanted)

    def with_its_own(files: dict[str, bytes], unseen: set[str], beginning: str) -> dict[str, bytes]:
        """What only one bundle needs of the standard library comes with it, and not with every visit."""
        more = _standard_library(wanted | unseen | _imports_of_all(files)) | _sources(beginning)
        return files | {name: more[name] for name in more.keys() - library}

    # The decoder looks codecs up by name, even those that it is told not to choose. `strptime` needs `locale`.
    bundles[DECODER] = with_its_own(decoder, UNSEEN_BY_DECODER, "encodings/")
    bundles[SANDBOX] = with_its_own(sandbox, UNSEEN_BY_BOTS | set(MODULES), "locale.py")
    frozen = {bundle: _bundle(files) for bundle, files in bundles.items()}
    frozen["python_stdlib.bin"] = _library_zip(library)
    # The browser unpacks gzip much faster than Python would.
    packed = {name: gzip.compress(content, mtime=0) for name, content in frozen.items()}
    return json.dumps({name: base64.b64encode(content).decode() for name, content in packed.items()})
