// Local storage that never throws, and the player's preferences, which apply before Python starts.
const PREFERENCES_VERSION = 1;

/** @typedef {ReturnType<typeof openStore>} Store */

/** @type {<T>(action: () => T, otherwise: T) => T} */
export function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** @param {string} prefix */
export function openStore(prefix) {
  return {
    /** @type {(key: string) => string | null} */
    get: (key) => attempt(() => localStorage.getItem(prefix + key), null),
    /** @type {(key: string, text: string) => boolean} */
    set: (key, text) => attempt(() => (localStorage.setItem(prefix + key, text), true), false),
    /** @type {(key: string) => void} */
    remove: (key) => attempt(() => localStorage.removeItem(prefix + key), undefined),
    names: () =>
      attempt(() => Object.keys(localStorage), [])
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length)),
  };
}

/** @type {(claimsToSave: boolean) => Store} For an embed that has no storage, or should leave none behind. */
export function memoryStore(claimsToSave) {
  const items = new Map();
  return {
    get: (key) => items.get(key) ?? null,
    set: (key, text) => items.set(key, text) && claimsToSave,
    remove: (key) => items.delete(key),
    names: () => [...items.keys()],
  };
}

export const hasStorage = () => attempt(() => !!localStorage, false);

/** @type {(store: Store, key: string) => Record<string, unknown> | null} */
export const peek = (store, key) => attempt(() => JSON.parse(store.get(key) ?? ""), null);

/** @param {Store} store */
export function openPreferences(store) {
  const text = store.get("settings");
  let values = peek(store, "settings") ?? {};
  const isNewer = () => Number(peek(store, "settings")?.version) > PREFERENCES_VERSION;
  let isStuck = false; // unreadable, and there was no room to move it
  if (values.version !== PREFERENCES_VERSION) {
    values = { version: PREFERENCES_VERSION };
    if (text !== null && !isNewer()) {
      isStuck = !store.set(`set-aside:${Date.now()}:settings`, text);
      if (!isStuck) store.remove("settings");
    }
  }
  function reload() {
    const stored = peek(store, "settings");
    values = { ...values, ...(stored?.version === PREFERENCES_VERSION && stored) };
  }
  return {
    reload,
    /** @param {string} name */
    get: (name) => values[name],
    /** @type {(name: string, value: unknown) => void} */
    set(name, value) {
      reload(); // another tab may have changed the others
      values[name] = value;
      if (!isStuck && !isNewer()) store.set("settings", JSON.stringify(values));
    },
  };
}
