"""Segmentation of a line or column of writing into characters, by gaps between strokes."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from generator.core.trace import Trace

#: The automatic gap of a sample with few gaps to measure, as a fraction of the tallest stroke.
DEFAULT_GAP = 0.125
#: A gap separates characters if it exceeds this fraction of the sample's typical gap.
SPACING_FRACTION = 0.45
#: A group of strokes wider than this multiple of its height may be several characters.
MAX_CHARACTER_ASPECT_RATIO = 1.1
#: A stroke smaller than this fraction of the tallest stroke is a dot, and never a character.
MAX_DOT_FRACTION = 0.15
_MIN_GAP_COUNT = 3

AUTOMATIC_GAP_NOTE = (
    f"A sample is split along its longer axis at gaps wider than {SPACING_FRACTION:g} of its own "
    "typical gap between strokes. Dots join the nearest character. The paper gives no threshold."
)


class _StrokeBox(NamedTuple):
    """A stroke's bounding box. In a column, x and y are exchanged."""

    left: float
    right: float
    top: float
    bottom: float
    stroke_index: int


_Group = list[_StrokeBox]


def segment_characters(trace: Trace, gap: float | None = None) -> list[Trace]:
    """Split `trace` at gaps along the longer axis of its bounding box.

    Grouping ignores stroke order, so a delayed dot or crossbar joins its own character.

    Args:
        trace: One line or column of writing.
        gap: The largest gap within a character, as a fraction of the tallest stroke's height
            (in a column, of the widest stroke's width). None derives it from the gaps in `trace`.

    Returns:
        One trace per character, ordered by first stroke, with the metadata of `trace`.
    """
    strokes = trace["strokes"]
    boxes = [
        _StrokeBox(min(stroke["x"]), max(stroke["x"]), min(stroke["y"]), max(stroke["y"]), index)
        for index, stroke in enumerate(strokes)
    ]
    max_dot_size = MAX_DOT_FRACTION * _get_max_height(boxes)
    if not _is_wider_than(boxes, aspect_ratio=1):
        boxes = [
            _StrokeBox(box.top, box.bottom, box.left, box.right, box.stroke_index) for box in boxes
        ]
    boxes.sort()
    if gap is None:
        groups = _split_automatically(boxes, max_dot_size)
    else:
        groups = _split_at_gaps(boxes, gap * _get_max_height(boxes))
    index_lists = sorted(sorted(box.stroke_index for box in group) for group in groups)
    return [{**trace, "strokes": [strokes[index] for index in indices]} for indices in index_lists]


def _split_automatically(boxes: _Group, max_dot_size: float) -> list[_Group]:
    """Split the sorted `boxes` at `SPACING_FRACTION` of their typical gap.

    The first pass weights each gap by its width, so that many small gaps within characters (as in
    Chinese) do not set the threshold. That pass can return whole words, so groups that are too wide
    for one character are split again, by the unweighted median.
    """
    dots: _Group = []
    bodies: _Group = []
    for box in boxes:
        is_dot = max(box.right - box.left, box.bottom - box.top) < max_dot_size
        (dots if is_dot else bodies).append(box)
    gaps = [gap for gap in _compute_gaps(bodies) if gap > 0]
    # One or two gaps may all lie within a character, so they do not determine the spacing alone.
    default_spacing = DEFAULT_GAP * _get_max_height(boxes) / SPACING_FRACTION
    gaps = sorted(gaps + [default_spacing] * (_MIN_GAP_COUNT - len(gaps)))
    cumulative_gaps = list(accumulate(gaps))
    weighted_median = gaps[bisect_left(cumulative_gaps, cumulative_gaps[-1] / 2)]

    groups = []
    for group in _split_at_gaps(bodies, SPACING_FRACTION * weighted_median):
        if _is_wider_than(group, MAX_CHARACTER_ASPECT_RATIO):
            groups += _split_at_gaps(group, SPACING_FRACTION * median(gaps))
        else:
            groups.append(group)
    extents = [(group[0].left, max(box.right for box in group)) for group in groups]
    for dot in dots:
        distances = [max(left - dot.right, dot.left - right) for left, right in extents]
        groups[distances.index(min(distances))].append(dot)
    return groups


def _split_at_gaps(boxes: _Group, max_gap: float) -> list[_Group]:
    """Split the sorted `boxes` at each gap wider than `max_gap`."""
    groups = [[boxes[0]]]
    for box, gap in zip(boxes[1:], _compute_gaps(boxes), strict=True):
        if gap > max_gap:
            groups.append([])
        groups[-1].append(box)
    return groups


def _compute_gaps(boxes: Sequence[_StrokeBox]) -> list[float]:
    """Return the gap before each of the sorted `boxes` except the first. An overlap is negative."""
    right_edges = accumulate((box.right for box in boxes), max)
    return [box.left - right for box, right in zip(boxes[1:], right_edges, strict=False)]


def _get_max_height(boxes: Sequence[_StrokeBox]) -> float:
    return max(box.bottom - box.top for box in boxes)


def _is_wider_than(boxes: Sequence[_StrokeBox], aspect_ratio: float) -> bool:
    """Return whether the width of the union of `boxes` is at least `aspect_ratio` heights."""
    lefts, rights, tops, bottoms, _ = zip(*boxes, strict=True)
    return bool(max(rights) - min(lefts) >= aspect_ratio * (max(bottoms) - min(tops)))
