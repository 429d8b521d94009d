// The page's end of the bots' worker. It hands over the files that the page already has.
import { download, urlOf } from "./downloads.js";
import { shownLanguage } from "../i18n/language.js";
import { RUNTIME, hasFaultyWasmGC } from "./python.js";
import { wasmForWorker } from "./wasm.js";

function spawn() {
  const address = urlOf("worker.js");
  // A sandboxed frame has no origin of its own, so it may start a worker only from a data: address.
  const entry =
    origin === "null" ? `data:text/javascript,import ${encodeURIComponent(JSON.stringify(address))}` : address;
  return new Worker(entry, { type: "module" });
}

/** @param {(kind: string, text: string) => void} tell */
export function connectEngine(tell) {
  /** @type {{ worker: Worker, has: Set<string>, running: boolean, asked: boolean, language: unknown } | null} */
  let current = null;

  function start() {
    const session = { worker: spawn(), has: new Set(), running: false, asked: false, language: null };
    session.worker.onerror = (event) => {
      event.preventDefault();
      if (session === current) tell("died", "");
    };
    session.worker.onmessage = ({ data }) => {
      if (session !== current) return;
      if (typeof data === "string") {
        session.asked = false;
        tell("reply", data);
      } else if (data.running) {
        session.running = true;
        if (session.asked) tell("sent", "running");
      } else tell("died", "");
    };
    return session;
  }

  /** @param {string} bundles */
  async function prepare(bundles) {
    const names = [...RUNTIME, ...bundles.split(" ").map((name) => `${name}.bin`)];
    const bytes = await Promise.all(names.map((name) => download(name)));
    const wasm = await wasmForWorker();
    const session = (current ??= start());
    const files = names
      .map((name, at) => /** @type {const} */ ([name, bytes[at]]))
      .filter(([name]) => !session.has.has(name));
    const first = session.has.size ? {} : { wasm, avoidWasmGC: hasFaultyWasmGC() };
    for (const [name] of files) session.has.add(name);
    if (files.length) session.worker.postMessage({ files: Object.fromEntries(files), ...first });
    if (session.language !== shownLanguage())
      session.worker.postMessage({ language: (session.language = shownLanguage()) });
    return session;
  }

  let latest = 0;
  return {
    /** @param {string} bundles */
    prepare: (bundles) => void prepare(bundles).catch(() => {}), // a failure is reported once a move is wanted
    /** @type {(request: string, bundles: string) => void} */
    send(request, bundles) {
      const number = ++latest;
      prepare(bundles).then(
        (session) => {
          if (number !== latest) return;
          session.asked = true;
          session.worker.postMessage(request);
          tell("sent", session.running ? "running" : "starting");
        },
        (error) => number === latest && tell("unavailable", error.message),
      );
    },
    stop() {
      latest++;
      current?.worker.terminate();
      current = null;
    },
  };
}
