"""Step 3: resample each stroke at equal arc length, or select its raw samples."""

import numpy as np

from generator.core.arrays import FloatArray, IntArray
from generator.method.allocation import allocate_points
from generator.method.constants import MAX_RAW_POINTS, TOLERANCE
from generator.method.trace_arrays import (
    TraceArrays,
    compute_step_lengths,
    compute_stroke_bounds,
    sum_sequentially,
)


def resample_by_arc_length(trace: TraceArrays, point_count: int) -> TraceArrays:
    """Resample `trace`, allocating `point_count` among its strokes by length."""
    lengths = compute_step_lengths(trace)
    weights = np.array([sum_sequentially(lengths[start:end]) for start, end in trace.spans])
    return resample_strokes(trace, allocate_points(point_count, weights))


def resample_strokes(trace: TraceArrays, counts: IntArray) -> TraceArrays:
    """Return `counts[k]` equidistant points on stroke k, including its first and last samples."""
    lengths = compute_step_lengths(trace)
    bounds = compute_stroke_bounds(counts)
    # Each point is interpolated at `fraction` between samples `before` and `after`.
    before = np.repeat(trace.bounds[:-1], counts)
    before[bounds[1:] - 1] = trace.bounds[1:] - 1
    after, fraction = before.copy(), np.zeros(len(before))
    for k in np.flatnonzero(counts > 2):
        start, interior = trace.bounds[k], slice(bounds[k] + 1, bounds[k + 1] - 1)
        low, high, fraction[interior] = _locate_interior_points(
            lengths[start : trace.bounds[k + 1]], int(counts[k])
        )
        before[interior], after[interior] = start + low, start + high
    x, y, t, pressure = (
        column[before] + (column[after] - column[before]) * fraction
        for column in (trace.x, trace.y, trace.t, trace.pressure)
    )
    return TraceArrays(x, y, t, pressure, bounds)


def _locate_interior_points(
    lengths: FloatArray, count: int
) -> tuple[IntArray | int, IntArray | int, FloatArray]:
    """Return the sample indices before and after each interior point, and the fraction between."""
    interior = np.arange(1, count - 1, dtype=np.float64)
    cumulative_lengths = np.cumsum(lengths)
    length = cumulative_lengths[-1]
    if length == 0:
        return 0, len(lengths) - 1, interior / (count - 1)
    targets = length * interior / (count - 1)
    ends = np.searchsorted(cumulative_lengths, targets - TOLERANCE * length)
    return ends - 1, ends, np.minimum((targets - cumulative_lengths[ends - 1]) / lengths[ends], 1)


def select_raw_samples(trace: TraceArrays) -> TraceArrays:
    """Return the samples, with single-sample strokes doubled, decimated to `MAX_RAW_POINTS`."""
    counts = np.maximum(trace.counts, 2)
    if counts.sum() > MAX_RAW_POINTS:
        counts = allocate_points(MAX_RAW_POINTS, (counts - 2).astype(np.float64))
    bounds = compute_stroke_bounds(counts)
    stroke_indices = np.repeat(np.arange(len(counts)), counts)
    index_in_stroke = np.arange(bounds[-1]) - bounds[stroke_indices]
    offsets = np.floor(
        index_in_stroke * (trace.counts[stroke_indices] - 1) / (counts[stroke_indices] - 1) + 0.5
    )
    return trace.select_samples(trace.bounds[stroke_indices] + offsets.astype(np.intp), bounds)
