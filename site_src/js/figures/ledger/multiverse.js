// A specification curve: the sorted weighted scores of all universes, above a grid of their options.

import {
  computeUniverses,
  MULTIVERSE_AXES,
  summarizeUniverses,
} from "../../analysis/multiverse.js";
import {
  createLinearScale,
  createLogAxis,
  createValueAxis,
  getXRange,
  getYRange,
  renderAxes,
} from "../../charts/axes.js";
import { bindSelection, describeSelection } from "../../charts/selection.js";
import {
  createGroup,
  createLabel,
  createPath,
  createRect,
  formatDots,
  insetBox,
  mountPlot,
} from "../../charts/svg.js";
import { MESSAGES } from "../../core/messages.js";
import { formatValue } from "../../core/placeholders.js";
import { computeExtent } from "../../method/trace-arrays.js";
import { changeSettings } from "../../state/actions.js";
import { updateBindings } from "../../ui/bindings.js";
import { describeSettings, formatOption, preserveScrollPosition } from "../../ui/controls.js";
import { findElement, onAction } from "../../ui/dom.js";
import { registerFigure } from "../../ui/views.js";

/** @typedef {import("../../analysis/multiverse.js").Universe} Universe */
/** @typedef {(index: number) => number} ColumnScale */

const [ROW_HEIGHT, AXIS_MARGIN, NAME_MARGIN] = [15, 54, 122];
const ROW_COUNT = MULTIVERSE_AXES.flatMap(([, options]) => options).length;
/** From this width, each setting's name is beside its rows instead of above them. */
const WIDE_LAYOUT_MIN_WIDTH = 600;

/** @param {HTMLElement} figure @returns {View} */
function mountMultiverse(figure) {
  const container = findElement(".plot", figure);
  const cursor = createGroup({ class: "selected" });
  /** @type {Universe[]} */
  let universes = [];
  /** The `optionIndices` that the reader selected. They survive a change of order. */
  let selectedKey = "";
  let [selectedIndex, currentIndex] = [0, -1];
  let box = { left: 0, top: 0, width: 1, height: 1 };
  let bottom = 0;
  /** @type {ColumnScale} */
  let xScale = (index) => index;

  const renderSelection = () => {
    const { optionIndices, result } = universes[selectedIndex];
    const choices = describeSettings(
      optionIndices.map((index, axis) => [MULTIVERSE_AXES[axis][0], getOptionValue(axis, index)]),
    );
    const score_text = formatValue(result.score ?? MESSAGES.controls.no_path, "score");
    const context = { universe: { ...result, choices, score_text } };
    const x = xScale(selectedIndex);
    cursor.replaceChildren(
      createPath("", `M${x},${box.top}V${bottom + 4}`),
      createColumnLabel([x, bottom + 17], box, MESSAGES.multiverse.selected),
    );
    describeSelection(container, selectedIndex, universes.length, context);
    updateBindings(context);
  };
  /** @param {number} index */
  const selectUniverse = (index) => {
    if (!universes.length) return;
    selectedIndex = Math.min(Math.max(index, 0), universes.length - 1);
    selectedKey = String(universes[selectedIndex].optionIndices);
    renderSelection();
  };
  const adoptSelection = () => {
    if (universes.length)
      preserveScrollPosition(container, () => changeSettings(universes[selectedIndex].changes));
  };
  bindSelection(
    container,
    ([x]) => Math.floor((universes.length * (x - box.left)) / box.width),
    selectUniverse,
    { followsHover: false },
  );
  onAction("adopt", adoptSelection, figure);
  container.addEventListener("keydown", (event) => {
    if (event.key === "Enter") adoptSelection();
  });

  const drawPlot = mountPlot(container, (/** @type {Universe[]} */ _, outerBox) => {
    const isWide = outerBox.width >= WIDE_LAYOUT_MIN_WIDTH;
    const groupGap = isWide ? 9 : 22;
    const gridHeight = ROW_COUNT * ROW_HEIGHT + MULTIVERSE_AXES.length * groupGap + 8;
    bottom = outerBox.height - 22;
    box = insetBox(outerBox, 46, 6, gridHeight + 22, AXIS_MARGIN + (isWide ? NAME_MARGIN : 0));
    xScale = createLinearScale([-0.5, universes.length - 0.5], getXRange(box));
    renderSelection();
    const x = xScale(currentIndex);
    const grid = renderOptionGrid(universes, xScale, box, groupGap, isWide);
    return [
      grid,
      renderScoreCurve(universes, xScale, box),
      currentIndex >= 0 &&
        createGroup(
          { class: "in-force" },
          createPath("", `M${x},${box.top - 6}V${bottom}`),
          createColumnLabel([x, box.top - 11], box, MESSAGES.multiverse.current),
        ),
      cursor,
      // The names of the settings go last, so that no line crosses them out.
      ...grid.querySelectorAll(".title"),
    ];
  });

  /** @type {{input: ComparisonInput, weights: string} | undefined} */
  let cacheKey;
  return function* ({ input, requested, report }) {
    // The universes depend only on the traces and on the settings that are not axes.
    const { direction, speed, lift, pressure, translation } = requested;
    const weights = String([direction, speed, lift, pressure, translation]);
    if (cacheKey?.input !== input || cacheKey.weights !== weights) {
      universes = yield* computeUniverses(input, requested);
      cacheKey = { input, weights };
    }
    currentIndex = universes.findIndex(({ changes }) =>
      Object.entries(changes).every(([name, value]) => requested[name] === value),
    );
    selectedIndex = selectedKey
      ? universes.findIndex(({ optionIndices }) => String(optionIndices) === selectedKey)
      : Math.max(currentIndex, 0);
    drawPlot(universes);
    yield;
    const summary = summarizeUniverses(universes, report.finding.code);
    updateBindings({ multiverse: { ...summary, includes_current: currentIndex >= 0 } });
  };
}

