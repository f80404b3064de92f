"""The registry of matchers. A matcher is a feature extractor and a distance function."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from numpy.typing import ArrayLike

from generator.core.arrays import FloatArray
from generator.core.errors import InputError
from generator.core.trace import Trace
from generator.matching import motion, pairwise, tuned
from generator.matching.features import extract_paper_features
from generator.matching.series import validate_series
from generator.method.motion import extract_motion_features

#: The local costs that a study can select for `dtw` and `fastdtw`. The first is the default.
COSTS = ("euclidean", "squared")
_LABEL_KEYS = ("label", "writer", "item", "repetition")

FeatureFunction = Callable[[Trace], ArrayLike]


class ScoreFunction(Protocol):
    def __call__(
        self, references: Sequence[Trace], questioned: Sequence[Trace], threads: int | None = None
    ) -> FloatArray: ...


@dataclass(frozen=True)
class Matcher:
    """A named method of computing distances between traces.

    Attributes:
        name: The identifier that `get_matchers` accepts.
        title: The display name.
        extract_features: Extracts the (points, features) array of a trace.
        compute_matrix: Computes the distance matrix of a list of series. Accepts the keywords
            `threads` and `progress`.
        implementation_notes: Implementation choices for the report, keyed by heading.
        compute_scores: Computes one verification score per questioned trace from (reference
            traces, questioned traces). Accepts the keyword `threads`. None selects
            `verification.compute_reference_scores`.
    """

    name: str
    title: str
    extract_features: Callable[[Trace], FloatArray]
    compute_matrix: Callable[..., FloatArray]
    implementation_notes: Mapping[str, str]
    compute_scores: ScoreFunction | None = None

    @property
    def has_paper_features(self) -> bool:
        return self.extract_features is extract_paper_features


def get_matchers(
    names: Sequence[str], cost: str = COSTS[0], *, allow_float32: bool = False
) -> list[Matcher]:
    """Look up matchers by name.

    Args:
        names: Any of "dtw", "fastdtw", "sc-dtw", "motion" and "tuned".
        cost: The local cost of "dtw" and "fastdtw", one of `COSTS`.
        allow_float32: Whether "dtw" computes large matrices in float32, which is twice as fast.

    Returns:
        The matchers in the order of `names`, without duplicates.

    Raises:
        InputError: If a name or `cost` is unknown.
    """
    pairwise.validate_cost(cost, COSTS)
    matchers_by_name = {matcher.name: matcher for matcher in _create_matchers(cost, allow_float32)}
    for name in names:
        if name not in matchers_by_name:
            raise InputError(
                f"`matcher` must be one of {', '.join(matchers_by_name)}, got {name!r}."
            )
    return [matchers_by_name[name] for name in dict.fromkeys(names)]


def create_matcher(feature_function: FeatureFunction, cost: str = COSTS[0]) -> Matcher:
    """Create a matcher that applies exact DTW to a caller's own features.

    Args:
        feature_function: Maps a trace to an array of shape (points, features), with the same
            number of features for every trace. The features are not standardised.
        cost: The local cost, one of `COSTS`.

    Returns:
        A matcher named after the function. Its `extract_features` raises `InputError` for an
        invalid result, naming the function and the trace. The function's own exceptions propagate.

    Raises:
        InputError: If `feature_function` is not callable, or `cost` is unknown.
    """
    if not callable(feature_function):
        raise InputError(
            f"`matcher` must be a name or a feature function, got {feature_function!r}."
        )
    pairwise.validate_cost(cost, COSTS)
    function = feature_function.func if isinstance(feature_function, partial) else feature_function
    name = getattr(function, "__name__", type(function).__name__).strip("<>")
    feature_count = None

    def extract_validated_features(trace: Trace) -> FloatArray:
        nonlocal feature_count
        labels = ", ".join(f"{key} {trace.get(key)!r}" for key in _LABEL_KEYS if key in trace)
        result_name = f"The result of {name}() for {labels or 'a trace'}"
        series = validate_series(feature_function(trace), result_name)
        feature_count = feature_count or series.shape[1]
        if series.shape[1] != feature_count:
            raise InputError(
                f"{result_name} must have {feature_count} features like its first result, "
                f"got shape {series.shape}."
            )
        return series

    return Matcher(
        name,
        f"Exact DTW on {name}",
        extract_validated_features,
        partial(pairwise.pairwise, cost=cost),
        {"Features": f"The result of the caller's function {name}, without standardisation."},
    )


def _create_matchers(cost: str, allow_float32: bool) -> list[Matcher]:
    return [
        Matcher(
            "dtw",
            "Exact DTW",
            extract_paper_features,
            partial(pairwise.compute_dtw_matrix, cost=cost, allow_float32=allow_float32),
            pairwise.FLOAT32_NOTES if allow_float32 else {},
        ),
        Matcher(
            "fastdtw",
            "FastDTW",
            extract_paper_features,
            partial(pairwise.compute_fastdtw_matrix, cost=cost),
            pairwise.FASTDTW_NOTES,
        ),
        Matcher(
            "sc-dtw",
            "SC-DTW",
            extract_paper_features,
            pairwise.compute_sc_dtw_matrix,
            pairwise.SC_DTW_NOTES,
        ),
        Matcher(
            "motion",
            "Motion",
            extract_motion_features,
            motion.compute_motion_matrix,
            motion.MOTION_NOTES,
            motion.score_traces,
        ),
        Matcher(
            "tuned",
            "Tuned DTW",
            tuned.extract_tuned_features,
            tuned.compute_tuned_matrix,
            tuned.TUNED_NOTES,
            tuned.compute_tuned_scores,
        ),
    ]
