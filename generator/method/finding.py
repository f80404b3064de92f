"""The finding: a classification of the pair that is independent of weights and spreads."""

import numpy as np

from generator.core.settings import DEFAULTS
from generator.method.allocation import count_spare_points
from generator.method.cautions import is_identical
from generator.method.constants import (
    DIFFERENT_SHAPE_THRESHOLD,
    DURATION_RATIO_THRESHOLD,
    PACE_THRESHOLD_PERCENT,
    SHAPE_TURNING_MARGIN,
    SHAPE_WEIGHTS,
    STRETCH_COUNT,
)
from generator.method.cost import Pairing, override_settings
from generator.method.prepare import prepare_trace
from generator.method.report import (
    Finding,
    FindingCode,
    LeadCode,
    PathResult,
    ScoreResult,
    WarpingPath,
)
from generator.method.score import get_result_or_relaxed, score_pairing
from generator.method.standardisation import compute_median
from generator.method.trace_arrays import TraceArrays, compute_mean


def compute_finding(
    pairing: Pairing, shape: ScoreResult, traces: tuple[TraceArrays, TraceArrays]
) -> Finding:
    """Classify `pairing`, which was prepared from the unprocessed `traces`.

    `shape` is its shape result, reused if no constraint affected it.
    """
    unrestricted = _score_unrestricted_shape(pairing, shape)
    pace = compute_pace_percent(pairing, unrestricted["path"])
    turning_a, turning_b = map(compute_turning, traces)
    threshold = min(SHAPE_TURNING_MARGIN + min(turning_a, turning_b), DIFFERENT_SHAPE_THRESHOLD)
    code = _select_finding_code(pairing, unrestricted["score"], threshold, pace)
    return {
        "code": code,
        "shape": unrestricted["score"],
        "shape_threshold": threshold,
        "turning": {"a": turning_a, "b": turning_b},
        "pace_percent": pace,
        "lead": _select_lead_code(pairing, traces, code),
    }


def compute_turning(trace: TraceArrays) -> float:
    """Return the mean squared change of direction between points, at the default settings."""
    channels = prepare_trace(trace, DEFAULTS).channels
    return compute_mean(np.diff(channels.cos) ** 2 + np.diff(channels.sin) ** 2)


def _select_lead_code(
    pairing: Pairing, traces: tuple[TraceArrays, TraceArrays], code: FindingCode
) -> LeadCode:
    """Refine `code` for copies, and for pauses, which barely affect median speeds."""
    has_equal_motion = is_identical(override_settings(pairing, {**SHAPE_WEIGHTS, "speed": 1}))
    if code != "both-close":
        # Clamped steps or too few points can make the channels of different traces equal.
        return "copy" if has_equal_motion and _has_equal_samples(*traces) else code
    durations = [side.points.t[-1] - side.points.t[0] for side in (pairing.a, pairing.b)]
    if max(durations) > DURATION_RATIO_THRESHOLD * min(durations):
        return "one-longer"
    return "copy" if has_equal_motion else code


def _has_equal_samples(a: TraceArrays, b: TraceArrays) -> bool:
    """Return whether x, y and time are equal, relative to each trace's first sample."""
    return all(
        np.array_equal(first - first[0], second - second[0])
        for first, second in ((a.x, b.x), (a.y, b.y), (a.t, b.t))
    )


def compute_pace_percent(pairing: Pairing, path: WarpingPath) -> float:
    """Return the mean, over stretches of `path`, of the percentage difference in speed.

    Each stretch contributes the magnitude of its signed median, in which sensor noise cancels.
    """
    i, j = np.array(path).T
    a, b = pairing.a.speed[i], pairing.b.speed[j]
    is_moving = a + b > 0
    if not is_moving.any():
        return 0.0
    differences = 200 * (a - b)[is_moving] / (a + b)[is_moving]
    stretch_indices = STRETCH_COUNT * np.arange(len(differences)) // len(differences)
    medians = [
        compute_median(differences[stretch_indices == k])
        for k in sorted(set(stretch_indices.tolist()))
    ]
    return compute_mean(np.abs(medians))


def _score_unrestricted_shape(pairing: Pairing, shape: ScoreResult) -> PathResult:
    """Return the shape result without window or stroke constraint, which always has a path."""
    if pairing.settings["window"] is None:
        is_single_stroke = len(pairing.a.points.counts) == 1
        if shape["no_path"] or not pairing.settings["stroke_constraint"] or is_single_stroke:
            return get_result_or_relaxed(shape)
    unrestricted = override_settings(
        pairing, {**SHAPE_WEIGHTS, "window": None, "stroke_constraint": False}
    )
    return get_result_or_relaxed(score_pairing(unrestricted))


def _select_finding_code(
    pairing: Pairing, shape: float, shape_threshold: float, pace: float
) -> FindingCode:
    stroke_count = max(len(pairing.a.points.counts), len(pairing.b.points.counts))
    settings = pairing.settings
    if (
        settings["resampling"] == "arc"
        and count_spare_points(settings["points"], stroke_count) == 0
    ):
        return "few-points"
    if shape > DIFFERENT_SHAPE_THRESHOLD:
        return "different-marks"
    if shape > shape_threshold:
        return "shape-differs"
    if pairing.a.exceeds_clamp_limit or pairing.b.exceeds_clamp_limit:
        return "timing-unscored"
    return "timing-differs" if pace > PACE_THRESHOLD_PERCENT else "both-close"
