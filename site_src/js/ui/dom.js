/**
 * Returns the first element that matches `selector`. Throws if there is none.
 * @template {Element} [T=HTMLElement] @param {string} selector @param {ParentNode} [root]
 * @returns {T}
 */
export function findElement(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`No element matches the selector ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @template {Element} [T=HTMLElement] @param {string} selector @param {ParentNode} [root]
 * @returns {T[]}
 */
export function findElements(selector, root = document) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Sets `textContent` if it differs. Text from a user's file is never parsed as HTML.
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Adds a click handler to each button under `root` whose `data-action` is `action`.
 * @param {string} action @param {(button: HTMLElement) => void} handler @param {ParentNode} [root]
 */
export function onAction(action, handler, root) {
  for (const button of findElements(`[data-action="${action}"]`, root)) {
    button.addEventListener("click", () => handler(button));
  }
}
