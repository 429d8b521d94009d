// The sandbox's worker: a Python of its own, in which game/sandbox/function.py runs a player's bot.
import { RUNTIME, gunzip, importBytes, mount, startPython } from "../boot/python.js";

const SIGINT = 2;
const AGAIN_MS = 500; // for a bot that catches the interrupt
let deadline = Infinity;
let lastLine = 0;
/** @type {((request: string) => string) | undefined} */
let answer;

// With these gone, the bot can neither flood the frame nor multiply.
const post = postMessage.bind(self);
for (let scope = self; scope; scope = Object.getPrototypeOf(scope))
  for (const name of ["postMessage", "Worker"]) Reflect.deleteProperty(scope, name);

// Python takes a refusal to grow for a MemoryError.
const { grow } = WebAssembly.Memory.prototype;
/** @param {number} pages */
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > LIMITS.memory) throw new RangeError();
  return grow.call(this, pages);
};

// Python reads this as it runs, so a bot that loops is stopped with its line and its log. If not, the page ends us.
const signals = {
  get 0() {
    if (Date.now() < deadline) return 0;
    deadline = Date.now() + AGAIN_MS;
    return SIGINT;
  },
  set 0(_) {},
};

/** @param {{ files: Record<string, import("../boot/downloads.js").Bytes>, avoidWasmGC: boolean }} message */
async function start({ files, avoidWasmGC }) {
  const { "pyodide.wasm.bin": packed, "zstd.js": zstd, ...rest } = files;
  const decoder = new ((await importBytes(zstd)).default().ZSTDDecoder)();
  await decoder.init();
  const wasm = WebAssembly.compile(decoder.decode(packed));
  const python = await startPython(wasm, async (name) => rest[name], avoidWasmGC);
  for (const name in rest) if (!RUNTIME.includes(name)) mount(python, await gunzip(rest[name]));
  answer = python.pyimport("game.sandbox.function").Function().answer;
  // A Python that dies, as of a full stack, writes where it was, the innermost call first.
  python.setStdout({ batched: (text) => void (lastLine ||= Number(/"<bot>", line (\d+)/.exec(text)?.[1] ?? 0)) });
  python.setStdin({ stdin: () => null });
  python.setInterruptBuffer(/** @type {any} */ (signals));
  return "{}";
}

onmessage = async ({ data }) => {
  let reply;
  try {
    if (answer) deadline = Date.now() + LIMITS.seconds * 1000;
    reply = answer ? answer(data) : await start(data);
  } catch (error) {
    const isLate = Object(error).type === "KeyboardInterrupt"; // it came while the reply was being written
    if (answer) reply = JSON.stringify({ [isLate ? "slow" : "crashed"]: true, line: lastLine });
    else console.error(error);
  }
  post(typeof reply === "string" && reply.length <= LIMITS.reply ? reply : null);
};
