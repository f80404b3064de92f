"""Committed distributions of real signatures. `docs/motion.md` describes how they are measured."""

import json
import math
from functools import cache
from typing import Any, Literal, TypedDict

from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.core.trace import Input

REFERENCE_DATA_PATH = SITE_SOURCE_DIRECTORY / "data" / "reference.json"

#: The writer in the same session, the writer in a later one, a skilled forger, another writer.
Group = Literal["repeat", "later", "forger", "other"]


class Histogram(TypedDict):
    """Bins of equal width in log space from `min` to `max`. The end bins include outliers."""

    min: float
    max: float
    scale: Literal["log"]
    #: A group that was not measured is absent from these three.
    counts: dict[Group, list[int]]
    medians: dict[Group, float]
    #: The equal error rate of `repeat` and of `later` against `forger`.
    eer_percent: dict[Group, float]


class ReferenceCorpus(TypedDict):
    name: str
    credit: str
    writers: int
    shape: Histogram
    pace: Histogram
    #: Keyed by the number of references.
    motion: dict[str, Histogram]


class ReferenceData(TypedDict):
    #: The constants and default settings that the counts depend on.
    method: dict[str, Any]
    #: Keyed by `touch` and `pen`.
    corpora: dict[str, ReferenceCorpus]


@cache
def load_reference_data() -> ReferenceData:
    """Return the committed data. The result is shared, so do not mutate it."""
    data: ReferenceData = json.loads(REFERENCE_DATA_PATH.read_text(encoding="utf-8"))
    return data


def get_reference_corpus(input_type: Input) -> ReferenceCorpus:
    """Return the pen corpus for `input_type` "pen", and the finger corpus for any other."""
    return load_reference_data()["corpora"]["pen" if input_type == "pen" else "touch"]


def compute_percent_below(histogram: Histogram, group: Group, value: float) -> float:
    """Return the percentage of `group` below `value`, interpolated within a bin in log space.

    The result is 0 at or below the histogram's `min`, and 100 at or above its `max`.
    """
    counts, minimum = histogram["counts"][group], histogram["min"]
    log_range = math.log(histogram["max"] / minimum)
    position = len(counts) * math.log(max(value / minimum, 1)) / log_range
    count_below = sum(count * min(max(position - k, 0), 1) for k, count in enumerate(counts))
    return 100 * count_below / sum(counts)
