// Fetches each file of the build once, whole, and keeps it for the page and the worker to share.
import { _ } from "../i18n/messages.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

export const STALL_SECONDS = 20;

/** @type {Map<string, Promise<Bytes>>} */
const downloads = new Map();

/** @param {string} name */
export const urlOf = (name) => new URL(FILES[name][0], location.href).href;
/** @param {string} name */
export const sizeOf = (name) => FILES[name][1];

class DownloadError extends Error {}
class WrongLengthError extends DownloadError {}

/** @type {(status: number, name: string) => string} */
const refusal = (status, name) =>
  status === 404
    ? _("A download failed with error 404 ({name}). The site may just have been updated: reload the page.", { name })
    : _("A download failed with error {status} ({name}). Check your connection, then try again.", { status, name });

/** @type {(name: string, cache: RequestCache, onBytes: (count: number) => void) => Promise<Bytes>} */
async function read(name, cache, onBytes) {
  const stop = new AbortController();
  let timer = 0;
  const watch = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => stop.abort(), STALL_SECONDS * 1000);
  };
  watch();
  try {
    const response = await fetch(urlOf(name), { cache, signal: stop.signal });
    if (!response.ok || !response.body) throw new DownloadError(refusal(response.status, name));
    const bytes = new Uint8Array(sizeOf(name));
    const reader = response.body.getReader();
    let filled = 0;
    for (let chunk; !(chunk = await reader.read()).done; watch()) {
      if (filled + chunk.value.length > bytes.length)
        throw new WrongLengthError(
          _("A download brought the wrong file ({name}). Check your connection, then try again.", { name }),
        );
      bytes.set(chunk.value, filled);
      onBytes((filled += chunk.value.length));
    }
    if (filled < bytes.length)
      throw new WrongLengthError(
        _("A download was cut short ({name}). Check your connection, then try again.", { name }),
      );
    return bytes;
  } catch (cause) {
    if (cause instanceof DownloadError) throw cause;
    if (stop.signal.aborted)
      throw new DownloadError(_("A download stalled ({name}). Check your connection, then try again.", { name }), {
        cause,
      });
    throw new DownloadError(_("A download failed ({name}). Check your connection, then try again.", { name }), {
      cause,
    });
  } finally {
    clearTimeout(timer);
  }
}

/** @type {(name: string, onBytes?: (count: number) => void) => Promise<Bytes>} */
export function download(name, onBytes = () => {}) {
  let bytes = downloads.get(name);
  if (!bytes) {
    bytes = read(name, "default", onBytes).catch((error) => {
      // The browser's cache may hold a bad copy, which a plain retry would meet again.
      if (error instanceof WrongLengthError) return read(name, "reload", onBytes);
      throw error;
    });
    bytes.catch(() => downloads.delete(name));
    downloads.set(name, bytes);
  }
  return bytes;
}

export const downloaded = () =>
  Promise.all([...downloads].map(async ([name, bytes]) => ({ url: urlOf(name), bytes: await bytes })));
