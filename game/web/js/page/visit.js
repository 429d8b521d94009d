// What this visit comes with: the address's parameters, and whatever earlier visits stored.
import { parametersOf } from "./links.js";
import { attempt, hasStorage, memoryStore, openPreferences, openStore } from "./store.js";

/** @param {string} text */
function hashOf(text) {
  let hash = 0;
  for (const character of text) hash = (Math.imul(hash, 31) + Number(character.codePointAt(0))) >>> 0;
  return hash.toString(36);
}

function embedStore() {
  const isPreview = window.name === "dots-and-boxes-preview";
  if (isPreview || !hasStorage()) return memoryStore(isPreview);
  // A snippet's save outlasts a change of its looks, but not of its game.
  const game = Object.entries(parameters).filter(([name]) => !/^(theme|lang|accent|background|header)$/.test(name));
  if (parameters.snippet) return openStore(`dots-and-boxes-embed:${parameters.snippet}-${hashOf(String(game))}:`);
  // Identical snippets that have no id differ only in where they stand among the page's frames.
  const place = attempt(() => Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(window), undefined);
  return openStore(`dots-and-boxes-embed:${place}-${hashOf(location.search)}:`);
}

export const parameters = parametersOf(location);
/** The language of this very file: each has a static page, named by its tag. */
export const writtenIn = document.documentElement.lang;
export const embedded = parameters.embed === "1";
export const store = embedded ? embedStore() : openStore("dots-and-boxes:");
export const preferences = openPreferences(store);
