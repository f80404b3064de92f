// Ends the deferral of layout in css/figures.css. Skipped content has no `innerText` and a
// placeholder height, so every part is laid out before the page reports that it is idle.
import { enqueueJob } from "../state/queue.js";
import { findElements } from "./dom.js";

const DEFERRED_SELECTOR = "section, figure, [data-choice]";

export function completeLayout() {
  const parts = findElements(DEFERRED_SELECTOR);
  // Scrolling to an anchor or to a restored position needs the true heights at once. After a
  // reload, `history.state` is what state/url-fragment.js stored.
  const endDeferral = () => {
    for (const part of parts) part.toggleAttribute("data-laid-out", true);
  };
  if (location.hash || history.state) endDeferral();
  addEventListener("hashchange", () => {
    if (parts.every((part) => part.hasAttribute("data-laid-out"))) return;
    endDeferral();
    document.querySelector(":target")?.scrollIntoView();
  });
  enqueueJob(parts, layOutParts, true);

  function* layOutParts() {
    for (const part of parts) yield* layOutPart(part);
  }
}

/**
 * Lays out the parts that contain `element`, outermost first, and yields after each.
 * @param {Element | null} element @returns {Generator<undefined, void>}
 */
export function* layOutPart(element) {
  const part = element?.closest(DEFERRED_SELECTOR);
  if (!part || part.hasAttribute("data-laid-out")) return;
  yield* layOutPart(part.parentElement);
  part.toggleAttribute("data-laid-out", true);
  // Forcing the layout here keeps it inside a time slice, rather than in one long frame.
  part.getBoundingClientRect();
  yield;
}
