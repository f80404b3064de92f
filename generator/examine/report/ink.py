"""Drawings of samples: the highlighted ink, and the stroke order."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from generator.core.arrays import FloatArray
from generator.core.trace import Stroke, Trace
from generator.examine.report.charts import format_polyline
from generator.method.constants import MIN_STEP_LENGTH, TIME_FLOOR_MS
from generator.method.timestamps import make_timestamps_monotonic
from generator.method.trace_arrays import create_trace_arrays
from generator.output.svg import InkLayer, render_ink_svg

#: The width and height of a stroke order drawing, without its timeline.
DRAWING_SIZE = (300, 140)
_MARGIN = 17
_ARROW_LENGTH = 6
_LABEL_OFFSETS = 10 * np.array([(np.cos(a), np.sin(a)) for a in np.radians(range(0, 360, 30))])


@dataclass(frozen=True)
class StrokeDrawing:
    """One stroke, in the units of `DRAWING_SIZE`.

    Attributes:
        path: SVG path data, including an arrowhead at the end.
        start: The first point.
        label: The centre of the stroke's number.
        timeline: The x of the start and of the end of its bar on the timeline.
    """

    path: str
    start: list[float]
    label: list[float]
    timeline: list[float]


def render_highlighted_ink(trace: Trace, is_highlighted: NDArray[np.bool_]) -> Markup:
    """Draw `trace` over a highlight on the step that starts at each highlighted point."""
    points = create_trace_arrays(trace)
    steps: list[Stroke] = []
    for start, end in points.spans:
        for index in start + np.flatnonzero(is_highlighted[start:end]):
            step = slice(index, min(index + 2, end))
            steps.append({"x": points.x[step].tolist(), "y": points.y[step].tolist(), "t": []})
    layers = [InkLayer(steps, "deviation", width=14), InkLayer(trace["strokes"], "pen", width=2)]
    title = "The questioned sample, highlighted where it differs from the known samples"
    return Markup(render_ink_svg(layers, title))


def draw_stroke_order(trace: Trace, timeline_ms: float) -> list[StrokeDrawing]:
    """Fit `trace` to `DRAWING_SIZE`. The timeline's full width represents `timeline_ms`."""
    arrays = make_timestamps_monotonic(create_trace_arrays(trace))
    points = np.column_stack((arrays.x, arrays.y))
    size = np.array(DRAWING_SIZE)
    scale = ((size - 2 * _MARGIN) / np.maximum(np.ptp(points, axis=0), MIN_STEP_LENGTH)).min()
    points = (points - (points.min(axis=0) + points.max(axis=0)) / 2) * scale + size / 2
    timeline_x = _MARGIN + arrays.t / max(timeline_ms, TIME_FLOOR_MS) * (size[0] - 2 * _MARGIN)

    drawings = []
    obstacles = points
    for start, end in arrays.spans:
        stroke = points[start:end]
        candidates = stroke[0] + _LABEL_OFFSETS
        label = candidates[cdist(candidates, obstacles).min(axis=1).argmax()]
        obstacles = np.vstack((obstacles, label + _LABEL_OFFSETS / 2, label))
        drawings.append(
            StrokeDrawing(
                format_polyline(*stroke.T) + _format_arrowhead(stroke),
                *(
                    values.round(1).tolist()
                    for values in (stroke[0], label, timeline_x[[start, end - 1]])
                ),
            )
        )
    return drawings


def _format_arrowhead(stroke: FloatArray) -> str:
    """Return path data for an arrowhead at the end of `stroke`, or "" if it is too short."""
    offsets = stroke - stroke[-1]
    distant_offsets = offsets[np.hypot(*offsets.T) > _ARROW_LENGTH / 2]
    if not len(distant_offsets):
        return ""
    dx, dy = distant_offsets[-1] * _ARROW_LENGTH / np.hypot(*distant_offsets[-1])
    corners = np.array([(dx - dy / 2, dy + dx / 2), (0, 0), (dx + dy / 2, dy - dx / 2)])
    return format_polyline(*(stroke[-1] + corners).T)
