import { createProjection, formatTracePath } from "../../charts/ink.js";
import { createPath, insetBox, mountPlot } from "../../charts/svg.js";
import { findElement } from "../../ui/dom.js";
import { registerFigure } from "../../ui/views.js";

const THUMBNAIL_SIDES = ["a", "b"];

/**
 * Mounts the small, unshaded overlay beside the ledger.
 * @param {HTMLElement} figure @returns {View}
 */
function mountThumbnail(figure) {
  return mountPlot(findElement(".plot", figure), (/** @type {Analysis} */ { prepared }, box) => {
    const traces = prepared.slice(0, 2).map(({ channels }) => channels.points);
    const project = createProjection(traces, insetBox(box, 8));
    return traces.map((trace, k) =>
      createPath(`series ${THUMBNAIL_SIDES[k]}`, formatTracePath(trace, project)),
    );
  });
}

registerFigure("thumbnail", mountThumbnail);
