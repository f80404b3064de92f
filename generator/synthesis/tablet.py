"""A model tablet: sampling, quantisation and pressure response."""

from dataclasses import dataclass

import numpy as np

from generator.core.arrays import FloatArray
from generator.core.trace import Stroke
from generator.synthesis.lognormal import ComplexArray

#: The time constant of the force after pen-down and before pen-up.
FORCE_RAMP_MS = 45.0


@dataclass(frozen=True)
class Tablet:
    #: The sample rate, in Hz.
    rate: float
    #: The coordinate grid spacing, in pixels.
    resolution: float
    #: Reported pressure is force to this power.
    pressure_exponent: float = 1.0

    def get_sample_times(self, duration: float) -> FloatArray:
        return np.arange(0, duration, 1000 / self.rate, dtype=np.float64)

    def record_stroke(
        self, path: ComplexArray, times: FloatArray, force: FloatArray | None = None
    ) -> Stroke:
        """Return the quantised stroke of `path`, converting from y up to y down."""
        quantized = np.round(path / self.resolution) * self.resolution
        stroke: Stroke = {
            "x": round_values(quantized.real, 2),
            "y": round_values(-quantized.imag, 2),
            "t": round_values(times, 1),
        }
        if force is not None:
            stroke["pressure"] = round_values(np.clip(force, 0, 1) ** self.pressure_exponent, 3)
        return stroke


def compute_force(path: ComplexArray, times: FloatArray, mean_force: float) -> FloatArray:
    """Return the force along `path`: above `mean_force` on downstrokes, and lower at both ends."""
    vertical_velocity = np.gradient(path.imag)
    downstroke = -np.tanh(vertical_velocity / (np.abs(vertical_velocity).mean() * 1.5))
    time_from_end = np.minimum(times - times[0], times[-1] - times)
    force: FloatArray = (
        mean_force * (1 + 0.35 * downstroke) * (1 - 0.8 * np.exp(-time_from_end / FORCE_RAMP_MS))
    )
    return force


def round_values(values: FloatArray, decimals: int) -> list[float]:
    # Adding 0 converts -0.0 to 0.0.
    rounded: list[float] = (values.round(decimals) + 0.0).tolist()
    return rounded
