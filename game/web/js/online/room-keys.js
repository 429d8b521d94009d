// A player's keys for one room: ECDSA for entries and statuses, Schnorr for Nostr, and AES from the room's code.
import { etc, getSharedSecret, schnorr } from "@noble/secp256k1";

/** @typedef {{ id: string, pubkey: string, created_at: number, kind: number, tags: string[][], content: string, sig: string }} NostrEvent */

const APP = "dots-and-boxes";
const CURVE = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const STRETCHING = 200_000;
const LONG_CODE = 27; // which is beyond guessing without that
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
  const recipe = {
    name: "PBKDF2",
    hash: "SHA-256",
    salt: utf8(APP),
    iterations: code.length < LONG_CODE ? STRETCHING : 1,
  };
  return toBase64(await subtle.deriveBits(recipe, key, 256));
}

/** @param {string} seed */
const aesKey = async (seed) => subtle.importKey("raw", await hash(seed), "AES-GCM", false, ["encrypt", "decrypt"]);

/** With its author bound in, nobody can post another's ciphertext as their own.
 * @param {CryptoKey} key @param {string} author @param {string} text */
async function encrypt(key, author, text) {
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const sealed = await subtle.encrypt({ name: "AES-GCM", iv, additionalData: utf8(author) }, key, utf8(text));
  return toBase64(etc.concatBytes(iv, new Uint8Array(sealed)));
}

/** @param {CryptoKey} key @param {string} author @param {string} sealed */
async function decrypt(key, author, sealed) {
  const bytes = fromBase64(sealed);
  const recipe = { name: "AES-GCM", iv: bytes.slice(0, NONCE_BYTES), additionalData: utf8(author) };
  return new TextDecoder().decode(await subtle.decrypt(recipe, key, bytes.slice(NONCE_BYTES)));
}

/** @param {string} code @param {string} secret */
export async function roomKeys(code, secret) {
  const stretching = stretch(code);
  const own = await subtle.importKey("pkcs8", fromBase64(secret), CURVE, false, ["sign"]);
  const nostrSecret = await hash(`nostr ${secret}`);
  const author = bytesToHex(schnorr.getPublicKey(nostrSecret));
  const password = await stretching;
  const shared = await aesKey(`key ${password}`);
  /** A Nostr key is only a point's x, and so is what two of them share. @param {string} other */
  const sharedWith = (other) =>
    aesKey(`pair ${password} ${bytesToHex(getSharedSecret(nostrSecret, hexToBytes(`02${other}`)).slice(1))}`);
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
      const event = { ...fields, pubkey: author, content: await encrypt(shared, author, text) };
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
      // Decrypting is far cheaper than checking a signature, so junk fails here first.
      const text = await decrypt(shared, event.pubkey, event.content);
      const id = await idOf(event);
      const isSigned = await schnorr.verifyAsync(hexToBytes(event.sig), id, hexToBytes(event.pubkey));
      return isSigned && bytesToHex(id) === event.id ? text : "";
    },
    /** @param {string} json */
    async encrypt(json) {
      const [other, text] = JSON.parse(json);
      return encrypt(await sharedWith(other), author, text);
    },
    /** @param {string} json */
    async decrypt(json) {
      const [other, text] = JSON.parse(json);
      return decrypt(await sharedWith(other), other, text);
    },
  };
}
