"""Detection of samples that are closer to a known sample than a real repetition gets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from generator.core.arrays import FloatArray
from generator.corpus.sample import Sample
from generator.method.constants import (
    TIME_FLOOR_MS,
)
from generator.method.motion import compute_replay_threshold
from generator.method.motion_distance import compute_motion_distances
from generator.method.motion_features import create_motion_series
from generator.method.trace_arrays import TraceArrays, create_trace_arrays

#: An edited copy, such as a resampled one, is usually within this fraction of the median distance
#: from a known sample to its nearest neighbour. A real repetition rarely is.
NEAR_COPY_FRACTION = 0.5


@dataclass(frozen=True)
class CopySearch:
    """The result of `find_copies`.

    Attributes:
        closest: The known sample that is closest to the questioned one.
        is_replay: Whether the questioned sample is `closest` in another position, size or tempo.
        is_near_copy: Whether it is within `NEAR_COPY_FRACTION`, but not a replay.
        known_replays: Known samples that are replays of an earlier known sample.
    """

    closest: Sample
    is_replay: bool
    is_near_copy: bool
    known_replays: list[Sample]


def find_copies(questioned: Sample, known: Sequence[Sample], distances: FloatArray) -> CopySearch:
    """Search for copies, given the motion `distances` among `known` and, last, `questioned`."""
    known_distances = distances[:-1, :-1]
    threshold = compute_replay_threshold(known_distances)
    questioned_distances = np.minimum(
        distances[-1, :-1], _compute_retimed_distances(questioned, known)
    )
    min_distance = float(questioned_distances.min())
    near_copy_threshold = NEAR_COPY_FRACTION * np.median(np.sort(known_distances)[:, 1])
    is_known_replay = np.tril(known_distances < threshold, -1).any(axis=1)
    return CopySearch(
        closest=known[int(questioned_distances.argmin())],
        is_replay=bool(min_distance < threshold),
        is_near_copy=bool(threshold <= min_distance < near_copy_threshold),
        known_replays=list(compress(known, is_known_replay.flat)),
    )


def _compute_retimed_distances(questioned: Sample, known: Sequence[Sample]) -> FloatArray:
    """Return the distance to each known sample, with `questioned` scaled to that one's duration.

    A copy that is played 5% slower is otherwise above the replay threshold, yet scores lower than
    any genuine signature.
    """
    arrays = create_trace_arrays(questioned.trace)
    elapsed = (arrays.t - arrays.t[0]) / _get_duration(arrays)
    pairs = [
        (
            create_motion_series(replace(arrays, t=elapsed * _get_duration(reference))).features,
            create_motion_series(reference).features,
        )
        for reference in (create_trace_arrays(sample.trace) for sample in known)
    ]
    return compute_motion_distances(pairs)


def _get_duration(arrays: TraceArrays) -> float:
    return max(float(arrays.t.max() - arrays.t[0]), TIME_FLOOR_MS)
