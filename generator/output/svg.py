"""SVG rendering of strokes, for the no-script page, `convert` and the study's reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from generator.core.text import escape_control_characters
from generator.core.trace import Stroke

_VIEWBOX_SIZE = 600
_MARGIN = 12


@dataclass(frozen=True)
class InkLayer:
    """Strokes with one style. `width` is the line width, in 1/600 of the image's longer side."""

    strokes: Sequence[Stroke]
    css_class: str = "ink"
    color: str = "currentColor"
    width: float = 3
    label: str = ""


class BoundingBox(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def compute_bounding_box(strokes: Sequence[Stroke]) -> BoundingBox:
    """Return the bounding box of `strokes`, which must contain at least one point."""
    x_values = [x for stroke in strokes for x in stroke["x"]]
    y_values = [y for stroke in strokes for y in stroke["y"]]
    return BoundingBox(
        min(x_values), min(y_values), max(x_values) - min(x_values), max(y_values) - min(y_values)
    )


def render_ink_svg(layers: Sequence[InkLayer], title: str, scale_factor: float = 1) -> str:
    """Return an `<svg>` element whose viewBox fits `layers`.

    The element has no `style` attribute, which the Content-Security-Policy would block.

    Args:
        layers: The layers, bottom first, in one coordinate system.
        title: The accessible name of the image.
        scale_factor: A scale factor for the image that does not apply to line widths.
    """
    left, top, width, height = compute_bounding_box(
        [stroke for layer in layers for stroke in layer.strokes]
    )
    scale = scale_factor * _VIEWBOX_SIZE / max(width, height, 1e-100)

    def format_path_data(stroke: Stroke) -> str:
        points = [
            f"{(x - left) * scale + _MARGIN:.1f} {(y - top) * scale + _MARGIN:.1f}"
            for x, y in zip(stroke["x"], stroke["y"], strict=True)
        ]
        # A single point becomes a zero-length segment, which the round line cap makes visible.
        return f"M{points[0]}L{' '.join(points[1:] or points)}"

    paths = "".join(
        f'<path class="{escape(layer.css_class)}" stroke="{escape(layer.color)}" '
        f'stroke-width="{layer.width:g}" '
        f'd="{"".join(map(format_path_data, layer.strokes))}">'
        f"{_render_title(layer.label)}</path>"
        for layer in layers
    )
    view_box = f"0 0 {width * scale + 2 * _MARGIN:.0f} {height * scale + 2 * _MARGIN:.0f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" role="img" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round">'
        f"{_render_title(title)}{paths}</svg>"
    )


def _render_title(text: str) -> str:
    # XML cannot represent most control characters.
    return f"<title>{escape(escape_control_characters(text))}</title>" if text else ""
