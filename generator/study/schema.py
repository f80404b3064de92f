"""The types of `summary.json`. A statistic that the corpus cannot supply is None or absent."""

from typing import Literal, NotRequired, TypedDict

Group = Literal[
    "same_writer",
    "across_devices",
    "across_tools",
    "across_devices_and_tools",
    "forged",
    "other_writer",
]
Outcome = Literal["holds", "reversed", "not shown", "not run", "cannot be tested"]
#: The lower and upper bound of a 95% bootstrap interval over writers.
Interval = list[float]


class DistanceStatistics(TypedDict):
    """The distances of a set of pairs. `sd` is over pairs; `interval` is that of the mean."""

    pairs: int
    writers: int
    mean: float
    sd: float | None
    interval: Interval | None


class GroupStatistics(TypedDict, total=False):
    """The statistics of each group that has a pair."""

    same_writer: DistanceStatistics
    across_devices: DistanceStatistics
    across_tools: DistanceStatistics
    across_devices_and_tools: DistanceStatistics
    forged: DistanceStatistics
    other_writer: DistanceStatistics


class ConditionStatistics(GroupStatistics):
    """The groups, restricted to pairs whose samples both have this device and tool."""

    device: str
    tool: str


class ItemStatistics(GroupStatistics):
    """The groups of one item, and their equal error rates against its `same_writer`."""

    item: str
    eer_percent: dict[Group, float]


class TTest(TypedDict):
    """A two-sided t-test. `test` names the variant; only unpaired ones have `levene_p`."""

    levene_p: NotRequired[float | None]
    test: str
    t: float | None
    p: float | None


class WriterTest(TTest):
    """A test on one value per writer. `difference` is the second of `means` minus the first."""

    paired: bool
    writers: list[int]
    means: list[float]
    difference: float
    interval: Interval


class PairTest(TTest):
    """A t-test and a Z-test that treat pairs as independent observations."""

    z: float | None
    z_p: float | None


class Contrast(TypedDict):
    """The tests between two sets of distances."""

    writers: WriterTest | None
    pairs: PairTest | None


class MatchedContrast(TypedDict):
    """A contrast between pairs that agree in the labels `matched_on`."""

    writers: WriterTest
    pairs: PairTest | None
    matched_on: list[str]


class HypothesisTest(TypedDict):
    """A contrast with enough writers to have an outcome."""

    writers: WriterTest
    pairs: PairTest | None
    outcome: Outcome


class Conclusion(TypedDict):
    """One of the paper's claims. `tests` is keyed by matcher; `outcome` is the first test's."""

    claim: str
    outcome: Outcome
    different_people: bool
    note: str
    tests: dict[str, HypothesisTest]


class VerificationStatistics(TypedDict):
    """Sample counts of the five-reference protocol, and an interval for each error rate."""

    writers: int
    genuine: int
    forged: int
    intervals: dict[str, Interval | None]


class Discrimination(TypedDict, total=False):
    """How well the distance separates each other group from `same_writer`."""

    eer_percent: dict[Group, float]
    overlap_percent: dict[Group, float]
    tests: dict[Group, Contrast]


class Verification(TypedDict, total=False):
    """Five-reference results. The error rates have the keys `global` and `per_writer`."""

    verification_eer_percent: dict[str, float]
    verification: VerificationStatistics


class MatcherSummary(GroupStatistics, Discrimination, Verification):
    """All statistics of one matcher. `writers` holds each writer's mean distance by group."""

    writers: dict[str, dict[Group, float]]
    alignments: int
    alignment_ms: float
    conditions: list[ConditionStatistics]
    tools: dict[str, GroupStatistics]
    items: list[ItemStatistics]
    #: Finger minus stylus, within `same_writer` and within `across_devices`.
    tool_tests: dict[Group, MatchedContrast]
    #: `across_devices` minus `same_writer`, by tool.
    device_tests: dict[str, MatchedContrast]


class SegmentationSummary(TypedDict):
    """`characters` maps a character count to the number of samples that have it."""

    applied: bool
    characters: dict[str, int]
    pairs_compared_whole: int


class StudySettings(TypedDict):
    """`StudyOptions`, the read options and the bootstrap's parameters."""

    matchers: list[str]
    preset: str | None
    cost: str
    segment: bool
    gap: float | None
    threads: int | None
    reading: dict[str, object]
    resamples: int
    seed: int


class StudySummary(TypedDict):
    """The content of `summary.json`."""

    version: str
    settings: StudySettings
    corpus: str
    sha256: str
    synthetic: bool
    credits: list[str]
    samples: int
    writers: int
    items: int
    pairs: int
    #: Each has a `file` and a `reason`.
    skipped: list[dict[str, str]]
    ignored: list[str]
    #: The number of traces that a later or identical save of their session replaces.
    superseded: int
    #: The number of files that raised each reader warning.
    reading_notes: dict[str, int]
    caveats: list[str]
    #: The reason for each group that has no pair.
    absent: dict[Group, str]
    matchers: dict[str, MatcherSummary]
    conclusions: dict[str, Conclusion]
    segmentation: SegmentationSummary
    #: How to label the files that lack a writer or an item, if there are any.
    advice: str | None
