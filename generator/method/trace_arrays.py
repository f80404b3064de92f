"""The method's representation of a trace: flat columns, divided into strokes by `bounds`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from generator.core.arrays import FloatArray, IntArray
from generator.core.trace import Trace


@dataclass(frozen=True)
class TraceArrays:
    x: FloatArray
    y: FloatArray
    t: FloatArray
    pressure: FloatArray
    #: Stroke k is the slice bounds[k]:bounds[k + 1].
    bounds: IntArray

    @property
    def counts(self) -> IntArray:
        return np.diff(self.bounds)

    @property
    def spans(self) -> list[tuple[int, int]]:
        return list(pairwise(self.bounds.tolist()))

    @property
    def stroke_indices(self) -> IntArray:
        return np.repeat(np.arange(len(self.counts)), self.counts)

    @property
    def index_in_stroke(self) -> IntArray:
        return np.arange(len(self.x)) - self.bounds[self.stroke_indices]

    def select_samples(self, indices: IntArray, bounds: IntArray) -> "TraceArrays":
        """Return the samples at `indices`, divided into strokes by `bounds`."""
        columns = (self.x, self.y, self.t, self.pressure)
        x, y, t, pressure = (column[indices] for column in columns)
        return TraceArrays(x, y, t, pressure, bounds)


def compute_stroke_bounds(counts: Sequence[int] | IntArray) -> IntArray:
    """Return the `bounds` of strokes with the given sample `counts`."""
    return np.concatenate(([0], np.cumsum(counts)))


def create_trace_arrays(trace: Trace) -> TraceArrays:
    """Concatenate the strokes of a validated `trace`. Missing pressure is 0."""
    strokes = trace["strokes"]
    x, y, t, pressure = (
        np.fromiter(chain.from_iterable(column), dtype=np.float64)
        for column in (
            (stroke["x"] for stroke in strokes),
            (stroke["y"] for stroke in strokes),
            (stroke["t"] for stroke in strokes),
            (stroke.get("pressure", [0] * len(stroke["x"])) for stroke in strokes),
        )
    )
    return TraceArrays(
        x, y, t, pressure, compute_stroke_bounds([len(stroke["x"]) for stroke in strokes])
    )


def compute_step_lengths(trace: TraceArrays) -> FloatArray:
    """Return the length of the step that ends at each sample, or 0 at the start of a stroke."""
    dx, dy = np.diff(trace.x, prepend=0), np.diff(trace.y, prepend=0)
    lengths: FloatArray = np.sqrt(dx * dx + dy * dy)
    lengths[trace.bounds[:-1]] = 0
    return lengths


def sum_sequentially(values: FloatArray) -> float:
    """Sum from left to right, as the page does. `np.sum` is pairwise and rounds differently."""
    return float(np.cumsum(values)[-1]) if len(values) else 0.0


def compute_mean(values: FloatArray) -> float:
    """Return the mean of non-empty `values`, rounded as the page rounds it."""
    return sum_sequentially(values) / len(values)
