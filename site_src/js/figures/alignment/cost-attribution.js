// Attributes the weighted score to the points of A and to the channels.

import {
  createBadge,
  createProjection,
  formatTracePath,
  getTransformedTrace,
} from "../../charts/ink.js";
import { findMinIndex } from "../../charts/selection.js";
import {
  createCircle,
  createGroup,
  createLabel,
  createPath,
  createRect,
  insetBox,
  mountPlot,
  splitBox,
} from "../../charts/svg.js";
import { MESSAGES } from "../../core/messages.js";
import { formatValue } from "../../core/placeholders.js";
import { CHANNEL_ORDER, LocalCosts } from "../../method/cost.js";
import { updateBindings } from "../../ui/bindings.js";
import { findElement } from "../../ui/dom.js";
import { registerFigure } from "../../ui/views.js";
import { getWeightedAlignment } from "./warping-path.js";

/** @param {HTMLElement} figure @returns {View} */
function mountCostAttribution(figure) {
  const drawPlot = mountPlot(findElement(".plot", figure), renderCostAttribution);
  return (analysis) => {
    const { result } = getWeightedAlignment(analysis);
    const largestChannel =
      CHANNEL_ORDER[findMinIndex(CHANNEL_ORDER.map((channel) => -result.split[channel]))];
    const hasCost = result.score > 1e-9;
    updateBindings({
      attribution: {
        channel: hasCost ? MESSAGES.channels[largestChannel] : null,
        percent: hasCost ? (100 * result.split[largestChannel]) / result.score : 0,
      },
    });
    drawPlot(analysis);
  };
}

/** @param {Analysis} analysis @param {Box} box */
function renderCostAttribution(analysis, box) {
  const { pairing, result } = getWeightedAlignment(analysis);
  const isHorizontal = box.width > 600;
  const [traceBox, barsBox] = splitBox(
    box,
    isHorizontal,
    isHorizontal ? 0.64 : 0.56,
    isHorizontal ? 40 : 12,
  );
  const trace = getTransformedTrace(analysis.prepared[0]);
  const radius = Math.min(26, traceBox.width / 22);
  const project = createProjection([trace], insetBox(traceBox, radius + 2));
  const { points } = pairing.a;

  const costs = new LocalCosts(pairing);
  const pointCosts = points.x.map(() => 0);
  for (const [i, j] of result.path) pointCosts[i] += costs.at(i, j);
  const maxCost = Math.max(...pointCosts, 1e-6);
  const costCircles = pointCosts.flatMap((cost, i) =>
    cost > maxCost / 400
      ? [createCircle("", project(points, i), radius * Math.sqrt(cost / maxCost))]
      : [],
  );
  const spikes = [...new Set(result.spikes.map((k) => result.path[k][0]))];
  return [
    createGroup({ class: "cost-circles" }, ...costCircles),
    createPath("ink a", formatTracePath(trace, project)),
    ...spikes.map((i) => createCircle("spike", project(points, i), radius + 1)),
    createBadge("a", project(trace, 0)),
    renderChannelBars(pairing.settings, result, barsBox),
  ];
}

/** @param {Settings} settings @param {PathResult} result @param {Box} box */
function renderChannelBars(settings, { score, split: channelScores }, box) {
  const weightedChannels = CHANNEL_ORDER.filter((channel) => settings[channel]);
  const rowHeight = Math.min(56, box.height / weightedChannels.length);
  const rows = weightedChannels.map((channel, k) => {
    const top =
      box.top + (box.height - rowHeight * weightedChannels.length) / 2 + rowHeight * k + 14;
    const track = { left: box.left, top: top + 7, width: box.width, height: 10 };
    return createGroup(
      { "data-channel": channel },
      createLabel("title", [box.left, top], `${MESSAGES.channels[channel]} × ${settings[channel]}`),
      createLabel(
        "value end",
        [box.left + box.width, top],
        formatValue(channelScores[channel], "score"),
      ),
      createRect("share track", track),
      createRect("share", {
        ...track,
        width: (box.width * channelScores[channel]) / Math.max(score, 1e-9),
      }),
    );
  });
  return createGroup({}, ...rows);
}

registerFigure("blame", mountCostAttribution);
