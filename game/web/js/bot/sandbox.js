// The page's end of the sandbox. A bot may reach all of its worker's JavaScript, so the browser holds the two barriers:
// the frame has no origin, and thus none of the site's storage; and its policy, which the worker inherits, allows no
// address that is not made of bytes already in hand.
import { RUNTIME, hasFaultyWasmGC } from "../boot/python.js";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob: data:; worker-src data:; connect-src data:";
// A compiled module cannot be handed to another origin, so it gets the packed one.
const NEEDED = [...RUNTIME, "pyodide.wasm.bin", "zstd.js", "bots.bin", "hard.bin", "book.bin", "sandbox.bin"];

/** @type {import("../boot/python.js").BytesOf} */
let download;
/** @param {typeof download} shared */
export const use = (shared) => void (download = shared);

/**
 * Starts a Python that has run nobody's code yet. See Sandbox in game/app/bot/port.py.
 * @type {(answer: (job: number, kind: string, text: string) => void, job: number) => object}
 */
export function openSandbox(answer, job) {
  const { port1: port, port2 } = new MessageChannel();
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  let isClosed = false;
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}</script>`;
  port.onmessage = ({ data }) => (typeof data === "string" ? answer(job, "reply", data) : answer(job, "died", ""));

  Promise.all(NEEDED.map(async (name) => [name, await download(name)])).then(
    (files) => {
      dispatchEvent(new Event("mounted")); // so that they are kept for use offline
      if (isClosed) return;
      const start = { files: Object.fromEntries(files), avoidWasmGC: hasFaultyWasmGC() };
      frame.onload = () => frame.contentWindow?.postMessage({ script: WORKER_SCRIPT, start }, "*", [port2]);
      document.body.append(frame);
      answer(job, "starting", "");
    },
    (error) => answer(job, "unavailable", error.message),
  );
  return {
    send: (/** @type {string} */ request) => port.postMessage(request),
    close() {
      isClosed = true;
      port.close();
      frame.remove(); // and with it the worker
    },
  };
}
