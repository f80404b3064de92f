// The registry of views: everything that is rendered from an analysis, after paint.
import { hasComparablePressure } from "../method/guards.js";
import { enqueueJob } from "../state/queue.js";
import { updateBindings } from "./bindings.js";
import { layOutPart } from "./deferred-layout.js";
import { findElements } from "./dom.js";

/**
 * @typedef {object} ViewOptions
 * @property {() => unknown[]} [getDependencies] a fixed number of further inputs of the view
 * @property {boolean} [isSlow] whether the view waits for all views that are not slow
 */

/** @type {(ViewOptions & {view: View, dependencies: unknown[]})[]} */
const registrations = [];
const figures = findElements("[data-figure]");

/** @param {View} view @param {ViewOptions} [options] */
export function registerView(view, options) {
  registrations.push({ ...options, view, dependencies: [] });
}

/**
 * Registers a view for each element whose `data-figure` is `name`. It mounts on its first update.
 * @param {string} name @param {(figure: HTMLElement) => View} mountFigure
 * @param {ViewOptions} [options]
 */
export function registerFigure(name, mountFigure, options) {
  for (const figure of figures.filter(({ dataset }) => dataset.figure === name)) {
    /** @type {View | undefined} */
    let view;
    registerView(function* (analysis) {
      if (!view) {
        yield* layOutPart(figure);
        view = mountFigure(figure);
        yield;
      }
      yield* view(analysis) ?? [];
    }, options);
  }
}

/**
 * Registers a view that stores the result of `computeValue` under `key` in the binding context.
 * @param {string} key @param {(analysis: Analysis) => Generator<undefined, unknown>} computeValue
 * @param {ViewOptions} [options]
 */
export function registerBinding(key, computeValue, options) {
  registerView(function* (analysis) {
    updateBindings({ [key]: yield* computeValue(analysis) });
  }, options);
}

/**
 * Queues each view whose inputs changed: A, B, the settings, or its own dependencies. The tracing
 * is part of `analysis`, but affects the results for A and B only through the pressure guard.
 * @param {Analysis} analysis
 */
export function updateViews(analysis) {
  const { input, requested } = analysis;
  const inputs = [input.traces[0], input.traces[1], requested, hasComparablePressure(input)];
  for (const registration of registrations) {
    const { view, getDependencies, isSlow, dependencies: previous } = registration;
    const dependencies = [...inputs, ...(getDependencies?.() ?? [])];
    if (dependencies.every((value, index) => value === previous[index])) continue;
    registration.dependencies = dependencies;
    enqueueJob(view, () => view(analysis), isSlow);
  }
}
