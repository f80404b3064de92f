"""The types of the JSON that `examine` prints."""

from typing import TypedDict


class ExaminationSettings(TypedDict):
    """`marked` is the highlight threshold, and `reading` holds the read options."""

    matcher: str
    marked: float
    reading: dict[str, object]


class InputRecord(TypedDict):
    """An input file, its hash and the messages of its reader's warnings."""

    file: str
    sha256: str
    notes: list[str]


class QuestionedResult(TypedDict):
    """`trace` is the 1-based number in the file; `distance` is the mean to the known samples."""

    name: str
    trace: int
    distance: float


class KnownResult(TypedDict):
    """`distance` is the mean distance to the other known samples."""

    name: str
    distance: float
    to_questioned: float


class Measurements(TypedDict):
    """Lengths are in the file's own units. A value that the sample does not record is None."""

    duration_ms: float
    pen_up_ms: float
    strokes: int
    width: float
    height: float
    #: The total length of the strokes.
    length: float
    #: `length` per second of pen-down time.
    mean_speed: float | None
    #: From 0 to 1.
    mean_pressure: float | None
    sample_rate_hz: float | None


class SampleMeasurements(TypedDict):
    questioned: Measurements
    #: In the order of `ExaminationSummary.known`.
    known: list[Measurements]


class ReferenceRecord(TypedDict):
    """The real signatures among which the score is placed."""

    corpus: str
    credit: str
    input: str
    writers: int
    #: The number of known samples against which each of those signatures was scored.
    references: int
    #: The number of genuine signatures from a later session.
    genuine_count: int
    forged_count: int
    #: The equal error rate between those two groups.
    eer_percent: float


class CaseDetails(TypedDict):
    """Text that the caller supplies for the report."""

    reference: str | None
    examiner: str | None
    notes: str | None


class ExaminationSummary(TypedDict):
    """The measurements of an examination, with its settings and inputs."""

    version: str
    case: CaseDetails
    settings: ExaminationSettings
    #: One per file. A trace that is passed in memory has none.
    inputs: list[InputRecord]
    #: Lower is closer to the known samples.
    score: float
    #: The next three are None for a replay, and for any matcher but `motion`.
    reference: ReferenceRecord | None
    #: The percentage of the reference's later genuine signatures that score higher.
    genuine_percent_above: float | None
    #: The percentage of the reference's skilled forgeries that score lower.
    forged_percent_below: float | None
    #: The name of the known sample that the questioned sample is a copy of.
    replay_of: str | None
    questioned: QuestionedResult
    known: list[KnownResult]
    #: The minimum and maximum `distance` in `known`.
    range: list[float]
    #: The number of known samples whose `distance` is below the questioned sample's.
    further_than: int
    #: The percentage of the questioned sample's points above the highlight threshold.
    marked_percent: float
    measurements: SampleMeasurements
    warnings: list[str]
    #: One per message in `warnings`.
    warning_codes: list[str]
