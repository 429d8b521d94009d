"""The package keeps its shape, and the README's examples work."""

import ast
import doctest
import re
from graphlib import TopologicalSorter

import pytest

from game.cli.bundling import zip_contents
from game.cli.imports import files_named
from tests.support import ROOT

MAY_IMPORT = {
    "rules": set(),
    "bots": {"rules", "bundles"},
    "coach": {"rules", "bots", "bundles"},
    "engine": {"rules", "bots", "coach"},
    "kit": {"rules", "bots", "view"},
    "table": {"rules"},
    "online": {"rules", "table"},
    "view": {"rules", "table"},
    "app": {"rules", "table", "online", "view"},
    "web": {"rules", "table", "online", "view", "app", "bundles", "js", "pyscript", "pyodide"},
    "cli": {"rules", "bots", "coach", "engine", "table", "online", "view", "app", "sitecustomize"},
}


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield node.module


@pytest.mark.parametrize("package", sorted({file.parent.name for file in ROOT.glob("game/*/__init__.py")}))
def test_imports_run_one_way(package):
    for file in (ROOT / "game" / package).rglob("*.py"):
        for name in imports(file):
            top, *rest = name.split(".")
            if (file.name, package, rest[:1]) == ("game.py", "rules", ["kit"]):
                continue  # only on first use, which tests/kit checks
            if top in ("game", "js", "pyscript", "pyodide"):
                assert (rest[0] if top == "game" else top) in MAY_IMPORT[package] | {package}, (file, name)


def test_no_file_imports_itself_by_way_of_others():
    """Imports inside functions and for type checks count too."""
    package, needs = ROOT / "game", {}
    for file in package.rglob("*.py"):
        needs[file] = {package / path for path in files_named(ast.walk(ast.parse(file.read_bytes())))}
    for file in package.rglob("*.*js"):
        needs[file] = {
            file.parent / name for name in re.findall(r'(?m)^import .*"\./(.+)";', file.read_text("utf-8"))
        }
    assert package / "app/scope.py" in needs[package / "app/router.py"]
    assert package / "web/js/dom.js" in needs[package / "web/js/shell.js"]
    TopologicalSorter(needs).prepare()  # raises a CycleError that names the files


def test_a_first_game_needs_no_other_screens_code():
    core = " ".join(zip_contents()["core.zip"])
    assert re.findall(r"screens/([a-z]\w*)", core) == ["home", "play"]
    assert not re.search("game/(bots|coach|engine|online|cli)/|notation", core)


def test_the_examples_in_the_docs_run():
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    results = [doctest.testfile(str(file), module_relative=False, encoding="utf-8") for file in files]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
