"""Random variation of a plan between repetitions and between writers."""

from dataclasses import dataclass, replace

import numpy as np

from generator.core.arrays import FloatArray
from generator.synthesis.lognormal import ComplexArray, Plan


@dataclass(frozen=True)
class Variation:
    """Standard deviations of the errors in a plan."""

    #: Of each target's x and y, as a fraction of the median movement length.
    target_position: float
    #: Of the low-frequency relative change in size and slant.
    drift: float
    #: Of the last movement's relative length, which no following target constrains.
    final_length: float
    #: Of each arc's angle, in radians.
    arc_angle: float
    #: Of each movement's relative interval.
    interval: float
    #: Of the low-frequency relative change in the intervals.
    tempo: float


def perturb_plan(plan: Plan, variation: Variation, rng: np.random.Generator) -> Plan:
    """Return `plan` with random errors of the sizes in `variation`."""
    arc_angle, interval = rng.standard_normal((2, len(plan.intervals)))
    tempo = _generate_smooth_noise(len(plan.intervals), rng)
    return Plan(
        targets=_add_target_noise(_add_drift(plan.targets, variation, rng), variation, rng),
        arc_angles=plan.arc_angles + variation.arc_angle * arc_angle,
        intervals=plan.intervals * np.exp(variation.interval * interval + variation.tempo * tempo),
    )


def scale_duration(plan: Plan, factor: float) -> Plan:
    """Return `plan` with the same path and its duration multiplied by `factor`."""
    return replace(plan, intervals=plan.intervals * factor)


def _add_drift(
    targets: ComplexArray, variation: Variation, rng: np.random.Generator
) -> ComplexArray:
    """Scale and shear `targets` about the baseline. Changes in width accumulate along x."""
    size = np.exp(variation.drift * _generate_smooth_noise(len(targets), rng))
    slant = variation.drift * _generate_smooth_noise(len(targets), rng)
    x = np.cumsum(np.diff(targets.real, prepend=0) * size)
    y = targets.imag * size
    return np.asarray(x + slant * y + 1j * y, dtype=np.complex128)


def _add_target_noise(
    targets: ComplexArray, variation: Variation, rng: np.random.Generator
) -> ComplexArray:
    """Displace `targets` independently, so that errors do not accumulate along the stroke."""
    movements = np.diff(targets)
    dx, dy = rng.standard_normal((2, len(targets)))
    deviation = variation.target_position * np.median(np.abs(movements))
    displaced: ComplexArray = targets + deviation * (dx + 1j * dy)
    displaced[-1] += movements[-1] * np.expm1(variation.final_length * rng.standard_normal())
    return displaced


def _generate_smooth_noise(length: int, rng: np.random.Generator) -> FloatArray:
    """Return `length` values of noise with variance near 1 and at most two cycles."""
    waves = np.cos(np.pi * np.outer([1, 2, 3, 4], np.linspace(0, 1, length)))
    noise: FloatArray = rng.standard_normal(4) @ waves / np.sqrt(2)
    return noise
