"""Python runs this first in the browser, before Pyodide's own imports. It makes those that follow cheaper."""

import sys
from types import ModuleType
from zipimport import zipimporter

# Pyodide imports these as it starts, for sockets, processes and installing packages. The game does none of that.
NEVER_USED = {
    *("concurrent", "concurrent.futures", "html.entities", "pathlib._os", "selectors", "shutil", "signal"),
    *("socket", "subprocess", "tempfile", "zipfile"),
    *("asyncio.base_events", "asyncio.base_subprocess", "asyncio.graph", "asyncio.locks", "asyncio.log"),
    *(
        "asyncio.protocols",
        "asyncio.queues",
        "asyncio.selector_events",
        "asyncio.streams",
        "asyncio.subprocess",
    ),
    *("asyncio.taskgroups", "asyncio.threads", "asyncio.timeouts", "asyncio.transports"),
}
# These are loaded when first used: to print a traceback, and to import a file. Until then they hold this much.
DEFERRED: dict[str, dict[str, object]] = {"_colorize": {}, "logging": {"DEBUG": 10}}


def _attribute(module: str, name: str) -> object:
    if name.startswith("__"):
        raise AttributeError(name)
    if module not in NEVER_USED:
        if DEFERRED.pop(module, None) is not None:
            del sys.modules[module]
        return getattr(__import__(module), name)
    if name.startswith("register_"):  # Pyodide tells shutil about wheels as it starts
        return lambda *args, **kwargs: None

    def refuse(*args: object, **kwargs: object) -> None:
        raise RuntimeError(f"{module} is left out of this build; see NEVER_USED in game/sitecustomize.py")

    return type(name, (), {"__init__": refuse})


class StandIns:
    def find_spec(self, name: str, *where: object) -> object:
        if name in NEVER_USED or name in DEFERRED:
            return type(sys.__spec__)(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(DEFERRED.get(module.__name__, {}), __all__=())
        vars(module)["__getattr__"] = lambda name: _attribute(module.__name__, name)


def _filename(importer: zipimporter, name: str) -> str:
    """Python's own reads the whole module to learn this, and then reads it again to run it."""
    ending = "/__init__.pyc" if importer.is_package(name) else ".pyc"
    return f"{importer.archive}/{importer.prefix}{name.rpartition('.')[2]}{ending}"


if __name__ == "sitecustomize":
    sys.meta_path.insert(0, StandIns())  # type: ignore[arg-type]
    zipimporter.get_filename = _filename  # type: ignore[assignment, method-assign]
