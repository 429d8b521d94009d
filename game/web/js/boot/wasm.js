// Python's WebAssembly. It comes as Zstandard, which browsers cannot unpack for us, and is kept unpacked for next time.
import { urlOf } from "./downloads.js";
import { openCache } from "./offline.js";
import { importBytes } from "./python.js";
import { embedded } from "../page/visit.js";

export const PACKED = ["pyodide.wasm.bin", "zstd.js"];

/** @type {Promise<WebAssembly.Module>} */
let compiled;
/** @type {BufferSource | undefined} A sandboxed frame's worker is of another origin, and may not share a module. */
let sandboxed;

const keptAt = () => `${urlOf("pyodide.wasm.bin")}.wasm`;

/** @param {Response} response An embed has no service worker, which would clear it away after an upgrade. */
async function keep(response) {
  const cache = embedded ? null : await openCache();
  if (cache && !(await cache.match(keptAt()))) await cache.put(keptAt(), response);
}

async function compileKept() {
  const kept = await caches.match(keptAt());
  if (!kept) return null;
  const module = await WebAssembly.compileStreaming(kept.clone());
  keep(kept).catch(() => {}); // it may be in the cache of an earlier build
  return module;
}

/** @param {import("./python.js").BytesOf} bytesOf */
async function compilePacked(bytesOf) {
  const packed = bytesOf("pyodide.wasm.bin");
  const { ZSTDDecoder } = (await importBytes(await bytesOf("zstd.js"))).default();
  const decoder = new ZSTDDecoder();
  await decoder.init();
  const bytes = decoder.decode(await packed);
  const module = await WebAssembly.compile(bytes);
  if (origin === "null") sandboxed = bytes;
  keep(new Response(bytes, { headers: { "Content-Type": "application/wasm" } })).catch(() => {});
  return module;
}

/** @type {(bytesOf: import("./python.js").BytesOf, onKept: () => void) => Promise<WebAssembly.Module>} */
export const compilePython = (bytesOf, onKept) =>
  (compiled = compileKept()
    .catch(() => null) // storage may be denied
    .then((module) => (module && onKept(), module ?? compilePacked(bytesOf))));

export const wasmForWorker = () => compiled.then((module) => sandboxed ?? module);
