"""SVG figures of a segmented sample and of an aligned pair."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil

import numpy as np
from markupsafe import Markup

from generator.core.arrays import FloatArray, IntArray
from generator.core.trace import Stroke, Trace
from generator.matching.alignment import align_series, compute_stride
from generator.matching.features import extract_paper_features, get_feature_points
from generator.method.trace_arrays import TraceArrays
from generator.output.svg import InkLayer, compute_bounding_box, render_ink_svg

_MAX_MATCH_LINES = 70
_INK_WIDTH = 2.5
_GUIDE_WIDTH = 0.7
#: Samples below this normalized height are stacked vertically; taller ones go side by side.
_MAX_STACKED_HEIGHT = 0.7


def render_segmentation(characters: Sequence[Trace]) -> Markup:
    """Return an SVG of `characters` in alternating colours, each in its bounding box."""
    layers = []
    for character, css_class in zip(characters, cycle(("a", "b"))):
        left, top, width, height = compute_bounding_box(character["strokes"])
        right, bottom = left + width, top + height
        corners = np.array([[left, right, right, left, left], [top, top, bottom, bottom, top]])
        layers.append(InkLayer([_create_polyline(corners)], "guide", width=_GUIDE_WIDTH))
        layers.append(InkLayer(character["strokes"], css_class, width=_INK_WIDTH))
    return Markup(render_ink_svg(layers, "One sample, with a box round each character"))


def render_alignment(first: Sequence[Trace], second: Sequence[Trace]) -> Markup:
    """Return an SVG of two samples, with lines between a subset of their matched points.

    Args:
        first: The segments of one sample: its characters, or only the whole trace.
        second: Equally many segments of the other sample.
    """
    segments_a = [get_feature_points(trace) for trace in first]
    segments_b = [get_feature_points(trace) for trace in second]
    coordinates_a = _normalize_coordinates(segments_a)
    coordinates_b = _normalize_coordinates(segments_b)
    height = max(xy[1].max() for xy in coordinates_a + coordinates_b)
    offset = [[0], [1.25 * height + 0.03]] if height < _MAX_STACKED_HEIGHT else [[1.2], [0]]
    coordinates_b = [xy + np.array(offset) for xy in coordinates_b]

    matches: list[FloatArray] = []
    for a, b, xy_a, xy_b in zip(first, second, coordinates_a, coordinates_b, strict=True):
        i, j = _match_points(a, b)
        matches.extend(np.stack((xy_a[:, i], xy_b[:, j])).T)
    stride = ceil(len(matches) / _MAX_MATCH_LINES)
    layers = [
        InkLayer([_create_polyline(xy) for xy in matches[::stride]], "guide", width=_GUIDE_WIDTH),
        InkLayer(_split_strokes(segments_a, coordinates_a), "a", width=_INK_WIDTH),
        InkLayer(_split_strokes(segments_b, coordinates_b), "b", width=_INK_WIDTH),
    ]
    title = "Two samples, with lines between the points that were matched"
    return Markup(render_ink_svg(layers, title))


def _match_points(a: Trace, b: Trace) -> tuple[IntArray, IntArray]:
    """Return the point indices of the warping path of exact DTW on the paper's features."""
    series_a, series_b = extract_paper_features(a), extract_paper_features(b)
    stride_a, stride_b = compute_stride(len(series_a)), compute_stride(len(series_b))
    alignment = align_series(series_a[::stride_a], series_b[::stride_b], "dtw")
    return alignment.a_indices * stride_a, alignment.b_indices * stride_b


def _normalize_coordinates(segments: Sequence[TraceArrays]) -> list[FloatArray]:
    """Return a (2, n) array per segment, transformed so that together they fit the unit square."""
    coordinates = [np.array([segment.x, segment.y]) for segment in segments]
    all_coordinates = np.hstack(coordinates)
    origin = all_coordinates.min(axis=1, keepdims=True)
    size = np.ptp(all_coordinates, axis=1).max()
    return [(xy - origin) / size for xy in coordinates]


def _split_strokes(
    segments: Sequence[TraceArrays], coordinates: Sequence[FloatArray]
) -> list[Stroke]:
    return [
        _create_polyline(xy[:, start:end])
        for segment, xy in zip(segments, coordinates, strict=True)
        for start, end in segment.spans
    ]


def _create_polyline(xy: FloatArray) -> Stroke:
    return {"x": xy[0].tolist(), "y": xy[1].tolist(), "t": []}
