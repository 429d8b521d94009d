// Puts the page's markup into another language, in place. It finds sentences as game/build/markup.py does.
// The build joins this to each language's messages, so a player who reads English never downloads it.
export { catalogue } from "./catalogue.js";

/** @typedef {import("./catalogue.js").LanguageData | undefined} Language English, if there is none. */
/** @typedef {WeakMap<Element, Map<string, string>>} Sources The English of each text that an element was given. */

const INLINE = /<(kbd|code|b|em)>(.*?)<\/\1>/;
const ATTRIBUTES = ["aria-label", "title", "placeholder", "label", "alt", "content"];
const CONTEXT = "\x04";

/** @param {Node} node */
const isInline = (node) =>
  node instanceof Text || (node instanceof HTMLElement && node.matches("kbd, code, b, em") && !node.hasAttributes());
/** @param {Node} node */
const written = (node) =>
  node instanceof Element ? `<${node.localName}>${node.textContent}</${node.localName}>` : node.nodeValue;
/** @param {string} text */
const plain = (text) => text.replace(/\s+/g, " ").trim();

/** @param {Element} element Each run of its text, with any tags that only style it. */
function sentencesOf(element) {
  /** @type {ChildNode[][]} */
  const runs = [[]];
  for (const node of element.childNodes) {
    if (isInline(node)) runs[runs.length - 1].push(node);
    else runs.push([]);
  }
  return runs.filter((run) => run.length);
}

/**
 * @param {string} sentence
 * @returns {(string | Node)[]} Never read as HTML.
 */
function nodesOf(sentence) {
  const found = INLINE.exec(sentence);
  if (!found) return [sentence];
  const styled = Object.assign(document.createElement(found[1]), { textContent: found[2] });
  return [sentence.slice(0, found.index), styled, ...nodesOf(sentence.slice(found.index + found[0].length))];
}

/** @type {(before: Language, after: Language, sources: Sources) => void} */
export function translatePage(before, after, sources) {
  const [from, to] = [before, after].map((data) =>
    data ? { ...data.messages, ...data.wording } : ((before ?? after)?.english ?? {}),
  );
  const ownersWords = Object.values((after ? after.wording : before?.english) ?? {});
  const english = new Map(
    // The owner's words come last, so that a name which is also another message is taken for the name.
    [from, before?.wording ?? {}]
      .flatMap((messages) => Object.entries(messages))
      .map(([key, text]) => [plain(String(text)), key.slice(key.indexOf(CONTEXT) + 1)]),
  );
  // Once Python runs, these hold players' names, and it keeps them up to date itself.
  const untouched = `style, textarea, #language${document.documentElement.hasAttribute("data-ready") ? ", bdi, .initial, .board-root text" : ""}`;

  /** @type {(element: Element, text: string, context?: string | null) => string | null} Null if it stays as it is. */
  function translated(element, text, context) {
    const known = sources.get(element) ?? new Map();
    const message = known.get(plain(text)) ?? english.get(plain(text)) ?? plain(text);
    const entry = to[context ? context + CONTEXT + message : message];
    const result = typeof entry === "string" ? entry : message;
    if (result !== message) sources.set(element, known.set(plain(result), message));
    return plain(result) === plain(text) ? null : result;
  }

  /** @param {Element} element */
  function translate(element) {
    for (const { name, value } of element.attributes) {
      const result = ATTRIBUTES.includes(name) && translated(element, value);
      if (result) element.setAttribute(name, result);
    }
    if (element instanceof HTMLScriptElement) return void (element.type === "text/plain" && translatePicture(element));
    if (element.matches(untouched)) return;
    for (const run of sentencesOf(element)) {
      const text = run.map(written).join("");
      const result = translated(element, text, element.getAttribute("data-context"));
      if (!result) continue;
      const sentence = text.replace(text.trim(), () => result);
      run[0].before(...(ownersWords.includes(result) ? [sentence] : nodesOf(sentence)));
      for (const node of run) node.remove();
    }
    for (const child of element.children) if (!isInline(child)) translate(child);
  }

  /** @param {HTMLScriptElement} holder A board that the build drew, kept as text until it is shown. */
  function translatePicture(holder) {
    const template = Object.assign(document.createElement("template"), { innerHTML: holder.text });
    for (const picture of template.content.children) translate(picture);
    holder.text = template.innerHTML;
  }

  translate(document.documentElement);
}
