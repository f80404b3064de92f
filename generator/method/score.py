"""Step 12: align a pairing and compute its score."""

import numpy as np

from generator.core.settings import CHANNEL_ORDER, SettingChanges
from generator.method.cautions import compute_cautions, find_spike_indices
from generator.method.constants import MUTING_CAUTIONS
from generator.method.cost import (
    Pairing,
    compute_channel_cost,
    compute_cost_matrix,
    override_settings,
)
from generator.method.report import NoPathReason, NoPathResult, PathResult, ScoreResult, WarpingPath
from generator.method.trace_arrays import sum_sequentially
from generator.method.warping import find_optimal_path

#: For each `no_path` reason, the change that removes the constraint.
RELAXATIONS: dict[NoPathReason, SettingChanges] = {
    "strokes": {"stroke_constraint": False},
    "window": {"window": None},
}


def get_result_or_relaxed(result: ScoreResult) -> PathResult:
    """Return `result` if it has a path, otherwise its relaxed result."""
    return result if result["no_path"] is None else result["relaxed"]


def score_pairing(pairing: Pairing) -> ScoreResult:
    """Return the score, path and cautions of `pairing`, or the reason that it has no path."""
    stroke_counts_differ = len(pairing.a.points.bounds) != len(pairing.b.points.bounds)
    if pairing.settings["stroke_constraint"] and stroke_counts_differ:
        return _create_no_path_result(pairing, "strokes")
    alignment = _find_alignment(pairing)
    if alignment is None:
        return _create_no_path_result(pairing, "window")
    cost, path = alignment
    i, j = np.array(path).T
    cautions = compute_cautions(pairing, i, j, cost)
    return {
        "score": cost / len(path),
        "cost": cost,
        "path_length": len(path),
        "path": path,
        "no_path": None,
        "cautions": cautions,
        "muted": any(caution in MUTING_CAUTIONS for caution in cautions),
        "split": {
            channel: sum_sequentially(compute_channel_cost(pairing, channel, i, j)) / len(path)
            for channel in CHANNEL_ORDER
        },
        "spikes": find_spike_indices(pairing, i, j).tolist() if "speed-spike" in cautions else [],
        "relaxed": None,
    }


def _find_alignment(pairing: Pairing) -> tuple[float, WarpingPath] | None:
    # A zero-cost diagonal is optimal, and ties prefer the diagonal.
    if np.array_equal(pairing.a.points.bounds, pairing.b.points.bounds):
        diagonal = np.arange(len(pairing.a))
        if not any(
            compute_channel_cost(pairing, channel, diagonal, diagonal).any()
            for channel in pairing.weighted_channels
        ):
            return 0.0, [[i, i] for i in range(len(diagonal))]
    return find_optimal_path(compute_cost_matrix(pairing))


def _create_no_path_result(pairing: Pairing, reason: NoPathReason) -> NoPathResult:
    relaxed = score_pairing(override_settings(pairing, RELAXATIONS[reason]))
    return {
        "score": None,
        "cost": None,
        "path_length": None,
        "path": None,
        "no_path": reason,
        "cautions": [],
        "muted": False,
        "split": None,
        "spikes": [],
        "relaxed": get_result_or_relaxed(relaxed),
    }
