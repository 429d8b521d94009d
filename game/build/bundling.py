"""Turns our Python into bundles of bytecode, and our scripts and styles into minified text."""

import base64
import json
import os
from importlib.metadata import distribution, version
from pathlib import Path

from game.build.imports import with_imports
from game.build.runtime import cached, output_of, packages, run_node
from game.build.sources import PACKAGE, digest, files_in

LIBRARY = "chardet"  # the one Python package of others' that ships, fetched to open a file
# Its command, its own tests' helpers and its old names.
LIBRARY_UNUSED = ("__main__", "cli", "equivalences", "evaluation", "universaldetector")
# What `import pyscript` runs.
PYSCRIPT_MODULES = "__init__ context display events fetch ffi flatted storage util websocket workers"
# Each bundle holds the files that begin so, and all that they import but the core does not.
CORE = ("web/start.py", "app/home/", "app/play/")
PAGE = {
    "room": ("web/network.py", "app/room/", "app/seek/"),
    "tournament": ("app/tournament/",),
    "bot": ("web/bot_page.py", "app/bot/"),
    "screens": ("app/", "coach/puzzles.txt"),
}
# The worker adds these to the core in this order, so none repeats an earlier one's files.
WORKER = {
    "bots": ("engine/protocol.py",),
    "book": ("bots/book_4x4.bin",),
    "hard": ("bots/",),
    "coach": ("engine/", "coach/"),
}
# A player's own bot gets the worker's bots, and the rest of what `import game` offers.
SANDBOX = ("sandbox/", "api/", "formats/records.py", "rules/named_chains.py")
ONLY_IF_IMPORTED = ("bots/nimbers.py", "bots/nimstring.py")  # no bot needs these
SCRIPTS = PACKAGE / "web" / "js"


def bundle_contents() -> dict[str, list[str]]:
    unclaimed = {file.relative_to(PACKAGE).as_posix() for file in files_in(PACKAGE)}

    def gathered(beginnings: tuple[str, ...]) -> set[str]:
        own = {path for path in unclaimed if path.startswith(beginnings) and path not in ONLY_IF_IMPORTED}
        unclaimed.difference_update(path for path in own if path.startswith("app/"))
        return with_imports(own)

    core = gathered(CORE)
    bundles = {"core": core} | {name: gathered(beginnings) - core for name, beginnings in PAGE.items()}
    in_worker = set(core)
    for name, beginnings in WORKER.items():
        bundles[name] = gathered(beginnings) - in_worker
        in_worker |= bundles[name]
    bundles["sandbox"] = gathered(SANDBOX) - (in_worker - bundles["coach"])
    return {f"{name}.bin": sorted(f"game/{path}" for path in files) for name, files in bundles.items()}


def python_bundles() -> dict[str, bytes]:
    contents = bundle_contents()
    tools = ("build/bundling.py", "build/freeze.py", "build/node/pyodide.mjs", "sitecustomize.py")
    inputs = [(PACKAGE / name).read_bytes() for name in tools]
    inputs += [packages().parent.name.encode(), json.dumps(contents).encode(), version(LIBRARY).encode()]
    inputs += [(PACKAGE.parent / path).read_bytes() for paths in contents.values() for path in paths]
    library = Path(str(distribution(LIBRARY).locate_file(LIBRARY)))
    contents["decoder.bin"] = sorted(
        file.relative_to(library.parent).as_posix()
        for file in library.rglob("*")
        if file.suffix in (".py", ".bin") and file.stem not in LIBRARY_UNUSED
    )
    # PyScript would compile its own package at every start. It finds this copy first.
    pyscript = packages() / "@pyscript/core/src/stdlib/pyscript"
    contents["core.bin"] += [f"pyscript/{name}.py" for name in PYSCRIPT_MODULES.split()]
    mounts = {LIBRARY: str(library), "pyscript": str(pyscript)}

    def freeze(folder: Path) -> None:
        for name, encoded in run_node("freeze.mjs", {"bundles": contents, "mounts": mounts}).items():
            (folder / name).write_bytes(base64.b64decode(encoded))

    return {file.name: file.read_bytes() for file in files_in(cached(f"python-{digest(inputs)}", freeze))}


def script(entry: Path, kind: str = "esm", **constants: object) -> str:
    """One script with all that it imports. Each constant replaces the name that it is given under."""
    defines = [f"--define:{name}={json.dumps(value)}" for name, value in constants.items()]
    return bundled(str(entry), f"--format={kind}", "--target=es2022", *defines)


def styles(sheets: list[Path]) -> str:
    return bundled("--loader=css", text="\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets))


def bundled(*arguments: str, text: str = "") -> str:
    """By esbuild's own program, which starts ten times as fast as Node does."""
    [esbuild] = packages().glob("@esbuild/*/**/esbuild*")
    # A checkout's tsconfig.json is for checking, and must not make its build differ from a wheel's.
    command = [str(esbuild), "--bundle", "--minify", "--charset=utf8", "--tsconfig-raw={}", *arguments]
    environment = os.environ | {"NODE_PATH": os.pathsep.join(map(str, (packages(), SCRIPTS)))}
    return output_of(command, text, "esbuild", environment).strip()
