"""Per-point deviation of a questioned sample, relative to the variation among known samples."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.ndimage import uniform_filter1d

from generator.core.arrays import FloatArray
from generator.core.trace import Trace
from generator.matching.alignment import align_series, average_by_index, extract_alignable_series
from generator.matching.matchers import Matcher
from generator.method.constants import EPSILON
from generator.method.motion_clock import create_motion_clock
from generator.method.trace_arrays import create_trace_arrays

#: The length of the moving average, in points. A single point's cost is mostly sensor noise.
SMOOTHING_WINDOW = 7
#: A point is highlighted if its deviation ratio exceeds this value.
HIGHLIGHT_THRESHOLD = 1.5


def compute_point_deviations(
    questioned: Trace, known: Sequence[Trace], matcher: Matcher
) -> FloatArray:
    """Return the ratio of observed to expected local cost, for each stored point of `questioned`.

    The observed cost is the point's mean cost against the two or more `known` traces. The expected
    cost is the mean cost among those traces at the points that it is aligned with. Both are
    smoothed over `SMOOTHING_WINDOW` rows of the series of `matcher`.
    """
    series, *references = (
        extract_alignable_series(trace, matcher) for trace in (questioned, *known)
    )
    baselines = _compute_baseline_costs(references, matcher)
    observed, expected = np.zeros((2, len(series)))
    for reference, baseline in zip(references, baselines, strict=True):
        alignment = align_series(series, reference, matcher.name)
        observed += average_by_index(alignment.a_indices, alignment.costs)
        expected += average_by_index(alignment.a_indices, baseline[alignment.b_indices])
    observed, expected = uniform_filter1d([observed, expected], SMOOTHING_WINDOW, axis=1)
    return _interpolate_at_points(observed / np.maximum(expected, EPSILON), questioned, matcher)


def _compute_baseline_costs(references: Sequence[FloatArray], matcher: Matcher) -> list[FloatArray]:
    """Return, for each reference, each row's mean local cost against the other references."""
    totals = [np.zeros(len(reference)) for reference in references]
    for first, second in combinations(range(len(references)), 2):
        alignment = align_series(references[first], references[second], matcher.name)
        totals[first] += average_by_index(alignment.a_indices, alignment.costs)
        totals[second] += average_by_index(alignment.b_indices, alignment.costs)
    return [total / (len(references) - 1) for total in totals]


def _interpolate_at_points(values: FloatArray, trace: Trace, matcher: Matcher) -> FloatArray:
    """Map `values`, one per row of a series, to the stored points of `trace`.

    The paper's features have evenly spaced point indices. The others have evenly spaced times.
    """
    arrays = create_trace_arrays(trace)
    clock = create_motion_clock(arrays)
    positions = (
        np.arange(len(clock.sample_times)) if matcher.has_paper_features else clock.sample_times
    )
    kept_values = np.interp(positions, np.linspace(0, positions[-1], len(values)), values)
    return np.asarray(np.interp(np.arange(len(arrays.x)), clock.sample_indices, kept_values))
