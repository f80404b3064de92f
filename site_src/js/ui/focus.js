/**
 * Whenever the focused control is hidden or disabled, moves the focus to its nearest visible
 * ancestor. Otherwise the browser would move it to the start of the document.
 */
export function preserveFocus() {
  new MutationObserver(() => {
    const control = document.activeElement;
    if (!control?.closest("[hidden], :disabled")) return;
    let ancestor = control.parentElement;
    while (ancestor && !ancestor.offsetHeight) ancestor = ancestor.parentElement;
    if (ancestor) focusContainer(ancestor);
  }).observe(document.body, { subtree: true, attributeFilter: ["hidden", "disabled"] });
}

/** @param {HTMLElement} container */
function focusContainer(container) {
  if (!container.hasAttribute("tabindex")) container.tabIndex = -1;
  container.focus({ preventScroll: true });
}
