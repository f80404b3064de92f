"""Step 5: a five-point quadratic Savitzky-Golay filter on x and y, within each stroke."""

from dataclasses import replace

import numpy as np

from generator.core.arrays import FloatArray
from generator.method.constants import SMOOTHING_COEFFICIENTS, SMOOTHING_DIVISOR
from generator.method.trace_arrays import TraceArrays


def smooth_coordinates(trace: TraceArrays) -> TraceArrays:
    """Filter x and y, leaving the first and last two points of each stroke unchanged."""
    radius = len(SMOOTHING_COEFFICIENTS) // 2
    index, counts = trace.index_in_stroke, trace.counts[trace.stroke_indices]
    interior = np.flatnonzero((index >= radius) & (index < counts - radius))

    def apply_filter(values: FloatArray) -> FloatArray:
        result = values.copy()
        terms = (
            coefficient * values[interior + k - radius]
            for k, coefficient in enumerate(SMOOTHING_COEFFICIENTS)
        )
        result[interior] = sum(terms) / SMOOTHING_DIVISOR
        return result

    return replace(trace, x=apply_filter(trace.x), y=apply_filter(trace.y))
