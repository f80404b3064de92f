"""Cautions: conditions under which a score is inflated or trivially zero."""

import numpy as np

from generator.core.arrays import IntArray
from generator.method.constants import (
    EPSILON,
    NARROW_SPREAD_FRACTION,
    SPIKE_COST_FRACTION,
    SPIKE_DIVISORS,
    SPIKE_MAX_PATH_FRACTION,
    TOLERANCE,
)
from generator.method.cost import Pairing, compute_channel_cost
from generator.method.standardisation import standardise_values
from generator.method.trace_arrays import sum_sequentially


def compute_cautions(pairing: Pairing, i: IntArray, j: IntArray, cost: float) -> list[str]:
    """Return the caution codes for the path with cells (`i`, `j`) and total `cost`."""
    cautions = []
    for channel, spread in pairing.spreads.items():
        if channel not in pairing.weighted_channels:
            continue
        if spread["mad"] < EPSILON:
            cautions.append(f"{channel}-epsilon")
        elif spread["mad"] < NARROW_SPREAD_FRACTION * spread["median"]:
            cautions.append(f"{channel}-narrow")
    if "speed" in pairing.weighted_channels:
        if pairing.a.exceeds_clamp_limit or pairing.b.exceeds_clamp_limit:
            cautions.append("time-floor")
        spike_indices = find_spike_indices(pairing, i, j)
        spike_cost = sum_sequentially(
            compute_channel_cost(pairing, "speed", i[spike_indices], j[spike_indices])
        )
        is_localized = len(spike_indices) <= SPIKE_MAX_PATH_FRACTION * len(i)
        if is_localized and spike_cost > SPIKE_COST_FRACTION * cost + TOLERANCE:
            cautions.append("speed-spike")
    if is_identical(pairing):
        cautions.append("identical")
    return cautions


def find_spike_indices(pairing: Pairing, i: IntArray, j: IntArray) -> IntArray:
    """Return the path indices where either standardised speed exceeds `SPIKE_DIVISORS`."""
    max_speed = np.maximum(pairing.a.speed[i], pairing.b.speed[j])
    return np.flatnonzero(standardise_values(max_speed, pairing.spreads["speed"]) > SPIKE_DIVISORS)


def is_identical(pairing: Pairing) -> bool:
    """Return whether both traces are equal, within `TOLERANCE`, in every weighted channel."""

    def has_equal_values(name: str) -> bool:
        a, b = getattr(pairing.a, name), getattr(pairing.b, name)
        magnitude = np.maximum(1, np.maximum(np.abs(a), np.abs(b)))
        return bool((np.abs(a - b) <= TOLERANCE * magnitude).all())

    return len(pairing.a) == len(pairing.b) and all(
        has_equal_values("cos") and has_equal_values("sin")
        if channel == "direction"
        else has_equal_values(channel)
        for channel in pairing.weighted_channels
    )
