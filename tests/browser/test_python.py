"""What the site assumes of Pyodide and PyScript. An upgrade that breaks an assumption fails here, or in the build."""

import gzip

from benchmarks.harness import NO_PAUSES
from game.build.bundling import WORKER, bundle_contents, python_bundles
from game.sitecustomize import DEFERRED, NEVER_USED
from tests.browser.playing import play_to_the_end

# Every instruction of wasm-gc begins with the byte FB, which a module of a few hundred bytes has for no other reason.
COUNTS_WASM_GC = """window.withGC = 0;
const note = (bytes) => { withGC += bytes.byteLength < 2000 && new Uint8Array(bytes).includes(0xfb); return bytes; };
const { compile, instantiate } = WebAssembly;
WebAssembly.compile = (bytes) => compile(note(bytes));
WebAssembly.instantiate = (bytes, imports) => instantiate(note(bytes), imports);
WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, [bytes]) => new Module(note(bytes)) });"""
AN_IPHONE = 'Object.defineProperty(navigator, "platform", { value: "iPhone" });'
# Each takes another path through the library, and so needs other parts of the standard library.
TEXTS = [
    ("[Seat1 Zoë]", each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
]
TEXTS += [
    (text, "utf-8")
    for text in ("Al王", "+-+ +\n+AGEAYg-", "~{<:Ky~}", "<meta charset=koi8-r>", "a\x1b$Bb", "")
]
TEXTS += [("<?xml encoding='shift_jis'?> Zoë", "cp1252"), ("é" * 300, "cp1252")]
PRINTS_A_TRACEBACK = """
import game, traceback
try:
    game.Game("1x1")
except ValueError:
    text = traceback.format_exc()
text"""
CATCHES = """
import js, pyodide.ffi
try:
    js.JSON.parse("{")
except pyodide.ffi.JsException as error:
    name = error.name
name"""


def run(page, code):
    return page.evaluate("async (code) => (await python).runPython(code)", code)


def test_all_that_ships_runs_on_the_cut_down_python(visit):
    page = visit(script=COUNTS_WASM_GC)
    assert page.evaluate("withGC") == 2
    assert run(page, "import pyscript; pyscript.__file__") == "pyscript/__init__.py"
    for name in NEVER_USED | DEFERRED.keys():
        assert run(page, f"import sys; not hasattr(sys.modules['{name}'], '__file__')"), name

    contents, imported = bundle_contents(), 0
    for name in [*(f"{name}.bin" for name in WORKER), *contents, "decoder.bin"]:
        content = gzip.decompress(python_bundles()[name]).hex()
        run(page, f"import sitecustomize; sitecustomize.mount(bytes.fromhex('{content}'))")
        modules = [
            path[:-3].removesuffix("/__init__") for path in contents.get(name, ()) if path.endswith(".py")
        ]
        run(page, f"for name in {modules}: __import__(name.replace('/', '.'))")
        imported += len(modules)
    assert imported > 100
    run(page, "import warnings; warnings.simplefilter('error'); from game.formats.pasted import decode")
    for text, encoding in TEXTS:
        assert run(page, f"decode({text.encode(encoding)!r})") == text
    assert run(page, f"len(decode({'not read'.encode('utf-32-be')!r}) + decode(bytes(range(256))))")
    assert 'game/rules/board.py", line' in run(page, PRINTS_A_TRACEBACK)


def test_an_older_iphone_runs_python_without_wasm_gc(visit):
    page = visit("?mode=single&size=2x2", script=AN_IPHONE + COUNTS_WASM_GC + NO_PAUSES)
    play_to_the_end(page)
    assert page.evaluate("withGC") == 0
    assert run(page, CATCHES) == "SyntaxError"  # which one of the two modules is there to notice
