"""Step 8: standardise speed and pressure by the pooled median and MAD of A and B."""

import numpy as np

from generator.core.arrays import FloatArray
from generator.method.channels import Channels
from generator.method.constants import EPSILON
from generator.method.report import Spread, Spreads


def compute_spreads(a: Channels, b: Channels) -> Spreads:
    """Return the pooled spread of speed and of pressure."""
    return {
        "speed": _compute_pooled_spread(a.speed, b.speed),
        "pressure": _compute_pooled_spread(a.pressure, b.pressure),
    }


def standardise_values(values: FloatArray, spread: Spread) -> FloatArray:
    """Return `values` as deviations from the median, in units of the divisor."""
    return (values - spread["median"]) / spread["divisor"]


def compute_median(values: FloatArray) -> float:
    """Return the median. `np.median` imports `numpy.ma`, a tenth of `compare`'s start-up time."""
    sorted_values = np.sort(values)
    return (
        float(sorted_values[(len(sorted_values) - 1) // 2] + sorted_values[len(sorted_values) // 2])
        / 2
    )


def _compute_pooled_spread(a: FloatArray, b: FloatArray) -> Spread:
    values = np.concatenate((a, b))
    median = compute_median(values)
    mad = compute_median(np.abs(values - median))
    return {"median": median, "mad": mad, "divisor": max(mad, EPSILON)}
