// Applies what game/view/elements.py describes. Nothing here reads a user's text as HTML.
import { setClock } from "./clocks.js";
import { keepingFocus } from "./screens.js";

/** @typedef {string | [string, Record<string, Value>, Child[]]} Child Text, or a tag with its attributes and children. */
/** @typedef {string | number | boolean | null | Child[]} Value */

/** @type {WeakMap<Node, Record<string, Value>>} */
const attributesSet = new WeakMap();

/** @type {(element: Element, name: string, value: Value) => void} */
function set(element, name, value) {
  if (name === ".text") element.textContent = String(value ?? "");
  else if (name === ".svg") element.innerHTML = String(value ?? "");
  else if (name === ".value") Object.assign(element, { value: value ?? "" });
  else if (name === ".clock") setClock(element, String(value ?? ""));
  else if (name === ".children") setChildren(element, /** @type {Child[]} */ (value ?? []));
  else if (value === null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
  // A step that becomes current in a list that scrolls must be in sight.
  if (name === "aria-current" && value === "step") queueMicrotask(() => centre(/** @type {HTMLElement} */ (element)));
}

/** @param {HTMLElement} item */
function centre({ offsetParent: list, offsetLeft, offsetTop, offsetWidth, offsetHeight }) {
  list?.scrollTo(offsetLeft - (list.clientWidth - offsetWidth) / 2, offsetTop - (list.clientHeight - offsetHeight) / 2);
}

/**
 * Keeps each element that is still of the right kind, and with it the focus and whatever was typed.
 * @type {(parent: Element, children: Child[]) => void}
 */
export function setChildren(parent, children) {
  children.forEach((child, at) => {
    let node = parent.childNodes[at];
    const isText = typeof child === "string";
    // The browser's page translation swaps nodes for wrappers and copies of its own, whose state we cannot know.
    if (isText ? !(node instanceof Text) : !attributesSet.has(node) || node.nodeName !== child[0].toUpperCase()) {
      const fresh = isText ? new Text() : document.createElement(child[0]);
      if (fresh instanceof HTMLElement && fresh.matches("bdi, code, textarea")) fresh.translate = false;
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      node = fresh;
    }
    if (isText) return void (node.nodeValue === child || (node.nodeValue = child));
    const element = /** @type {Element} */ (node);
    const [, attributes, inside] = child;
    const before = attributesSet.get(node) ?? {};
    if (!attributes[".svg"]) setChildren(element, inside);
    for (const name in { ...before, ...attributes })
      if (before[name] !== attributes[name] && (name !== ".svg" || attributes[name]))
        set(element, name, attributes[name] ?? null);
    attributesSet.set(node, attributes);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {string} selector Page translation may have wrapped a child in an element of its own. */
const find = (selector) =>
  /** @type {Element} */ (document.querySelector(selector) ?? document.querySelector(selector.replaceAll(" > ", " ")));

/** @param {string} json A list of [selector, attribute, value]. */
export function applyEdits(json) {
  keepingFocus(() => {
    for (const [selector, name, value] of JSON.parse(json)) set(find(selector), name, value);
  });
}

/** @type {(edits: [string, string, Value][]) => () => void} Gives what takes them back. */
export function applyUndoably(edits) {
  const undoings = edits.map(([selector, name, value]) => {
    const element = find(selector);
    const [children, before] = [[...element.childNodes], element.getAttribute(name)];
    set(element, name, value);
    return () => (name.startsWith(".") ? element.replaceChildren(...children) : set(element, name, before));
  });
  return () => undoings.reverse().forEach((undo) => undo());
}
