"""Measures a questioned sample against a writer's known samples. It makes no decision."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from generator.core.arrays import FloatArray, IntArray
from generator.core.trace import Trace
from generator.core.validation import convert_to_builtins
from generator.examine import diagnostics
from generator.examine.copies import find_copies
from generator.examine.deviation import HIGHLIGHT_THRESHOLD, compute_point_deviations
from generator.examine.inputs import ExaminationInputs
from generator.examine.measurements import measure_trace
from generator.examine.placement import Placement, compute_placement
from generator.examine.schema import CaseDetails, ExaminationSummary, SampleMeasurements
from generator.formats.options import ReadOptions
from generator.matching.channels import remove_unshared_channels
from generator.matching.matchers import Matcher
from generator.matching.motion import compute_motion_matrix, score_distances
from generator.matching.verification import compute_reference_scores
from generator.method.motion_features import create_motion_series
from generator.method.trace_arrays import create_trace_arrays

#: The highlight needs a warping path for every pair, which costs far more than a distance.
MAX_ALIGNED_SAMPLES = 15


@dataclass(frozen=True)
class Examination:
    """The summary, and what the report needs besides.

    Attributes:
        aligned_indices: The known samples that the highlight and the curves use.
        is_highlighted: A flag for each stored point of the questioned sample.
    """

    inputs: ExaminationInputs
    matcher: Matcher
    placement: Placement | None
    aligned_indices: IntArray
    is_highlighted: NDArray[np.bool_]
    summary: ExaminationSummary


def analyse_inputs(
    inputs: ExaminationInputs, matcher: Matcher, read_options: ReadOptions, case: CaseDetails
) -> Examination:
    """Measure `inputs` with `matcher`. `read_options` and `case` are only recorded."""
    questioned, known = inputs.questioned, inputs.known
    traces = remove_unshared_channels([sample.trace for sample in (*known, questioned)])
    matrix, score = _compute_motion_result(traces)
    copies = find_copies(questioned, known, matrix)
    warnings = dict(diagnostics.diagnose_copies(copies))
    placement = None
    if matcher.name != "motion":
        matrix, score = _compute_matcher_result(traces, matcher)
        warnings.update(diagnostics.diagnose_matcher(matcher.name, [questioned, *known]))
    elif not copies.is_replay:
        placement = compute_placement(score, mode(trace["input"] for trace in traces), len(known))
        warnings.update(diagnostics.diagnose_coverage(placement.reference, questioned, known))

    known_means = matrix[:-1, :-1].sum(axis=1) / (len(known) - 1)
    questioned_distances = matrix[-1, :-1]
    questioned_mean = float(questioned_distances.mean())
    aligned_indices = _select_representatives(known_means)
    deviations = compute_point_deviations(
        traces[-1], [traces[index] for index in aligned_indices], matcher
    )
    is_highlighted = deviations > HIGHLIGHT_THRESHOLD
    measurements: SampleMeasurements = {
        "questioned": measure_trace(questioned.trace),
        "known": [measure_trace(sample.trace) for sample in known],
    }
    warnings.update(diagnostics.diagnose_sample_rates(measurements))
    warnings.update(inputs.warnings)
    warnings.update(diagnostics.diagnose_metadata(questioned, known))

    summary: ExaminationSummary = {
        "version": version("unrepeatable"),
        "case": case,
        "settings": {
            "matcher": matcher.name,
            "marked": HIGHLIGHT_THRESHOLD,
            "reading": convert_to_builtins(asdict(read_options)),
        },
        "inputs": inputs.records,
        "score": score,
        "reference": placement.reference if placement else None,
        "genuine_percent_above": placement.genuine_percent_above if placement else None,
        "forged_percent_below": placement.forged_percent_below if placement else None,
        "replay_of": copies.closest.name if copies.is_replay else None,
        "questioned": {
            "name": questioned.name,
            "trace": inputs.trace_number,
            "distance": questioned_mean,
        },
        "known": [
            {"name": sample.name, "distance": float(mean), "to_questioned": float(distance)}
            for sample, mean, distance in zip(known, known_means, questioned_distances, strict=True)
        ],
        "range": [float(known_means.min()), float(known_means.max())],
        "further_than": int((questioned_mean > known_means).sum()),
        "marked_percent": 100 * float(is_highlighted.mean()),
        "measurements": measurements,
        "warnings": list(warnings.values()),
        "warning_codes": list(warnings),
    }
    return Examination(inputs, matcher, placement, aligned_indices, is_highlighted, summary)


def _compute_motion_result(traces: Sequence[Trace]) -> tuple[FloatArray, float]:
    """Return the motion distance matrix of `traces`, and the score of the last against the rest."""
    series = [create_motion_series(create_trace_arrays(trace)) for trace in traces]
    features, durations = zip(*series, strict=True)
    matrix = compute_motion_matrix(features)
    return matrix, float(score_distances(matrix, np.array(durations), range(len(traces) - 1))[-1])


def _compute_matcher_result(traces: Sequence[Trace], matcher: Matcher) -> tuple[FloatArray, float]:
    """Return the results of `_compute_motion_result` for any other `matcher`."""
    matrix = matcher.compute_matrix([matcher.extract_features(trace) for trace in traces])
    if matcher.compute_scores:
        scores = matcher.compute_scores(traces[:-1], traces[-1:])
    else:
        scores = compute_reference_scores(matrix[:-1, :-1], matrix[-1:, :-1])
    return matrix, float(scores[0])


def _select_representatives(mean_distances: FloatArray) -> IntArray:
    """Return up to `MAX_ALIGNED_SAMPLES` indices, evenly spaced in rank of `mean_distances`."""
    count = min(len(mean_distances), MAX_ALIGNED_SAMPLES)
    ranks = (np.arange(count) + 0.5) * len(mean_distances) / count
    return np.argsort(mean_distances)[ranks.astype(np.intp)]
