"""SVG writer."""

from collections.abc import Sequence

from generator.core.trace import Stroke, Trace
from generator.output.svg import InkLayer, compute_bounding_box, render_ink_svg

#: The gap between two traces, as a fraction of the longest bounding-box side.
_GAP_FRACTION = 0.15


def serialize_svg(traces: Sequence[Trace]) -> str:
    """Return an SVG document of `traces`, side by side at one scale."""
    boxes = [compute_bounding_box(trace["strokes"]) for trace in traces]
    longest_side = max(max(box.width, box.height) for box in boxes) or 1
    gap = _GAP_FRACTION * longest_side
    layers = []
    left = 0.0
    for trace, box in zip(traces, boxes, strict=True):
        dx, dy = left - box.left, -box.top - box.height / 2
        strokes = [_translate_stroke(stroke, dx, dy) for stroke in trace["strokes"]]
        layers.append(InkLayer(strokes, label=str(trace.get("label", ""))))
        left += box.width + gap
    title = "A handwritten mark" if len(traces) == 1 else f"{len(traces)} handwritten marks"
    # The image grows with the traces, so that each keeps the resolution that it would have alone.
    return render_ink_svg(layers, title, max((left - gap) / longest_side, 1)) + "\n"


def _translate_stroke(stroke: Stroke, dx: float, dy: float) -> Stroke:
    return {
        "x": [x + dx for x in stroke["x"]],
        "y": [y + dy for y in stroke["y"]],
        "t": stroke["t"],
    }
