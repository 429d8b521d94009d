// Starts Pyodide from bytes already in hand, in the page or in the worker.

/** @typedef {(name: string) => Promise<import("./downloads.js").Bytes>} BytesOf */

export const RUNTIME = ["pyodide.js", "python_stdlib.bin", "core.bin"];

/** @param {BufferSource} bytes */
export async function importBytes(bytes) {
  const address = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  try {
    return await import(address);
  } catch (error) {
    if (origin !== "null") throw error;
    // WebKit refuses a blob to a sandboxed frame's worker.
    return await import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** @param {BufferSource} bytes */
export async function gunzip(bytes) {
  return new Uint8Array(
    await new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  );
}

// iOS before 26 accepts wasm-gc and may then crash on it. Pyodide no longer checks for that.
export const hasFaultyWasmGC = () =>
  (/iP(hone|ad|od)/.test(navigator.platform) || (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1)) &&
  !(Number(/Version\/(\d+)/.exec(navigator.userAgent)?.[1]) >= 26);

// Pyodide makes two small wasm-gc modules, and uses plain JavaScript for one that fails to compile.
function withoutWasmGC() {
  return {
    compile: () => Promise.reject(new WebAssembly.CompileError()), // its only use is for the marker of a JavaScript error
    Module: new Proxy(WebAssembly.Module, {
      construct(Module, [bytes]) {
        if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw new WebAssembly.CompileError();
        return new Module(bytes);
      },
    }),
  };
}

/**
 * Pyodide would fetch its own files, and hang in silence if one failed. So its script is given a `fetch` and a
 * `WebAssembly` of its own, which hand over ours.
 * @type {(wasm: Promise<WebAssembly.Module>, bytesOf: BytesOf, avoidWasmGC: boolean, imported?: ReturnType<typeof importBytes>) => Promise<import("pyodide").PyodideAPI>}
 */
export async function startPython(wasm, bytesOf, avoidWasmGC, imported = bytesOf("pyodide.js").then(importBytes)) {
  const [library, core] = ["python_stdlib.bin", "core.bin"].map((name) => bytesOf(name).then(gunzip));
  const ownFetch = async (/** @type {URL} */ { pathname }) =>
    new Response(pathname === "/python_stdlib.zip" ? await library : null);
  const ownWebAssembly = Object.assign(Object.create(WebAssembly), avoidWasmGC && withoutWasmGC(), {
    /** @type {(response: unknown, imports: WebAssembly.Imports) => Promise<WebAssembly.WebAssemblyInstantiatedSource>} */
    instantiateStreaming: async (_, imports) => ({
      module: await wasm,
      instance: await WebAssembly.instantiate(await wasm, imports),
    }),
  });
  const started = imported.then((script) => {
    const { loadPyodide, createPyodideModule } = script.default(ownFetch, ownWebAssembly);
    return loadPyodide({
      indexURL: "file:///",
      createPyodideModule,
      lockFileContents: { info: PYODIDE_INFO, packages: {} },
    });
  });
  // Pyodide may hang on a garbled file, so a failure to compile or unpack one has to end the wait.
  const [python, game] = await Promise.all([started, core, wasm, library]);
  mount(python, game);
  return python;
}

/** @type {(python: import("pyodide").PyodideAPI, bundle: Uint8Array) => void} Makes its modules importable. */
export const mount = (python, bundle) => python.pyimport("sitecustomize").mount(python.toPy(bundle));
