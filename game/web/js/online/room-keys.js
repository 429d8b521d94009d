// A player's keys for one room: ECDSA for entries and statuses, Schnorr for Nostr, and AES from the room's code.
import { etc, schnorr } from "@noble/secp256k1";

/** @typedef {{ id: string, pubkey: string, created_at: number, kind: number, tags: string[][], content: string, sig: string }} NostrEvent */

const APP = "dots-and-boxes";
const CURVE = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const STRETCHING = 200_000;
const NONCE_BYTES = 12;
const { subtle } = crypto;
const { bytesToHex, hexToBytes } = etc;

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);
/** @param {ArrayBuffer | Uint8Array} buffer */
const toBase64 = (buffer) => btoa(String.fromCharCode(...new Uint8Array(buffer)));
/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
/** @param {string} text */
const hash = async (text, name = "SHA-256") => new Uint8Array(await subtle.digest(name, utf8(text)));
/** @param {Omit<NostrEvent, "id" | "sig">} event */
const idOf = ({ pubkey, created_at, kind, tags, content }) =>
  hash(JSON.stringify([0, pubkey, created_at, kind, tags, content]));

export async function newSecret() {
  const { privateKey } = await subtle.generateKey(CURVE, true, ["sign", "verify"]);
  return toBase64(await subtle.exportKey("pkcs8", privateKey));
}

/** @param {string} secret */
export async function publicKeyOf(secret) {
  const own = await subtle.importKey("pkcs8", fromBase64(secret), CURVE, true, ["sign"]);
  const { kty, crv, x, y } = await subtle.exportKey("jwk", own);
  return toBase64(await subtle.exportKey("raw", await subtle.importKey("jwk", { kty, crv, x, y }, CURVE, true, [])));
}

/** Stretching makes each guess at the code, from what relays see, costly. @param {string} code */
async function stretch(code) {
  const key = await subtle.importKey("raw", utf8(code), "PBKDF2", false, ["deriveBits"]);
  const recipe = { name: "PBKDF2", hash: "SHA-256", salt: utf8(APP), iterations: STRETCHING };
  return toBase64(await subtle.deriveBits(recipe, key, 256));
}

/** @param {string} code @param {string} secret */
export async function roomKeys(code, secret) {
  const stretching = stretch(code);
  const own = await subtle.importKey("pkcs8", fromBase64(secret), CURVE, false, ["sign"]);
  const nostrSecret = await hash(`nostr ${secret}`);
  const author = bytesToHex(schnorr.getPublicKey(nostrSecret));
  const password = await stretching;
  const shared = await subtle.importKey("raw", await hash(`key ${password}`), "AES-GCM", false, ["encrypt", "decrypt"]);
  /** With its author bound in, nobody can post another's ciphertext as their own.
   * @param {Uint8Array<ArrayBuffer>} iv @param {string} pubkey */
  const aes = (iv, pubkey) => ({ name: "AES-GCM", iv, additionalData: utf8(pubkey) });
  /** @type {Map<string, Promise<CryptoKey>>} */
  const known = new Map();

  /** @param {string[]} claim */
  async function isTrue([key = "", text = "", signature = ""]) {
    if (known.size > 32) known.clear();
    const imported = known.get(key) ?? subtle.importKey("raw", fromBase64(key), CURVE, false, ["verify"]);
    known.set(key, imported);
    return subtle.verify(CURVE, await imported, fromBase64(signature), utf8(text));
  }

  return {
    author,
    topic: bytesToHex(await hash(`topic ${password}`)),
    /** @param {string} text */
    sign: async (text) => toBase64(await subtle.sign(CURVE, own, utf8(text))),
    /** @param {string} claims */
    verify: async (claims) => ((await Promise.all(JSON.parse(claims).map(isTrue))).every(Boolean) ? "true" : ""),
    /** @param {string} draft */
    async seal(draft) {
      const { text, ...fields } = JSON.parse(draft);
      const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const sealed = new Uint8Array(await subtle.encrypt(aes(iv, author), shared, utf8(text)));
      const event = { ...fields, pubkey: author, content: toBase64(etc.concatBytes(iv, sealed)) };
      const id = await idOf(event);
      return JSON.stringify({
        ...event,
        id: bytesToHex(id),
        sig: bytesToHex(await schnorr.signAsync(id, nostrSecret)),
      });
    },
    /** @param {string} json */
    async open(json) {
      /** @type {NostrEvent} */
      const event = JSON.parse(json);
      const bytes = fromBase64(event.content);
      // Decrypting is far cheaper than checking a signature, so junk fails here first.
      const text = await subtle.decrypt(
        aes(bytes.slice(0, NONCE_BYTES), event.pubkey),
        shared,
        bytes.slice(NONCE_BYTES),
      );
      const id = await idOf(event);
      const isSigned = await schnorr.verifyAsync(hexToBytes(event.sig), id, hexToBytes(event.pubkey));
      return isSigned && bytesToHex(id) === event.id ? new TextDecoder().decode(text) : "";
    },
  };
}
