"""Step 10: the local cost of matching a point of A with a point of the other trace."""

from dataclasses import dataclass, replace

import numpy as np

from generator.core.arrays import FloatArray, IntArray
from generator.core.settings import CHANNEL_ORDER, Channel, SettingChanges, Settings, merge_settings
from generator.method.channels import Channels
from generator.method.report import Spreads
from generator.method.standardisation import standardise_values

_BLOCK_ROW_COUNT = 64


@dataclass(frozen=True)
class Pairing:
    """The channels of two traces, with the spreads and settings for their alignment."""

    a: Channels
    b: Channels
    spreads: Spreads
    settings: Settings

    @property
    def weighted_channels(self) -> list[Channel]:
        return [channel for channel in CHANNEL_ORDER if self.settings[channel] > 0]


def override_settings(pairing: Pairing, changes: SettingChanges) -> Pairing:
    """Return a copy of `pairing` with `changes` applied to its settings."""
    return replace(pairing, settings=merge_settings(pairing.settings, changes))


def compute_channel_cost(
    pairing: Pairing, channel: Channel, i: IntArray, j: IntArray
) -> FloatArray:
    """Return the weighted cost of `channel` at index arrays `i` and `j`, which broadcast."""

    def compute_squared_difference(name: str) -> FloatArray:
        a, b = getattr(pairing.a, name), getattr(pairing.b, name)
        if spread := pairing.spreads.get(name):
            a, b = standardise_values(a, spread), standardise_values(b, spread)
        difference: FloatArray = a[i] - b[j]
        difference *= difference
        return difference

    cost = compute_squared_difference("cos" if channel == "direction" else channel)
    if channel == "direction":
        cost += compute_squared_difference("sin")
    cost *= pairing.settings[channel]
    return cost


def compute_allowed_columns(pairing: Pairing) -> tuple[IntArray, IntArray]:
    """Return the start (inclusive) and end (exclusive) of the allowed columns in each row."""
    n, m = len(pairing.a), len(pairing.b)
    starts, ends = np.zeros(n, dtype=np.intp), np.full(n, m)
    if (window := pairing.settings["window"]) is not None:
        starts = np.maximum(starts, np.arange(n) - window - max(n - m, 0))
        ends = np.minimum(ends, np.arange(n) + window + max(m - n, 0) + 1)
    if pairing.settings["stroke_constraint"]:
        stroke_indices, bounds = pairing.a.points.stroke_indices, pairing.b.points.bounds
        starts = np.maximum(starts, bounds.take(stroke_indices, mode="clip"))
        ends = np.minimum(ends, bounds.take(stroke_indices + 1, mode="clip"))
    return starts, ends


def compute_cost_matrix(pairing: Pairing) -> FloatArray:
    """Return the matrix of local costs, with infinity in cells that a constraint excludes."""
    starts, ends = compute_allowed_columns(pairing)
    costs = np.full((len(pairing.a), len(pairing.b)), np.inf)
    # A block of rows fits in the CPU cache and skips most excluded cells.
    for first_row in range(0, len(costs), _BLOCK_ROW_COUNT):
        rows = slice(first_row, first_row + _BLOCK_ROW_COUNT)
        columns = slice(starts[rows].min(), ends[rows].max())
        i, j = np.arange(len(starts))[rows, None], np.arange(costs.shape[1])[columns]
        block = sum(
            compute_channel_cost(pairing, channel, i, j) for channel in pairing.weighted_channels
        )
        np.copyto(costs[rows, columns], block, where=(starts[i] <= j) & (j < ends[i]))
    return costs
