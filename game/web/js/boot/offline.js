// Offers the page for installing and starts the service worker, once the game is ready and the network has nothing better to do.
import { downloaded } from "./downloads.js";
import { shownLanguage } from "../i18n/language.js";
import { embedded } from "../page/visit.js";

const SETTLE_MS = 1000;
/** @type {Record<string, string>} */
const TYPES = {
  js: "text/javascript",
  json: "application/json",
  css: "text/css",
  svg: "image/svg+xml",
  bin: "application/octet-stream",
};

export const openCache = () => caches.open(`dots-and-boxes ${new URL(".", location.href).href} ${BUILD}`);

async function keepForOffline() {
  // What the page already holds goes straight into the cache, so that nothing is downloaded twice.
  const cache = await openCache();
  for (const { url, bytes } of await downloaded()) {
    const headers = { "Content-Type": TYPES[url.replace(/.*\./, "")] };
    if (!(await cache.match(url))) await cache.put(url, new Response(bytes, { headers }));
  }
  await navigator.serviceWorker.register("service-worker.js");
  (await navigator.serviceWorker.ready).active?.postMessage(BUILD);
}

/** @type {Promise<boolean> | undefined} */
let promised;
const askToPersist = async () => !embedded && navigator.storage.persist();

/**
 * Firefox asks the player, so this waits until there is something to lose.
 * @type {(answer?: (number: number, isPromised: boolean) => void, number?: number) => void}
 */
export function keepStorage(answer, number = 0) {
  promised ??= askToPersist().catch(() => false);
  promised.then((isPromised) => answer?.(number, isPromised));
}

// Without https, storage or service workers there is no offline play, and nothing else changes.
export function goOfflineLater() {
  const manifest = document.head.appendChild(Object.assign(document.createElement("link"), { rel: "manifest" }));
  function offer() {
    const language = shownLanguage();
    manifest.href = language ? `manifest-${language.tag}.json` : "manifest.json";
    setTimeout(() => keepForOffline().catch(() => {}), SETTLE_MS);
  }
  addEventListener("translated", offer); // only the languages that the player has used are kept
  addEventListener("mounted", offer); // and the decoder only once a file has been opened
  offer();
}
