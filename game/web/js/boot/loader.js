// Loads Python with real progress, and says what to do when it cannot.
import { byId, root } from "../page/dom.js";
import { STALL_SECONDS, download, sizeOf, urlOf } from "./downloads.js";
import { fetchWholeLanguage } from "../i18n/language.js";
import { _ } from "../i18n/messages.js";
import { RUNTIME, gunzip, hasFaultyWasmGC, importBytes, mount, startPython } from "./python.js";
import { fail, showAlert, withdraw } from "../page/alert.js";
import { attempt } from "../page/store.js";
import { PACKED, compilePython } from "./wasm.js";

const DOWNLOAD_SHARE = 0.9;
let watchdog = 0;
let state = "loading";

/** @type {(label: string, share?: number) => void} */
function showProgress(label, share) {
  for (const bar of document.querySelectorAll(".loading > progress")) {
    if (share === undefined) bar.removeAttribute("value");
    else bar.setAttribute("value", String(share));
  }
  for (const text of document.querySelectorAll(".loading > span")) text.textContent = label;
}

export function showLoading() {
  showProgress(_("Loading"));
  root.toggleAttribute("data-loading", true);
}

/** @param {string} message */
function giveUp(message) {
  if (state !== "loading") return;
  state = "failed";
  fail(message);
}

function watch() {
  clearTimeout(watchdog);
  watchdog = window.setTimeout(
    giveUp,
    (STALL_SECONDS + 3) * 1000,
    _("Loading has stalled. Check your connection, then try again."),
  );
}

// PyScript opens IndexedDB to cache packages. We use none, and where storage is denied it would never start.
function standInForIndexedDB() {
  /** @param {unknown} result */
  const succeed = (result) => {
    /** @type {{ onsuccess?: (event: unknown) => void }} */
    const request = {};
    queueMicrotask(() => request.onsuccess?.({ target: { result } }));
    return request;
  };
  const empty = { getAllKeys: () => succeed([]) };
  const database = { close() {}, transaction: () => ({ objectStore: () => empty }) };
  Object.defineProperty(window, "indexedDB", { configurable: true, value: { open: () => succeed(database) } });
}

function obstacle() {
  if (location.protocol === "file:")
    return _(
      "The game cannot run from a file on disk. Put this folder on a web server, or run “python3 -m http.server” in it and open the address that it prints.",
    );
  if (typeof WebAssembly !== "object")
    return _(
      "The game needs WebAssembly, which this browser lacks or has turned off. Update the browser, allow WebAssembly, or open the page in another.",
    );
}

export function load() {
  const message = obstacle();
  if (message) return showAlert(message, null, false);
  root.toggleAttribute("data-loading", true);
  watch();

  const total = [...RUNTIME, ...PACKED, "screens.css"].reduce((sum, name) => sum + sizeOf(name), 0);
  /** @type {Record<string, number>} */
  const loaded = {};
  /** @type {(name: string) => (bytes: number) => void} */
  const count = (name) => (bytes) => {
    loaded[name] = bytes;
    if (state === "loading") watch();
    const share = (Object.values(loaded).reduce((sum, each) => sum + each) / total) * DOWNLOAD_SHARE;
    showProgress(
      share < DOWNLOAD_SHARE ? _("Loading {percent}%", { percent: Math.floor(share * 100) }) : _("Starting"),
      share,
    );
  };
  /** @type {<T>(wanted: Promise<T>) => Promise<T>} A failed download has its own message, and leaves Pyodide waiting. */
  const reported = (wanted) => wanted.catch((error) => new Promise(() => giveUp(error.message)));
  /** @type {import("./python.js").BytesOf} */
  const bytesOf = (name) => reported(download(name, count(name)));
  const wasm = compilePython(bytesOf, () => PACKED.forEach((name) => count(name)(sizeOf(name))));
  const language = reported(fetchWholeLanguage()); // Python starts with it
  const styles = bytesOf("screens.css").then(
    (bytes) => (byId("screens-styles").textContent = new TextDecoder().decode(bytes)),
  );

  // The browser keeps the compiled code of a script that our service worker has, if it is imported by its address.
  const fetchScript = () => bytesOf("pyodide.js").then(importBytes);
  const script = attempt(() => navigator.serviceWorker.controller, null)
    ? import(urlOf("pyodide.js")).then((kept) => (count("pyodide.js")(sizeOf("pyodide.js")), kept), fetchScript)
    : fetchScript();

  standInForIndexedDB();
  window.python = startPython(wasm, bytesOf, hasFaultyWasmGC(), script).then((python) =>
    Promise.all([language, styles]).then(() => python),
  );
  window.python.catch(() =>
    giveUp(_("Python could not start in this browser. Try again, or update the browser if this keeps happening.")),
  );
  import(urlOf("interpreter.js"))
    .then(() => import(urlOf("pyscript.js")))
    .catch(() => giveUp(_("A download failed ({name}). Check your connection, then try again.", { name: "PyScript" })));
}

export function stopWaiting() {
  clearTimeout(watchdog);
  if (state === "failed") withdraw(); // a slow device got there after all
  state = "loaded";
}

/**
 * Makes a bundle of Python importable, and imports the script of the same name if there is one, which may `use` our files.
 * @type {(name: string, answer: (job: number, failure: string, script?: unknown) => void, job: number) => void}
 */
export function loadBundle(name, answer, job) {
  const script = `${name}.js` in FILES ? download(`${name}.js`).then(importBytes) : undefined;
  Promise.all([window.python, download(`${name}.bin`).then(gunzip), script]).then(
    ([python, bundle, module]) => {
      mount(python, bundle);
      module?.use?.(download);
      dispatchEvent(new Event("mounted"));
      answer(job, "", module);
    },
    (error) => answer(job, error.message, undefined),
  );
}
