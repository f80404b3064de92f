"""Read options: values for what a file does not state. A value in the file takes precedence."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from generator.core.errors import InputError
from generator.core.placeholders import format_value
from generator.core.text import quote_text
from generator.core.trace import MAX_MAGNITUDE, MIN_MEAN_INTERVAL_MS, Input
from generator.formats.table.header import classify_heading

TimeUnit = Literal["s", "ms", "us", "ns"]
#: The power of ten that converts each time unit to milliseconds.
MILLISECOND_EXPONENTS = {"s": 3, "ms": 0, "us": -3, "ns": -6}
DecimalSeparator = Literal["point", "comma"]
YAxis = Literal["down", "up"]
#: In clockwise order, a quarter turn apart.
AzimuthOrigin = Literal["right", "down", "left", "up"]

_MAX_SAMPLE_RATE = 1000 / MIN_MEAN_INTERVAL_MS
_ALLOWED_VALUES = {
    "time_unit": (*get_args(TimeUnit), None),
    "input": (*get_args(Input), None),
    "y_axis": (*get_args(YAxis), None),
    "azimuth_origin": get_args(AzimuthOrigin),
    "decimal": (*get_args(DecimalSeparator), None),
}


@dataclass(frozen=True)
class ReadOptions:
    """The options of every reader. The constructor raises `InputError` for an invalid value.

    Attributes:
        time_unit: The unit of timestamps.
        input: The input device type.
        y_axis: The direction of increasing y. None is "down", unless that gives a mirror image.
        pressure_range: The device's raw values for zero pressure and full pressure.
        azimuth_origin: The direction of azimuth 0 on the page. Azimuth increases clockwise.
        decimal: The decimal separator of ambiguous numbers, such as 1,234.
        columns: The heading of each column of a table, by position. "-" skips a column.
        sample_rate: Samples per second, for a file with no timestamps.
    """

    time_unit: TimeUnit | None = None
    input: Input | None = None
    y_axis: YAxis | None = None
    pressure_range: tuple[float, float] | None = None
    azimuth_origin: AzimuthOrigin = "right"
    decimal: DecimalSeparator | None = None
    columns: tuple[str, ...] | None = None
    sample_rate: float | None = None

    def __post_init__(self) -> None:
        for name, allowed_values in _ALLOWED_VALUES.items():
            if (value := getattr(self, name)) not in allowed_values:
                choices = ", ".join(filter(None, allowed_values))
                raise InputError(
                    f"`{name}` must be one of {choices}; got {quote_text(str(value))}."
                )
        if self.pressure_range is not None and not _is_valid_range(self.pressure_range):
            raise InputError(
                "`pressure_range` must be a minimum and a larger maximum, of magnitude at most "
                f"1e15; got {self.pressure_range!r}."
            )
        rate = self.sample_rate
        if rate is not None and not (
            isinstance(rate, int | float) and 1 <= rate <= _MAX_SAMPLE_RATE
        ):
            raise InputError(
                f"`sample_rate` must be from 1 to {_MAX_SAMPLE_RATE:,.0f} Hz; got {rate!r}."
            )
        if self.columns is not None:
            object.__setattr__(self, "columns", _parse_columns(self.columns))


def _parse_columns(columns: object) -> tuple[str, ...]:
    """Return the names in `columns`, a sequence or comma-separated text, or raise `InputError`."""
    cells = columns if isinstance(columns, list | tuple) else str(columns).split(",")
    names = tuple(str(cell).strip() for cell in cells)
    roles = [classify_heading(name).role for name in names if name != "-"]
    for name in names:
        role = classify_heading(name).role
        if name != "-" and (not role or roles.count(role) > 1):
            raise InputError(
                f"`columns` has the {'repeated' if role else 'unknown'} name {quote_text(name)}. "
                "Expected headings such as x, y, t, pressure, altitude, azimuth, stroke, "
                "stroke_end and pen_down, or - to skip a column."
            )
    if not {"x", "y"} <= set(roles):
        raise InputError(f"`columns` must include x and y; got {quote_text(','.join(names))}.")
    return names


def _is_valid_range(value: object) -> bool:
    match value:
        case (int() | float() as minimum, int() | float() as maximum):
            return -MAX_MAGNITUDE <= minimum < maximum <= MAX_MAGNITUDE
        case _:
            return False


DEFAULT_READ_OPTIONS = ReadOptions()


def describe_read_options(values: Mapping[str, object]) -> str:
    """Return a message that lists those of `values`, by option name, that are not the default."""
    assignments = []
    for name, value in values.items():
        if value != getattr(DEFAULT_READ_OPTIONS, name):
            parts = value if isinstance(value, list | tuple) else [value]
            separator = ":" if name == "pressure_range" else ","
            assignments.append(f"`{name}={separator.join(map(format_value, parts))}`")
    return " ".join(assignments) or "the defaults"


def create_time_unit_error(subject: str) -> InputError:
    """Return the error for timestamps with no unit. `subject` names their column or channel."""
    return InputError(f"{subject} has no time unit. Set `time_unit` to s, ms, us or ns.")


def create_uniform_timestamps(
    sample_indices: Iterable[int], sample_rate: float | None, subject: str
) -> list[float]:
    """Return milliseconds at `sample_rate`. If it is None, raise `InputError` naming `subject`."""
    if not sample_rate:
        raise InputError(
            f"The {subject} has no times, and speed cannot be measured without them. "
            "If its samples are evenly spaced in time, set `sample_rate`."
        )
    return [1000 * index / sample_rate for index in sample_indices]
