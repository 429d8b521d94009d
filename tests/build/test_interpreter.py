"""Pyodide loses the exports that only compiled packages use, and no others."""

import json
import subprocess

import pytest
import zstandard

from game.build.interpreter import interpreter_files, without_unused_bindings
from game.build.runtime import packages
from game.errors import CommandError

DESCRIBE = """const module = new WebAssembly.Module(fs.readFileSync(0));
console.log(JSON.stringify([WebAssembly.Module.imports(module), WebAssembly.Module.exports(module)]))"""


def imported_and_exported(wasm):
    described = subprocess.run(["node", "-e", DESCRIBE], input=wasm, capture_output=True, check=True)
    return [{entry["name"] for entry in entries} for entries in json.loads(described.stdout)]


def test_most_exports_go_and_those_that_link_it_to_itself_stay():
    _, exported = imported_and_exported((packages() / "pyodide/pyodide.asm.wasm").read_bytes())
    imported, kept = imported_and_exported(zstandard.decompress(interpreter_files()["pyodide.wasm.bin"]))
    assert kept < exported
    assert len(kept) < len(exported) / 10
    assert imported & exported <= kept
    assert {"malloc", "free", "PyErr_Occurred"} <= kept


def test_a_pyodide_that_is_laid_out_differently_stops_the_build():
    glue = (packages() / "pyodide/pyodide.asm.mjs").read_text(encoding="utf-8")
    with pytest.raises(CommandError, match="binds its exports in a new way"):
        without_unused_bindings(glue.replace("assignWasmExports", "bindExports"), "")
