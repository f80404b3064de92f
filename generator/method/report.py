"""Types of the report that `compare` returns. `docs/method.md` describes each key."""

from typing import Literal, TypedDict

from generator.core.settings import Channel, SettingChanges, Settings
from generator.core.trace import Input

#: A list of [index in A, index in the other trace].
WarpingPath = list[list[int]]
NoPathReason = Literal["strokes", "window"]
FindingCode = Literal[
    "few-points",
    "different-marks",
    "shape-differs",
    "timing-unscored",
    "timing-differs",
    "both-close",
]
LeadCode = Literal[FindingCode, "copy", "one-longer"]
Adjustment = Literal["pressure-unsupported", "no-varying-weight"]


class PathResult(TypedDict):
    """The result of an alignment that has a warping path."""

    score: float
    cost: float
    path_length: int
    path: WarpingPath
    no_path: None
    cautions: list[str]
    muted: bool
    split: dict[Channel, float]
    spikes: list[int]
    relaxed: None


class NoPathResult(TypedDict):
    """The result of an alignment whose constraints exclude every warping path."""

    score: None
    cost: None
    path_length: None
    path: None
    no_path: NoPathReason
    cautions: list[str]
    muted: bool
    split: None
    spikes: list[int]
    #: The same comparison without the constraint that `no_path` names.
    relaxed: PathResult


#: `no_path` discriminates the union.
ScoreResult = PathResult | NoPathResult


class Scores(TypedDict):
    """Results against A, keyed by `b`, `probe` and, if given, `third`."""

    weighted: dict[str, ScoreResult]
    shape: dict[str, ScoreResult]


class Turning(TypedDict):
    a: float
    b: float


class Finding(TypedDict):
    code: FindingCode
    shape: float
    #: The highest `shape` that counts as the same shape.
    shape_threshold: float
    turning: Turning
    pace_percent: float
    lead: LeadCode


class ReportFinding(Finding):
    sources_differ: bool


class Spread(TypedDict):
    median: float
    mad: float
    divisor: float


#: Keyed by `speed` and `pressure`.
Spreads = dict[str, Spread]


class TimingStatistics(TypedDict):
    duration_ms: float
    drawing_ms: float
    rate_hz: float | None
    backward: int
    duplicates: int


class Origin(TypedDict):
    x: float
    y: float


class TraceSummary(TimingStatistics):
    samples: int
    strokes: int
    requested: int
    allocated: int
    input: Input
    has_pressure: bool
    moving: int
    floored: int
    origin: Origin
    diagonal: float
    degrees: float


class Report(TypedDict):
    settings: Settings
    adjustments: list[Adjustment]
    finding: ReportFinding
    #: Keyed by `a`, `b` and, if given, `third`.
    traces: dict[str, TraceSummary]
    spreads: Spreads
    remedy: SettingChanges | None
    scores: Scores
