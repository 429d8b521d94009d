// Offline play.
// Assets are named by their content, and a page names all that it uses, so builds cannot mix.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration, clients } = worker;
const { scope } = registration;
const PREFIX = `dots-and-boxes ${scope} `;
const CACHE = PREFIX + BUILD;
const TIMEOUT_MS = 2000;

/** @type {(cache: Cache, path: string, integrity?: string) => Promise<void>} */
async function keep(cache, path, integrity) {
  const response =
    (integrity && (await caches.match(path))) || (await fetch(path, integrity ? { integrity } : { cache: "no-cache" }));
  if (!response.ok) throw new Error(`${path} is missing`);
  // Mid-deploy, a host may still serve the page of another build. Failing here means trying again next visit.
  if (path === "./" && !(await response.clone().text()).includes(BUILD))
    throw new Error("The page is of another build");
  await cache.put(path, new Response(response.body, response)); // a copy, as a redirected response cannot be served
}

/** @param {string} path The same in every build. */
const unhashed = (path) => path.replace(/.*\/|-\w+(?=\.\w+$)/g, "");

// The player's languages, and the decoder of files, if any build has kept them.
async function optionalInUse() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const kept = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  const used = new Set(kept.flat().map(({ url }) => unhashed(url)));
  return OPTIONAL_ASSETS.filter((path) => used.has(unhashed(path)));
}

// Also at every visit, since any other site on this origin can empty our cache.
async function keepWhatIsMissing() {
  const cache = await caches.open(CACHE);
  /** @type {(path: string, integrity?: string) => Promise<unknown>} */
  const have = async (path, integrity) => (await cache.match(path)) ?? keep(cache, path, integrity);
  await Promise.all(Object.entries(ASSETS).map(([path, integrity]) => have(path, integrity)));
  await Promise.all([...PAGES, ...(await optionalInUse())].map((path) => have(path)));
}

/** @param {string} ownId Another tab that is still open may yet need the bots of the build that it began with. */
async function dropOldBuilds(ownId) {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  if (registration.installing || tabs.some((tab) => tab.id !== ownId && tab.url.startsWith(scope))) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}

/** @type {(request: Request, path: string) => Promise<Response>} */
async function freshOrKept(request, path) {
  const kept = await caches.match(path, { cacheName: CACHE });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const usable = fresh.then(
    (response) => (response.ok || response.type === "opaqueredirect" ? response : kept),
    () => kept,
  );
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS, kept))]);
}

/** @type {(request: Request, path: string) => Promise<Response>} Offline, the one kept page stands in for a language's own. */
function freshOrTranslated(request, path) {
  const { searchParams } = new URL(request.url);
  if (!searchParams.has("lang")) searchParams.set("lang", path.replace(/\.html$/, ""));
  return fetch(request).catch(() => Response.redirect(`${scope}?${searchParams}`));
}

worker.addEventListener("install", (event) => event.waitUntil(keepWhatIsMissing().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(clients.claim()));
worker.addEventListener("message", (event) => {
  const { id } = /** @type {Client} */ (event.source);
  if (event.data === BUILD) event.waitUntil(Promise.allSettled([dropOldBuilds(id), keepWhatIsMissing()]));
});
worker.addEventListener("notificationclick", (event) => {
  const { notification } = event;
  notification.close();
  const opened = clients.matchAll({ type: "window" }).then((tabs) => {
    const room = new URL(notification.data).hash;
    return tabs.find(({ url }) => url.endsWith(room))?.focus() ?? clients.openWindow(notification.data);
  });
  event.waitUntil(opened);
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path =
    request.url
      .slice(scope.length)
      .replace(/[?#].*/, "")
      .replace(/(^|\/)index\.html$/, "$1") || "./";
  if (PAGES.includes(path)) event.respondWith(freshOrKept(request, path));
  else if (request.mode === "navigate" && Object.hasOwn(LANGUAGES, path.replace(/\.html$/, "")))
    event.respondWith(freshOrTranslated(request, path));
  else if (path.startsWith("assets/") && request.cache !== "reload")
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
});
