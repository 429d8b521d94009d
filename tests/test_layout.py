"""The package keeps its shape, and the README's examples work."""

import ast
import doctest
import re
from graphlib import TopologicalSorter

import pytest

from game.build.bundling import bundle_contents
from game.build.imports import files_named
from tests.support import ROOT

# Each may import these, and all that they may. Every one may import the messages and the ports.
BELOW = {
    "i18n": set(),
    "rules": set(),
    "formats": {"rules", "migrations"},
    "bots": {"rules", "data_files"},
    "coach": {"bots"},
    "engine": {"coach", "formats"},
    "play": {"engine"},
    "storage": {"formats", "play"},
    "tournament": {"rules"},
    "online": {"storage", "tournament"},
    "view": {"formats"},
    "api": {"bots", "view"},
    "sandbox": {"engine"},
    "app": {"online", "view", "sandbox"},
    "web": {"app", "js", "pyscript", "pyodide"},
    "build": {"app", "errors", "sitecustomize"},
    "relay": {"online", "errors"},
    "cli": {"build", "relay"},
}


def may_import(package):
    return {package, "i18n", "ports"}.union(*map(may_import, BELOW.get(package, ())))


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", sorted({file.parent.name for file in ROOT.glob("game/*/__init__.py")}))
def test_imports_run_one_way(package):
    for file in (ROOT / "game" / package).rglob("*.py"):
        for name in imports(file):
            top, *rest = name.split(".")
            if top in ("game", "js", "pyscript", "pyodide"):
                assert (rest[0] if top == "game" else top) in may_import(package), (file, name)


def test_no_file_imports_itself_by_way_of_others():
    """Imports inside functions and for type checks count too."""
    package, needs = ROOT / "game", {}
    for file in package.rglob("*.py"):
        needs[file] = {package / path for path in files_named(ast.walk(ast.parse(file.read_bytes())))}
    for file in package.rglob("*.*js"):
        needs[file] = {
            (file.parent / name).resolve()
            for name in re.findall(r'(?m)^(?:import|}) [^"]*"(\..+)";', file.read_text("utf-8"))
        }
    assert package / "app/scope.py" in needs[package / "app/router.py"]
    assert package / "web/js/page/dom.js" in needs[package / "web/js/page/shell.js"]
    TopologicalSorter(needs).prepare()  # raises a CycleError that names the files


def test_a_first_game_needs_no_other_screens_code():
    core = " ".join(bundle_contents()["core.bin"])
    assert set(re.findall(r"app/(\w+)/screen", core)) == {"home", "play"}
    assert not re.search("game/(bots|online|tournament|cli)/|formats/records|coach/(?!titles|__init__)", core)


def test_nimstring_comes_only_with_the_coach_or_a_players_own_bot():
    holders = [name for name, files in bundle_contents().items() if "bots/nim" in " ".join(files)]
    assert holders == ["coach.bin", "sandbox.bin"]


def test_the_examples_in_the_docs_run():
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    results = [doctest.testfile(str(file), module_relative=False, encoding="utf-8") for file in files]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
