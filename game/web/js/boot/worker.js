// The worker: a second Python, which answers lines of the bot protocol.
import { catalogue } from "../i18n/catalogue.js";
import { RUNTIME, gunzip, mount, startPython } from "./python.js";

/** @type {import("pyodide").PyodideAPI | undefined} */
let python;
/** @type {(line: string) => string} */
let answer;

/** @param {{ files: Record<string, import("./downloads.js").Bytes>, wasm: WebAssembly.Module | BufferSource, avoidWasmGC: boolean }} message */
async function receive({ files, wasm, avoidWasmGC }) {
  if (!python) {
    const compiled = wasm instanceof WebAssembly.Module ? Promise.resolve(wasm) : WebAssembly.compile(wasm);
    python = await startPython(compiled, async (name) => files[name], avoidWasmGC);
  }
  for (const name in files) {
    if (!RUNTIME.includes(name)) {
      mount(python, await gunzip(files[name]));
      answer ??= python.pyimport("game.engine.protocol").answer; // the bots come first, and the rest add to them
    }
    delete files[name];
  }
  postMessage({ running: true });
}

/** @param {import("../i18n/catalogue.js").LanguageData | null} language For the errors that the page will show. */
const speak = (language) =>
  void python?.pyimport("game.i18n.messages").install(language ? catalogue(language) : undefined);

let queue = Promise.resolve();
onmessage = ({ data }) => {
  queue = queue
    .then(() =>
      typeof data === "string" ? postMessage(answer(data)) : "language" in data ? speak(data.language) : receive(data),
    )
    .catch((error) => {
      console.error(error);
      postMessage({ died: true });
    });
};
