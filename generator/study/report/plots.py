"""The report's plots, as inline SVG that uses the theme's colours and satisfies the CSP."""

import io
from collections.abc import Mapping
from typing import cast
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from defusedxml.ElementTree import fromstring
from markupsafe import Markup
from matplotlib import style
from matplotlib.figure import Figure

from generator.core.arrays import FloatArray
from generator.core.trace import Trace
from generator.matching.error_rates import compute_error_rates
from generator.matching.features import extract_paper_features, get_feature_points
from generator.study.schema import Group

_BIN_COUNT = 60
_THRESHOLD_COUNT = 300
_THEME_COLOURS = ("soft", "rule", "edge", "a", "b", "third", "probe", "alarm", "caution")
# Matplotlib accepts only literal colours. `_render_svg` replaces these with CSS variables.
_PLACEHOLDER_COLOURS = {name: f"#0000{index:02x}" for index, name in enumerate(_THEME_COLOURS, 1)}
#: The colour and Matplotlib line style of each group. `study.css` has the same for the legend.
_LINE_STYLES = {
    "same_writer": (_PLACEHOLDER_COLOURS["a"], "solid"),
    "across_devices": (_PLACEHOLDER_COLOURS["third"], (0, (4, 1.5))),
    "across_tools": (_PLACEHOLDER_COLOURS["probe"], (0, (4, 1.5, 1, 1.5))),
    "across_devices_and_tools": (_PLACEHOLDER_COLOURS["caution"], (0, (2.5, 2.5))),
    "forged": (_PLACEHOLDER_COLOURS["alarm"], (0, (1, 1))),
    "other_writer": (_PLACEHOLDER_COLOURS["b"], (0, (8, 1.5))),
}
_RC_PARAMS = {
    # The width of a phone screen, so that the text is never scaled down.
    "figure.figsize": (4.9, 3.3),
    "figure.constrained_layout.use": True,
    "svg.fonttype": "none",
    "font.size": 11,
    "text.parse_math": False,
    "text.color": _PLACEHOLDER_COLOURS["soft"],
    "axes.labelcolor": _PLACEHOLDER_COLOURS["soft"],
    "axes.edgecolor": _PLACEHOLDER_COLOURS["edge"],
    "axes.formatter.useoffset": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": _PLACEHOLDER_COLOURS["rule"],
    **{f"axes.spines.{side}": False for side in ("top", "right", "left")},
    **{f"{axis}tick.color": _PLACEHOLDER_COLOURS["soft"] for axis in "xy"},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
}


@style.context(["default", _RC_PARAMS])
def plot_distributions(distances: Mapping[Group, FloatArray], title: str) -> Markup:
    """Return an SVG with a histogram of each group's `distances`, in percent of its pairs."""
    figure = Figure()
    axes = figure.subplots()
    edges = np.histogram_bin_edges([], _BIN_COUNT, _compute_axis_range(distances))
    for group, values in distances.items():
        percentages = 100 * np.histogram(values, edges)[0] / len(values)
        colour, line_style = _LINE_STYLES[group]
        axes.stairs(percentages, edges, fill=True, color=colour, alpha=0.13, linewidth=0)
        axes.stairs(percentages, edges, color=colour, linestyle=line_style, linewidth=1.6)
    axes.set(xlabel="Distance", ylabel="Share of the group’s pairs (%)")
    return _render_svg(figure, title)


@style.context(["default", _RC_PARAMS])
def plot_error_rates(distances: Mapping[Group, FloatArray], title: str) -> Markup:
    """Return an SVG of error rate against threshold.

    The curve of `same_writer`, which `distances` must include, is the false rejection rate. Each
    other group's curve is its false acceptance rate.
    """
    figure = Figure()
    axes = figure.subplots()
    thresholds = np.linspace(*_compute_axis_range(distances), _THRESHOLD_COUNT)
    for group, values in distances.items():
        rejected, accepted = compute_error_rates(distances["same_writer"], values, thresholds)
        rates = rejected if group == "same_writer" else accepted
        colour, line_style = _LINE_STYLES[group]
        axes.plot(thresholds, rates, color=colour, linestyle=line_style, linewidth=2)
    axes.set(xlabel="Threshold", ylabel="Pairs on the wrong side (%)", ylim=(-1, 101))
    return _render_svg(figure, title)


@style.context(["default", _RC_PARAMS])
def plot_z_scoring(first: Trace, second: Trace) -> list[Markup]:
    """Return two SVGs of the positions of two traces: as recorded, and as z-scores."""
    before, after = Figure().subplots(), Figure().subplots()
    for trace, colour, line_style in ((first, "a", "solid"), (second, "b", (0, (4, 1.5)))):
        points = get_feature_points(trace)
        positions = np.column_stack((points.x, points.y)), extract_paper_features(trace)[:, :2]
        for axes, xy in zip((before, after), positions, strict=True):
            # A NaN interrupts the line between strokes.
            x, y = np.insert(xy, points.bounds[1:-1], np.nan, axis=0).T
            axes.plot(x, y, color=_PLACEHOLDER_COLOURS[colour], linestyle=line_style, linewidth=1.6)
    plots = []
    for axes, title, unit in ((before, "As recorded", "file’s units"), (after, "Z-scored", "sd")):
        axes.set(title=title, xlabel=f"x ({unit})", ylabel=f"y ({unit})")
        axes.set_aspect("equal", adjustable="datalim")
        axes.locator_params(nbins=5)
        axes.invert_yaxis()
        axes.grid(axis="x")
        plots.append(_render_svg(cast(Figure, axes.figure), f"Two samples: {title.lower()}"))
    return plots


def _compute_axis_range(distances: Mapping[Group, FloatArray]) -> tuple[float, float]:
    minimum = min(values.min() for values in distances.values())
    maximum = max(values.max() for values in distances.values())
    margin = 0.02 * max(maximum - minimum, maximum, 0.01)
    return minimum - margin, maximum + margin


def _render_svg(figure: Figure, title: str) -> Markup:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="svg", transparent=True)
    source = fromstring(buffer.getvalue())
    svg = Element("svg", {"viewBox": source.attrib["viewBox"], "role": "img", "class": "plot"})
    SubElement(svg, "title").text = title
    svg.extend(source.findall("{*}g"))
    for element in svg.iter():
        element.tag = element.tag.rpartition("}")[2]
        # IDs would collide between plots. No data lies outside the axes, so clipping is unneeded.
        for name in ("id", "clip-path"):
            element.attrib.pop(name, None)
        # The CSP forbids `style`, so each declaration becomes a presentation attribute.
        for declaration in filter(None, element.attrib.pop("style", "").split(";")):
            name, _, value = (part.strip() for part in declaration.partition(":"))
            if name != "font-family":
                element.set(name, value)
    markup = tostring(svg, encoding="unicode")
    for name, colour in _PLACEHOLDER_COLOURS.items():
        markup = markup.replace(f'"{colour}"', f'"var(--{name})"')
    return Markup(markup)
