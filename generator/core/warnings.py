"""Structured warnings: input that a reader dropped, or an assumption that it made."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

#: Rewrites the backticked parameters of a message for the reader of a report.
MessageFormatter = Callable[[str], str]

#: `str.format` templates by warning code. Backticks mark a parameter name.
WARNING_MESSAGES = {
    # Any format
    "pressure-range-assumed": (
        "Pressure has no stated range and was divided by {divisor:,}. "
        "To compare it with another device's, set `pressure_range`."
    ),
    "time-unit-replaced": (
        "Times in {file_unit} would be implausible for handwriting, so they were read as {unit}."
    ),
    "pen-lifts-from-gaps": (
        "Nothing marks strokes, so gaps in time with a jump were read as pen lifts: {count:,}."
    ),
    # Tables
    "columns-ignored": "The file's own header was used, since `columns` does not fit it.",
    "angle-unit-assumed": "Angles with no unit ({columns}) were read as {unit}.",
    "angles-dropped": (
        "Angles with no unit ({columns}) were dropped: they are too large for radians or degrees."
    ),
    "side-button-dropped": "Dropped {column} as a side button, since it is 0 in pen-down rows.",
    "pen-up-rows-dropped": (
        "Dropped {count:,} of {row_count:,} rows, which {column} marks as pen-up."
    ),
    "pen-lifts-from-pressure": (
        "No column marks strokes, so rows of zero pressure were read as pen lifts."
    ),
    "unknown-columns": "Dropped unrecognised columns: {columns}.",
    "redundant-columns": "Dropped columns that have the same role as another: {columns}.",
    "empty-rows-ignored": (
        "Empty rows were not read as pen lifts. "
        'If they are, number the strokes in a "stroke" column.'
    ),
    # ISO/IEC 19794-7
    "y-axis-assumed": "y was read as growing {y_axis}ward; set `y_axis` to change that.",
    "degrees-assumed": "Angles were read as degrees.",
    "record-parts-dropped": "Dropped from the record: {parts}.",
    # Manifests
    "labels-overridden": "The manifest overrides what the file or its name states: {labels}.",
    "unknown-manifest-columns": (
        "These columns were not read: {columns}. The manifest columns are {known_columns}."
    ),
    # Several files, and writers
    "extra-traces": "Left out {traces}, since only the first two given are compared.",
    "pressure-dropped": (
        "Pressure was left out: its range is unknown, and another trace's is known. "
        "To use it, set `pressure_range`."
    ),
    "settings-overridden": "Dropped settings that an earlier file gives: {names}.",
    "not-written": "Dropped {kind}: {names}.",
}


@dataclass(frozen=True)
class InputWarning:
    """A non-fatal diagnostic. `str(warning)` is "path: message", or the message if no path is set.

    Attributes:
        code: A key of `WARNING_MESSAGES`.
        values: The values of the message's placeholders.
        path: The file that the warning is about.
    """

    code: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    path: str | None = None

    @property
    def message(self) -> str:
        """The warning's text, without the path."""
        return WARNING_MESSAGES[self.code].format_map(self.values)

    def __str__(self) -> str:
        return self.message if self.path is None else f"{self.path}: {self.message}"


def remove_backticks(message: str) -> str:
    """Return `message` with "`time_unit=s`" as "time_unit=s": the Python API's spelling."""
    return re.sub(r"`([a-z_]+(?:=[^`]+)?)`", r"\1", message)