/** @param {number} axis @param {number} index @returns {Value} */
function getOptionValue(axis, index) {
  return Object.values(MULTIVERSE_AXES[axis][1][index]).at(-1) ?? null;
}

/**
 * Creates a label at `position` that extends towards the middle of `box`.
 * @param {Point} position @param {Box} box @param {string} text
 */
function createColumnLabel(position, box, text) {
  return createLabel(position[0] > box.left + box.width / 2 ? "end" : "", position, text);
}

/** @param {Universe[]} universes @param {ColumnScale} xScale @param {Box} box */
function renderScoreCurve(universes, xScale, box) {
  const scores = universes.flatMap(({ result }) => result.score ?? []);
  const [minimum, maximum] = computeExtent(scores);
  const isLogScale = minimum > 1e-6 && maximum > 20 * minimum;
  const yAxis = isLogScale
    ? createLogAxis([minimum / 1.2, maximum * 1.2], getYRange(box), "")
    : createValueAxis([0, 1.05 * maximum], box, "");
  /** @param {boolean} muted */
  const formatScoreDots = (muted) =>
    formatDots(
      scores.flatMap((value, index) =>
        universes[index].result.muted === muted ? [[xScale(index), yAxis.scale(value)]] : [],
      ),
    );
  const noPathBox = insetBox(box, 0, 0, 0, xScale(scores.length - 0.5) - box.left);
  const hasNoPath = scores.length < universes.length;
  const { axis, log_axis } = MESSAGES.multiverse;
  const { no_path } = MESSAGES.controls;
  return createGroup(
    {},
    hasNoPath && createRect("no-path", noPathBox),
    renderAxes(box, null, yAxis),
    createLabel("title", [box.left - AXIS_MARGIN, 14], isLogScale ? log_axis : axis),
    createPath("universes", formatScoreDots(false)),
    createPath("universes muted", formatScoreDots(true)),
    hasNoPath &&
      createLabel("halo end", [box.left + box.width - 4, box.top + box.height - 8], no_path),
  );
}

/**
 * @param {Universe[]} universes @param {ColumnScale} xScale @param {Box} box the curve's box
 * @param {number} groupGap the space above each setting's rows @param {boolean} isWide
 */
function renderOptionGrid(universes, xScale, box, groupGap, isWide) {
  let top = box.top + box.height + 8;
  const elements = MULTIVERSE_AXES.flatMap(([name, options], axis) => {
    top += groupGap;
    const heading = createLabel(
      "title halo",
      [0, top + (isWide ? 12 : -5)],
      MESSAGES.setting_labels[name],
    );
    const rows = options.flatMap((_, optionIndex) => {
      const middle = top + ROW_HEIGHT / 2;
      top += ROW_HEIGHT;
      const segments = universes.map(({ optionIndices }, index) =>
        optionIndices[axis] === optionIndex
          ? `M${xScale(index - 0.5).toFixed(2)},${middle}H${xScale(index + 0.5).toFixed(2)}`
          : "",
      );
      const label = formatOption(getOptionValue(axis, optionIndex));
      return [
        createPath("option-track", `M${box.left},${middle}h${box.width}`),
        createPath("option-columns", segments.join("")),
        createLabel("option-label end", [box.left - 6, middle + 4], label),
      ];
    });
    return [heading, ...rows];
  });
  return createGroup({}, ...elements);
}

registerFigure("multiverse", mountMultiverse, { isSlow: true });
