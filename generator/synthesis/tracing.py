"""A synthetic tracing: a copy of a stroke's line, steered by eye at a slow and hesitant pace."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from generator.core.arrays import FloatArray
from generator.core.trace import Stroke
from generator.synthesis.tablet import Tablet

#: The tracing's duration as a multiple of the original's.
DURATION_RATIO = 1.7
#: The power to which the original's slowness is raised: a tracer slows for the same turns, less.
RHYTHM_EXPONENT = 0.4
#: The standard deviation of the log speed's noise, and of the distance from the line in pixels.
HESITATION = 0.35
DEVIATION = 1.8

_POINT_COUNT = 2000


def trace_stroke(stroke: Stroke, tablet: Tablet, rng: np.random.Generator) -> Stroke:
    """Return a tracing of `stroke`, which must have no zero-length step, recorded by `tablet`."""
    original = np.array(stroke["x"]) - 1j * np.array(stroke["y"])
    arc_lengths = np.append(0, np.cumsum(np.abs(np.diff(original))))
    distances = np.linspace(0, arc_lengths[-1], _POINT_COUNT)
    deviation = _generate_noise(rng, 60) + 1j * _generate_noise(rng, 60)
    line = np.interp(distances, arc_lengths, original) + DEVIATION * deviation

    slowness = np.gradient(np.interp(distances, arc_lengths, stroke["t"]))
    elapsed = np.cumsum(slowness**RHYTHM_EXPONENT * np.exp(HESITATION * _generate_noise(rng, 12)))
    arrival_times = DURATION_RATIO * stroke["t"][-1] * (elapsed - elapsed[0]) / np.ptp(elapsed)
    times = tablet.get_sample_times(arrival_times[-1])
    return tablet.record_stroke(np.interp(times, arrival_times, line), times)


def _generate_noise(rng: np.random.Generator, sigma: float) -> FloatArray:
    """Return unit-variance noise along the line, smoothed over `sigma` points."""
    noise = gaussian_filter1d(rng.standard_normal(_POINT_COUNT), sigma)
    standardised: FloatArray = (noise - noise.mean()) / noise.std()
    return standardised
