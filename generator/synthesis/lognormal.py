"""Plamondon's sigma-lognormal model: a pen stroke as a sum of overlapping movements.

Each movement runs along a circular arc, from one virtual target to the next, at a speed that is
lognormal in time. The next starts before it ends, so the pen rounds a target without reaching it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from generator.core.arrays import FloatArray

#: Coordinates as x + iy, with y up, so that rotation is multiplication.
ComplexArray = NDArray[np.complex128]

#: The shape parameter. Its skew makes a movement accelerate faster than it decelerates.
SIGMA = 0.25
#: The delay from a command to its movement's midpoint, over its interval. Larger is rounder.
RESPONSE_DELAY_RATIO = 1.8
#: Pen-down and pen-up occur this many sigmas from the first and last movements' midpoints.
CONTACT_SIGMAS = 1.6


@dataclass(frozen=True)
class Plan:
    """One pen stroke of n movements."""

    #: The start, then the n virtual targets.
    targets: ComplexArray
    #: The angle of each arc, in radians, anticlockwise.
    arc_angles: FloatArray
    #: The time allotted to each movement, in milliseconds.
    intervals: FloatArray

    @property
    def duration(self) -> float:
        """The time from pen-down to pen-up, in milliseconds."""
        pen_down, pen_up = self._get_contact_times()
        return pen_up - pen_down

    def compute_positions(self, times: FloatArray) -> ComplexArray:
        """Return the pen's coordinates at `times`, in milliseconds after pen-down."""
        onsets, delays = self._get_command_times()
        elapsed = np.maximum(times[:, None] + self._get_contact_times()[0] - onsets, 1e-9)
        progress = ndtr(np.log(elapsed / delays) / SIGMA)
        # The ratio of the partial chord to the full chord. sinc avoids 0/0 for a straight line.
        revolutions = self.arc_angles / (2 * np.pi)
        length = progress * np.sinc(revolutions * progress) / np.sinc(revolutions)
        displacements = (
            np.diff(self.targets) * length * np.exp(0.5j * self.arc_angles * (progress - 1))
        )
        path: ComplexArray = self.targets[0] + displacements.sum(axis=1)
        return path

    def _get_command_times(self) -> tuple[FloatArray, FloatArray]:
        """Return t0 and exp(mu) of each movement, which is half complete at mid-interval."""
        delays = RESPONSE_DELAY_RATIO * self.intervals
        return np.cumsum(self.intervals) - self.intervals / 2 - delays, delays

    def _get_contact_times(self) -> tuple[float, float]:
        onsets, delays = self._get_command_times()
        ratio = np.exp(CONTACT_SIGMAS * SIGMA)
        return float(onsets[0] + delays[0] / ratio), float(onsets[-1] + delays[-1] * ratio)


def create_plan(start: tuple[float, float], *movements: tuple[float, float, float, float]) -> Plan:
    """Return a plan from rows of target x, target y, arc angle in degrees and interval in ms."""
    x, y, degrees, intervals = np.array(movements, dtype=np.float64).T
    return Plan(np.append(complex(*start), x + 1j * y), np.radians(degrees), intervals)
