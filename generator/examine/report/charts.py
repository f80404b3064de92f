"""Geometry of the report's charts, in a 100 by 100 box that the template stretches. y is down."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from generator.core.arrays import FloatArray
from generator.core.reference_data import Group, Histogram
from generator.examine.curves import Curve

#: A tick is a (position, label) pair.
Ticks = list[tuple[float, str]]

_SCORE_GROUPS: tuple[Group, ...] = ("repeat", "later", "forger")
_SCORE_TICKS = (0.3, 0.4, 0.5, 0.7, 1, 1.5, 2)
_MAX_TICK_INTERVALS = 7


@dataclass(frozen=True)
class ScoreChart:
    """`paths` and `counts` are by group. `is_clipped` means that the score is beyond the axis."""

    paths: dict[Group, str]
    counts: dict[Group, int]
    ticks: Ticks
    score_x: float
    is_clipped: bool


@dataclass(frozen=True)
class CurveChart:
    """SVG path data and ticks."""

    line: str
    band: str
    pen_lifts: str
    x_ticks: Ticks
    y_ticks: Ticks


def format_polyline(x: FloatArray, y: FloatArray) -> str:
    """Return SVG path data through the points. A single point is a zero-length segment."""
    points = [f"{a:.2f} {b:.2f}" for a, b in zip(x, y, strict=True)]
    return f"M{points[0]}L{' '.join(points[1:] or points)}"


def create_score_chart(histogram: Histogram, score: float) -> ScoreChart:
    """Return an outline of each group's histogram, scaled to its own peak, on a log axis."""

    def compute_x(value: float) -> float:
        log_range = math.log(histogram["max"] / histogram["min"])
        return 100 * math.log(value / histogram["min"]) / log_range

    paths, counts = {}, {}
    for group in _SCORE_GROUPS:
        if bins := histogram["counts"].get(group):
            x = np.linspace(0, 100, len(bins) + 1).repeat(2)
            paths[group] = format_polyline(x, 100 - 100 * np.pad(np.repeat(bins, 2), 1) / max(bins))
            counts[group] = sum(bins)
    clipped_score = min(max(score, histogram["min"]), histogram["max"])
    ticks = [(compute_x(value), f"{value:g}") for value in _SCORE_TICKS]
    return ScoreChart(paths, counts, ticks, compute_x(clipped_score), clipped_score != score)


def create_curve_chart(curve: Curve) -> CurveChart:
    """Return the chart of `curve`. Both axes start at 0, and time is in seconds."""
    seconds = curve.times / 1000
    max_value = float(np.nan_to_num([curve.values, curve.maximum]).max()) * 1.05 or 1
    x = 100 * seconds / seconds[-1]
    y, top, bottom = 100 - 100 * np.array([curve.values, curve.maximum, curve.minimum]) / max_value
    is_pen_down = ~np.isnan(y)
    return CurveChart(
        line="".join(format_polyline(x[run], y[run]) for run in _find_runs(is_pen_down)),
        band="".join(
            format_polyline(np.r_[x[run], x[run][::-1]], np.r_[top[run], bottom[run][::-1]])
            for run in _find_runs(is_pen_down & ~np.isnan(top))
        ),
        pen_lifts="".join(
            f"M{x[max(run.start - 1, 0)]:.2f} 0H{x[min(run.stop, len(x) - 1)]:.2f}v100"
            f"H{x[max(run.start - 1, 0)]:.2f}z"
            for run in _find_runs(~is_pen_down)
        ),
        x_ticks=_create_ticks(float(seconds[-1])),
        y_ticks=[(100 - position, label) for position, label in _create_ticks(max_value)],
    )


def _find_runs(mask: NDArray[np.bool_]) -> list[slice]:
    """Return a slice for each maximal run of true values."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return [slice(start, stop) for start, stop in edges.reshape(-1, 2).tolist()]


def _create_ticks(maximum: float) -> Ticks:
    min_step = maximum / _MAX_TICK_INTERVALS
    magnitude = 10 ** math.floor(math.log10(min_step))
    step = next(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= min_step)
    values = (index * step for index in range(int(maximum / step) + 1))
    return [(100 * value / maximum, f"{value:g}") for value in values]
