"""Which of our files a file needs in order to be imported."""

import ast
from collections.abc import Iterable
from functools import cache

from game.build.sources import PACKAGE


def file_of(module: str) -> str | None:
    """Its path inside the package, if it is a module of ours."""
    top, *parts = module.split(".")
    paths = ["/".join(parts) + ".py", "/".join([*parts, "__init__.py"])]
    return next((path for path in paths if top == "game" and (PACKAGE / path).is_file()), None)


def files_named(statements: Iterable[ast.AST]) -> set[str]:
    modules = set()
    for statement in statements:
        if isinstance(statement, ast.Import):
            modules |= {alias.name for alias in statement.names}
        elif isinstance(statement, ast.ImportFrom):
            modules |= {
                f"{statement.module}",
                *(f"{statement.module}.{alias.name}" for alias in statement.names),
            }
    return set(filter(None, map(file_of, modules)))


@cache
def _needs(path: str) -> set[str]:
    """Its packages, and what it imports at the top. An import inside a function is of a part that loads later."""
    if not path.endswith(".py"):
        return set()
    folders = path.split("/")[:-1]
    packages = {"/".join([*folders[:depth], "__init__.py"]) for depth in range(len(folders) + 1)}
    return packages | files_named(ast.parse((PACKAGE / path).read_bytes()).body)


def with_imports(paths: Iterable[str]) -> set[str]:
    found, unread = set(paths), list(paths)
    while unread:
        more = _needs(unread.pop()) - found
        found |= more
        unread += more
    return found
