// The cost matrix chart: local costs, cells excluded by the constraints, and the warping path.
import { MESSAGES } from "../core/messages.js";
import { renderPlaceholders } from "../core/placeholders.js";
import { computeAllowedColumns, LocalCosts } from "../method/cost.js";
import { getStrokeSpans } from "../method/trace-arrays.js";
import { createLinearScale, getXRange } from "./axes.js";
import {
  createLabel,
  createPath,
  createRect,
  createSvgElement,
  formatPolyline,
  insetBox,
} from "./svg.js";

const MAX_CANVAS_SIZE = 256;

/**
 * Paints each cell with an opacity that increases with its cost. Costs are relative to the median,
 * so that an outlier does not reduce the contrast of the other cells.
 * @param {HTMLCanvasElement} canvas @param {Pairing} pairing
 */
export function paintCostMatrix(canvas, pairing) {
  const costs = new LocalCosts(pairing);
  const [rowCount, columnCount] = [pairing.a.speed.length, pairing.b.speed.length];
  const [height, width] = [
    Math.min(rowCount, MAX_CANVAS_SIZE),
    Math.min(columnCount, MAX_CANVAS_SIZE),
  ];
  const values = new Float32Array(width * height);
  const row = new Float64Array(columnCount);
  for (let y = 0; y < height; y++) {
    costs.row(Math.floor((y * rowCount) / height), 0, columnCount, row, 0);
    for (let x = 0; x < width; x++)
      values[y * width + x] = row[Math.floor((x * columnCount) / width)];
  }
  const sampledCosts = values.filter((_, k) => k % 13 === 0).sort();
  const medianCost = Math.max(sampledCosts[sampledCosts.length >> 1], 1e-6);
  const image = new ImageData(width, height);
  for (let k = 0; k < values.length; k++)
    image.data[4 * k + 3] = (235 * values[k]) / (values[k] + medianCost);
  const context = /** @type {CanvasRenderingContext2D} */ (
    Object.assign(canvas, { width, height }).getContext("2d")
  );
  context.putImageData(image, 0, 0);
  // The image supplies only the opacity. The colour is the theme's.
  context.globalCompositeOperation = "source-in";
  context.fillStyle = getComputedStyle(canvas).getPropertyValue("--costly");
  context.fillRect(0, 0, width, height);
}

/** @param {Pairing} pairing @param {WarpingPath} warpingPath @param {Box} outerBox */
export function renderMatrix(pairing, warpingPath, outerBox) {
  const [rowCount, columnCount] = [pairing.a.speed.length, pairing.b.speed.length];
  const box = insetBox(outerBox, 24, 2, 2, 24);
  const [left, right] = getXRange(box);
  const xScale = createLinearScale([0, columnCount], [left, right]);
  const yScale = createLinearScale([0, rowCount], [box.top, box.top + box.height]);
  /** @param {Point} cell @returns {Point} */
  const getCellCenter = ([i, j]) => [xScale(j + 0.5), yScale(i + 0.5)];

  const allowedColumns = computeAllowedColumns(pairing);
  /** @param {number} edge 0 for where each row's allowed cells start, 1 for where they end @returns {Point[]} */
  const listBoundaryPoints = (edge) =>
    allowedColumns.flatMap((span, i) => [
      [xScale(span[edge]), yScale(i)],
      [xScale(span[edge]), yScale(i + 1)],
    ]);
  const forbiddenPathData = [left, right]
    .map(
      (side, edge) =>
        `${formatPolyline([[side, yScale(0)], ...listBoundaryPoints(edge), [side, yScale(rowCount)]])}Z`,
    )
    .join("");
  const strokeEdges = [
    ...getStrokeSpans(pairing.a.points)
      .slice(1)
      .map(([i]) => `M${left},${yScale(i)}H${right}`),
    ...getStrokeSpans(pairing.b.points)
      .slice(1)
      .map(([j]) => `M${xScale(j)},${yScale(0)}V${yScale(rowCount)}`),
  ];
  const yLabel = createLabel(
    "name a middle",
    [0, 0],
    renderPlaceholders(MESSAGES.matrix.a, { count: rowCount }),
  );
  yLabel.setAttribute("transform", `translate(${left - 9},${yScale(rowCount / 2)}) rotate(-90)`);
  const hatch = createSvgElement(
    "pattern",
    { id: "hatch", width: 6, height: 6, patternUnits: "userSpaceOnUse" },
    createPath("grid", "M0,6L6,0"),
  );
  const elements = [
    hatch,
    createPath("forbidden", forbiddenPathData),
    createSvgElement("path", { d: forbiddenPathData, fill: "url(#hatch)" }),
    strokeEdges.length < 60 && createPath("stroke-edges", strokeEdges.join("")),
    createRect("frame", box),
    createPath("route-halo", formatPolyline(warpingPath.map(getCellCenter))),
    createPath("route", formatPolyline(warpingPath.map(getCellCenter))),
    createLabel(
      "name b middle",
      [xScale(columnCount / 2), box.top - 9],
      renderPlaceholders(MESSAGES.matrix.b, { count: columnCount }),
    ),
    yLabel,
  ];
  return { elements, box, getCellCenter };
}
