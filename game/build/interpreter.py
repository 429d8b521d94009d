"""Makes Pyodide and PyScript ready to ship. docs/speed.md says what each step gains."""

import re
from pathlib import Path

import zstandard

from game.build.bundling import bundled
from game.build.runtime import cached, packages, run_node
from game.build.sources import PACKAGE, digest, files_in
from game.errors import CommandError

# In Binaryen's names. The oldest browsers in docs/publishing.md have these, and a need of any other stops the build.
WASM_FEATURES = [
    *("MutableGlobals", "NontrappingFPToInt", "SignExt", "BulkMemory", "BulkMemoryOpt", "SIMD128"),
    *("ExceptionHandling", "ReferenceTypes", "Multivalue", "CallIndirectOverlong"),
]
# Emscripten's script declares a variable for each export, and then sets them all in one function.
BINDINGS = re.compile(r"var ([\w,$]+);function assignWasmExports\(wasmExports\)\{([^}]+)\}")
# PyScript's script holds its Python package, and writes it out at every start. The core bundle has that as bytecode.
PYSCRIPT_PACKAGE = re.compile(r'(?<=\("\.",)\{pyscript:\{"__init__\.py":.*?["\'`]\}\}(?=\))', re.DOTALL)
BOILERPLATE = {"Module", "wasmExports", "value", "0"}
PYODIDE = (
    'export { loadPyodide } from "./loader.js"; export { default as createPyodideModule } from "./glue.js";'
)


def _names(script: str) -> set[str]:
    """Without leading underscores, as the script adds one to a name from C."""
    return {word.lstrip("_") for word in re.findall(r"[\w$]+", script)} - BOILERPLATE


def without_unused_bindings(glue: str, loader: str) -> tuple[str, set[str]]:
    """Most exports are there for compiled packages, and we load none. Gives the script, and the names it still uses."""
    found = BINDINGS.search(glue)
    if not found:
        raise CommandError(
            "This Pyodide binds its exports in a new way. Bring game/build/interpreter.py up to date."
        )
    before, after = glue[: found.start()], glue[found.end() :]
    used = _names(f"{before} {after} {loader}")
    bindings = ";".join(binding for binding in found[2].split(";") if _names(binding) & used)
    used |= _names(bindings)
    variables = ",".join(name for name in found[1].split(",") if name.lstrip("_") in used)
    return f"{before}var {variables};function assignWasmExports(wasmExports){{{bindings}}}{after}", used


def _as_function(entry: Path, parameters: str = "") -> str:
    """A module whose one export runs a library afresh. The parameters stand in for globals, for it alone."""
    flags = [
        "--format=iife",
        "--global-name=library",
        "--supported:import-meta=true",
        "--legal-comments=none",
    ]
    text = bundled(str(entry), *flags, "--external:node:*", "--external:ws")
    return f"export default ({parameters}) => {{{text}return library}}"


def _make(folder: Path) -> None:
    glue, loader = (
        (packages() / "pyodide" / name).read_text(encoding="utf-8")
        for name in ("pyodide.asm.mjs", "pyodide.mjs")
    )
    glue, used = without_unused_bindings(glue, loader)
    (parts := folder / "parts").mkdir()
    for name, text in {"glue.js": glue, "loader.js": loader, "pyodide.js": PYODIDE}.items():
        (parts / name).write_text(text, encoding="utf-8")
    run_node(
        "trim.mjs", {"kept": sorted(used), "features": WASM_FEATURES, "out": str(parts / "pyodide.wasm")}
    )
    packer = zstandard.ZstdCompressor(level=19, write_checksum=True)
    (folder / "pyodide.wasm.bin").write_bytes(packer.compress((parts / "pyodide.wasm").read_bytes()))
    (folder / "pyodide.js").write_bytes(_as_function(parts / "pyodide.js", "fetch, WebAssembly").encode())
    (folder / "zstd.js").write_bytes(_as_function(packages() / "zstddec/dist/zstddec.mjs").encode())


def interpreter_folder() -> Path:
    tools = [PACKAGE / "build" / name for name in ("interpreter.py", "node/trim.mjs")]
    inputs = [packages().parent.name.encode(), *map(Path.read_bytes, tools)]
    return cached(f"interpreter-{digest(inputs)}", _make)


def interpreter_files() -> dict[str, bytes]:
    folder = interpreter_folder()
    return {file.name: file.read_bytes() for file in files_in(folder) if file.parent == folder}


def pyscript_files() -> tuple[str, dict[str, str]]:
    """A version, and the scripts. The entry only re-exports the core, and `error` loads even when turned off."""
    dist = packages() / "@pyscript" / "core" / "dist"
    [core], [plugin] = dist.glob("core-*.js"), dist.glob("error-*.js")
    text, found = PYSCRIPT_PACKAGE.subn("{}", core.read_text(encoding="utf-8"))
    if found != 1:
        raise CommandError(
            "This PyScript holds its package in a new way. Bring game/build/interpreter.py up to date."
        )
    # They import each other, so both are named by the content of both.
    texts = {"pyscript.js": text, "pyscript-error.js": plugin.read_text(encoding="utf-8")}
    version = digest([each.encode() for each in texts.values()])

    def shipped(text: str) -> str:
        text = text.replace(core.name, f"pyscript-{version}.js")
        text = text.replace(plugin.name, f"pyscript-error-{version}.js")
        return re.sub(r"//# sourceMappingURL=\S+", "", text)

    return version, {name: shipped(each) for name, each in texts.items()}
