"""Python runs this first in the browser, before Pyodide's own imports. It finds every later module in a bundle."""

import _io
import marshal
import sys

TYPE_CHECKING = False  # nothing more can be imported until the first bundle is there
if TYPE_CHECKING:
    from types import ModuleType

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
# These are loaded when first used, as to print a traceback. Until then they hold this much.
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


FILES: dict[str, bytes] = {}  # of every bundle so far, by path. A module's is its bytecode.


def mount(bundle: memoryview | bytes) -> None:
    FILES.update(marshal.loads(bundle))


class Resources:
    """A package's data files, for importlib.resources."""

    def __init__(self, package: str) -> None:
        self._folder = package.replace(".", "/")

    def open_resource(self, name: str) -> object:
        return _io.BytesIO(FILES[f"{self._folder}/{name}"])


class Importer:
    """Finder and loader, as importlib defines them."""

    def find_spec(self, name: str, *where: object) -> object:
        spec, stem = type(sys.__spec__), name.replace(".", "/")
        if name in NEVER_USED or name in DEFERRED:
            return spec(name, self, is_package=True)  # type: ignore[arg-type]
        for path in (f"{stem}.py", f"{stem}/__init__.py"):
            if path in FILES:
                found = spec(name, self, origin=path, is_package=path != f"{stem}.py")  # type: ignore[arg-type]
                found.has_location = True
                return found
        return None

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        names = vars(module)
        if "__file__" in names:
            exec(marshal.loads(FILES[names["__file__"]]), names)
        else:
            names.update(DEFERRED.get(module.__name__, {}), __all__=())
            names["__getattr__"] = lambda name: _attribute(module.__name__, name)

    get_resource_reader = Resources

    def get_data(self, path: str) -> bytes:
        return FILES[path]


if __name__ == "sitecustomize":
    mount(__spec__.loader.get_data("library"))  # type: ignore[union-attr]
    sys.meta_path.insert(0, Importer())  # type: ignore[arg-type]
