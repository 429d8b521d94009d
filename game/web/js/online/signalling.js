// All of Online that must run outside Python: cryptography, sockets and WebRTC. The protocol is in game/online/.
import { encode } from "uqr";
import { openLink, openSocket } from "./channels.js";
import { newSecret, publicKeyOf, roomKeys } from "./room-keys.js";
import { askToNotify, markTurn, mayNotify } from "./turn.js";

/** @typedef {import("./channels.js").Channel} Channel */
/** @typedef {import("./channels.js").Tell} Tell */

const SITE_TIME_MS = 30_000;

/** Asks for a small file that the service worker never serves, at an address that no cache has seen. */
async function siteTime() {
  const address = new URL(`service-worker.js?${Math.random()}`, location.href);
  const { headers } = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout(SITE_TIME_MS) });
  return `${Date.parse(headers.get("date") ?? "") / 1000 || 0} ${Number(headers.get("age")) || 0}`;
}

/**
 * Python numbers each job and channel, and hears of them all through one function, so that no proxies pile up.
 * A job ends with its result, which is "" if it failed.
 * @param {(job: number, ...results: string[]) => void} tell
 */
export function connect(tell) {
  /** @type {Map<number, Channel>} */
  const channels = new Map();
  /** @type {Map<number, Awaited<ReturnType<typeof roomKeys>>>} */
  const keys = new Map();

  /** @param {number} job @param {Promise<string> | undefined} result */
  const answer = (job, result) => void result?.catch(() => "").then((text) => tell(job, text));

  /** @param {number} job @param {(tell: Tell) => Channel} open */
  function start(job, open) {
    try {
      channels.set(
        job,
        open((kind, text = "") => void (channels.has(job) && tell(job, kind, text))),
      );
    } catch {
      setTimeout(tell, 0, job, "close", ""); // no WebRTC in this browser, or a ws:// relay on an https page
    }
  }

  return {
    relays: NETWORK.relays.join(" "),
    markTurn,
    mayNotify,
    /** @param {number} job */
    askToNotify: (job) => answer(job, askToNotify()),
    /** @param {number} job @param {string} given */
    identify: (job, given) =>
      answer(
        job,
        (given ? Promise.resolve(given) : newSecret()).then(async (own) => `${await publicKeyOf(own)} ${own}`),
      ),
    /** @param {number} job @param {string} code @param {string} secret */
    unlock: (job, code, secret) =>
      answer(
        job,
        roomKeys(code, secret).then((made) => (keys.set(job, made), `${made.author} ${made.topic}`)),
      ),
    /** @param {number} job @param {number} room @param {"sign" | "verify" | "seal" | "open" | "encrypt" | "decrypt"} action @param {string} text */
    use: (job, room, action, text) => answer(job, keys.get(room)?.[action](text)),
    /** @param {number} job */
    siteTime: (job) => answer(job, siteTime()),
    /** @param {number} job @param {string} url */
    socket: (job, url) => start(job, (told) => openSocket(url, told)),
    /** @param {number} job @param {string} offer */
    link: (job, offer) => start(job, (told) => openLink(NETWORK.ice, offer, told)),
    /** @param {number} job @param {string} event */
    watch: (job, event) =>
      start(job, (told) => {
        const listener = () => told("open");
        addEventListener(event, listener);
        return { close: () => removeEventListener(event, listener) };
      }),
    /** @param {number} job @param {string} text */
    send: (job, text) => channels.get(job)?.send?.(text),
    /** @param {number} job @param {string} sdp */
    accept: (job, sdp) => channels.get(job)?.accept?.(sdp),
    /** @param {number} job */
    close(job) {
      const channel = channels.get(job);
      channels.delete(job);
      channel?.close();
    },
  };
}

/** @param {string} text */
export function qrCode(text) {
  const { data, size } = encode(text, { border: 2 });
  return [size, data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("")];
}
