// Brings a page up to date with what the server sends. This is served at the
// start of each page's own script.
/* exported required, targetOf, patchPage */

/**
 * An element that the page always has.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [kind]
 */
function required(selector, kind) {
  const found = document.querySelector(selector);
  if (found instanceof (kind ?? HTMLElement)) return /** @type {T} */ (found);
  throw new Error(`The page has no ${selector}`);
}

/** Every event that the pages listen to happens to an element. */
const targetOf = (/** @type {Event} */ event) =>
  /** @type {HTMLElement} */ (event.target);

/**
 * Patches the parts that have `data-live`, and returns the server's page.
 * @param {string} html
 * @param {(old: Element, fresh: Element) => boolean} isDue
 */
function patchPage(html, isDue = () => true) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const old = document.getElementById(fresh.id);
    if (old && isDue(old, fresh)) patch(old, fresh);
  }
  return page;
}

/**
 * Changes only what differs, which keeps the focus and lets a new stone fall.
 * A form or a button is not turned into another, since a key or a save that is
 * on its way was meant for the old one.
 * @type {(old: ChildNode, fresh: ChildNode) => void}
 */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)
    || old.tagName !== fresh.tagName || old.matches("form, button")) {
    return old.replaceWith(fresh);
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const children = [...fresh.childNodes];
  // What a field holds is no attribute, and goes with its options.
  const typed = "value" in fresh && fresh.matches("select, input")
    ? { value: fresh.value } : {};
  if (old.childNodes.length !== children.length) {
    old.replaceChildren(...children);
  } else {
    [...old.childNodes].forEach((child, at) => patch(child, children[at]));
  }
  Object.assign(old, typed);
}
