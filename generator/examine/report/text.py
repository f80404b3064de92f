"""The finding, its limits and the measurement table, for both the terminal and the HTML report."""

from statistics import median
from typing import Any, NamedTuple, cast

from generator.core.placeholders import format_value
from generator.examine.schema import ExaminationSummary, Measurements

DISCLAIMER = (
    "This is a measurement, not a verdict. It does not say who wrote the sample, and no "
    "percentage here is the probability that it is genuine or forged."
)
MEASUREMENT_HEADERS = ("Measurement", "Questioned", "Known min.", "Known median", "Known max.")
_INPUT_NAMES = {"pen": "with a pen on a tablet", "touch": "with a finger on a touch screen"}


class MeasurementColumn(NamedTuple):
    """`scale` converts the stored value to `unit`, and `format_spec` is for `format_value`."""

    title: str
    unit: str
    format_spec: str
    scale: float = 1


#: By key of `Measurements`.
MEASUREMENT_COLUMNS = {
    "duration_ms": MeasurementColumn("Duration", "s", "2", 0.001),
    "pen_up_ms": MeasurementColumn("Pen-up time", "s", "2", 0.001),
    "strokes": MeasurementColumn("Strokes", "", "0"),
    "width": MeasurementColumn("Width", "units", "score"),
    "height": MeasurementColumn("Height", "units", "score"),
    "length": MeasurementColumn("Ink length", "units", "score"),
    "mean_speed": MeasurementColumn("Mean speed", "units/s", "score"),
    "mean_pressure": MeasurementColumn("Mean pressure", "0 to 1", "score"),
    "sample_rate_hz": MeasurementColumn("Sample rate", "Hz", "0"),
}


def format_percent(value: float) -> str:
    """Return `value` as a whole percentage. The extremes are bounds, since a corpus is finite."""
    if value < 1:
        return "under 1%"
    return "over 99%" if value > 99 else f"{value:.0f}%"


def format_finding(summary: ExaminationSummary) -> list[str]:
    """Return the main result as paragraphs, with the headline first."""
    score, known_count = f"{summary['score']:.2f}", len(summary["known"])
    if summary["replay_of"] is not None:
        return [
            f"The questioned sample is a replay of {summary['replay_of']}: apart from position, "
            "size and tempo, the two recordings agree more closely than a hand repeats itself.",
            f"Its score of {score} therefore says nothing about who supplied it, and is not placed "
            "among real signatures. The comparison does not show which recording is the original.",
        ]
    headline = (
        f"The questioned sample has a {summary['settings']['matcher']} score of {score} against "
        f"{known_count:,} known samples."
    )
    if "near-copy" in summary["warning_codes"]:
        headline = f"This may be an edited copy of a known sample; see the warning. {headline}"
    reference = summary["reference"]
    above, below = summary["genuine_percent_above"], summary["forged_percent_below"]
    if reference is None or above is None or below is None:
        return [f"{headline} Lower is closer."]
    return [
        f"{headline} In the {reference['corpus']} corpus, {format_percent(above)} of genuine "
        f"signatures from a later session scored higher (further away), and "
        f"{format_percent(below)} of skilled forgeries scored lower (closer).",
        f"Those are {reference['genuine_count']:,} genuine signatures and "
        f"{reference['forged_count']:,} forgeries, for {reference['writers']} writers, written "
        f"{_INPUT_NAMES[reference['input']]}. Each was scored against {reference['references']} "
        "known samples from an earlier session.",
    ]


def list_limits(summary: ExaminationSummary) -> list[str]:
    """Return the limits of the comparison that hold whatever the samples."""
    limits = [
        "The known samples are assumed to be one person's natural writing of the same text. "
        "Illness, haste, posture, disguise, elapsed time or another device can raise the score of "
        "a genuine sample. A practised forgery can score low, especially if the known samples "
        "vary widely."
    ]
    if reference := summary["reference"]:
        limits += [
            "Genuine and forged scores overlap. At the threshold where both errors are equal, "
            f"{format_percent(reference['eer_percent'])} of each fall on the wrong side.",
            f"The percentages describe {reference['writers']} volunteers who signed for a study, "
            "on one device, and not this writer. The method was developed on some of them, "
            "so the separation may be smaller elsewhere. Few scores lie at the extremes, where "
            "the percentages are least certain.",
        ]
    return limits


def format_measurements(measurements: Measurements) -> list[str]:
    """Return one cell for each of `MEASUREMENT_COLUMNS`."""
    values = cast(dict[str, Any], measurements)
    return [_format_measurement(values[key], column) for key, column in MEASUREMENT_COLUMNS.items()]


def list_measurement_rows(summary: ExaminationSummary) -> list[list[str]]:
    """Return a row per measurement, with a cell for each of `MEASUREMENT_HEADERS`."""
    questioned = cast(dict[str, Any], summary["measurements"]["questioned"])
    known = cast(list[dict[str, Any]], summary["measurements"]["known"])
    rows = []
    for key, column in MEASUREMENT_COLUMNS.items():
        values = [entry[key] for entry in known if entry[key] is not None]
        statistics = [function(values) if values else None for function in (min, median, max)]
        title = f"{column.title} ({column.unit})" if column.unit else column.title
        cells = (_format_measurement(value, column) for value in (questioned[key], *statistics))
        rows.append([title, *cells])
    return rows


def _format_measurement(value: float | None, column: MeasurementColumn) -> str:
    return "n/a" if value is None else format_value(value * column.scale, column.format_spec)
