// Data binding for the prose. generator/site/bindings.py renders each bound element with its
// placeholders and variants; this module re-renders those whose context values change.

import { VARIANTS } from "../core/page-data.js";
import {
  formatValue,
  getByPath,
  listPlaceholderPaths,
  renderPlaceholders,
} from "../core/placeholders.js";
import { runAllSteps } from "../core/steps.js";
import { enqueueJob } from "../state/queue.js";
import { findElements, setText } from "./dom.js";

/** The parts of the page whose bindings are deferred while they are offscreen. */
const PART_SELECTOR = "section, [data-choice]";

/** @type {Record<string, JsonValue>} */
const context = {};
/** @type {{element: HTMLElement, part: Element | null, rootKeys: string[], render: () => void}[]} */
const bindings = [];

/** Empty until the observer's first callback. @type {Set<Element>} */
const visibleParts = new Set();
const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) visibleParts.add(target);
    else visibleParts.delete(target);
  }
});

// A fragment can hold settings, whose results must replace those that the build rendered at once.
if (location.hash) runAllSteps(mountBindings());
else enqueueJob(bindings, mountBindings);

/** Parses each bound element, and renders it if its values are already in the context. */
function* mountBindings() {
  for (const part of findElements(PART_SELECTOR)) observer.observe(part);
  for (const element of findElements("[data-text], [data-say], [data-when]")) {
    const { paths, render } = parseBinding(element);
    const rootKeys = [...new Set(paths.map((path) => path.split(".")[0]))];
    bindings.push({ element, part: element.closest(PART_SELECTOR), rootKeys, render });
    if (rootKeys.length && rootKeys.every((key) => key in context)) render();
    yield;
  }
}

/**
 * Merges `changes` into the context, and renders the affected bindings synchronously.
 * @param {Record<string, JsonValue>} changes
 */
export function updateBindings(changes) {
  Object.assign(context, changes);
  for (const { render } of findAffectedBindings(changes)) render();
}

/**
 * Like `updateBindings`, but defers offscreen bindings until after paint. Scores are never deferred.
 * @param {Record<string, JsonValue>} changes
 */
export function updateVisibleBindingsFirst(changes) {
  Object.assign(context, changes);
  for (const { element, part, render } of findAffectedBindings(changes)) {
    if (!part || visibleParts.has(part) || element.dataset.score) render();
    else enqueueJob(element, render);
  }
}

/** @param {Record<string, JsonValue>} changes */
function findAffectedBindings(changes) {
  return bindings.filter(
    ({ rootKeys }) =>
      rootKeys.some((key) => key in changes) && rootKeys.every((key) => key in context),
  );
}

/**
 * Returns the context paths that `element` depends on, and a function that renders it.
 * @param {HTMLElement} element @returns {{paths: string[], render: () => void}}
 */
function parseBinding(element) {
  const { text = "", say: variantPath, when: conditionPath, is, not } = element.dataset;
  if (conditionPath) {
    const listedCodes = (is ?? not ?? "").split(" ");
    const renderCondition = () => {
      const isListed = getCodes(conditionPath).some((code) => listedCodes.includes(code));
      element.toggleAttribute("hidden", is === undefined ? isListed : !isListed);
    };
    return { paths: [conditionPath], render: renderCondition };
  }
  if (variantPath) {
    const variants = VARIANTS[Number(element.dataset.variants)];
    const parentPrefix = `{${variantPath.slice(0, variantPath.lastIndexOf("."))}`;
    const renderVariant = () => {
      const selected = getCodes(variantPath).map((code) => variants[code] ?? variants["*"]);
      const template = selected.filter(Boolean).join(variants["+"] ?? "\n");
      setText(element, renderPlaceholders(template.replaceAll("{@", parentPrefix), context));
    };
    const paths = [variantPath, ...Object.values(variants).flatMap(listPlaceholderPaths)];
    return { paths, render: renderVariant };
  }
  return {
    paths: listPlaceholderPaths(text),
    render: () => setText(element, renderPlaceholders(text, context)),
  };
}

/**
 * Returns the value at `path` as codes: an array's items, an object's keys, or "none" if empty.
 * @param {string} path
 */
function getCodes(path) {
  const value = getByPath(context, path);
  const items = value?.constructor === Object ? Object.keys(value) : [value].flat();
  return items.length ? items.map((item) => formatValue(item)) : ["none"];
}
