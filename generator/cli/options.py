"""Options shared by several commands."""

from typing import Annotated, Any, get_args

import typer

from generator.core.errors import InputError
from generator.core.settings import SETTINGS
from generator.core.trace import INPUTS
from generator.formats.options import (
    AzimuthOrigin,
    DecimalSeparator,
    ReadOptions,
    TimeUnit,
    YAxis,
)

SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help=f"Override a setting of the input files. Repeatable. Names: {', '.join(SETTINGS)}.",
    ),
]

# These are strings that `ReadOptions` validates, so that an invalid value gives a one-line error.
TimeUnitOption = Annotated[
    str | None,
    typer.Option(
        "--time-unit",
        metavar="|".join(get_args(TimeUnit)),
        help="The time unit, if a file's own is missing or implausible.",
    ),
]
InputOption = Annotated[
    str | None,
    typer.Option(
        "--input", metavar="|".join(INPUTS), help="The input device type, if a file gives none."
    ),
]
YAxisOption = Annotated[
    str | None,
    typer.Option(
        "--y-axis",
        metavar="|".join(get_args(YAxis)),
        help="The direction of increasing y in tables and ISO records.",
    ),
]
PressureRangeOption = Annotated[
    str | None,
    typer.Option(
        "--pressure-range", metavar="[MIN:]MAX", help="The device's pressure range, such as 0:1023."
    ),
]
AzimuthOriginOption = Annotated[
    str,
    typer.Option(
        "--azimuth-origin",
        metavar="|".join(get_args(AzimuthOrigin)),
        help="The direction of azimuth 0 on the page.",
    ),
]
DecimalOption = Annotated[
    str | None,
    typer.Option(
        "--decimal",
        metavar="|".join(get_args(DecimalSeparator)),
        help="The decimal separator, if a number such as 1,234 is ambiguous.",
    ),
]
ColumnsOption = Annotated[
    str | None,
    typer.Option(
        "--columns",
        metavar="NAME,...",
        help="A table's columns by position, such as x,y,t,pressure. A - skips a column.",
    ),
]
SampleRateOption = Annotated[
    str | None,
    typer.Option("--sample-rate", metavar="HZ", help="Samples per second, if a file has no times."),
]


def create_read_options(
    time_unit: str | None,
    input: str | None,
    y_axis: str | None,
    pressure_range: str | None,
    azimuth_origin: str | None,
    decimal: str | None,
    columns: str | None,
    sample_rate: str | None,
) -> ReadOptions:
    """Return the `ReadOptions` for the values of the read options.

    A value of None selects the default of `ReadOptions`.

    Raises:
        InputError: A value is invalid.
    """
    values: dict[str, Any] = {
        "time_unit": time_unit,
        "input": input,
        "y_axis": y_axis,
        "pressure_range": None if pressure_range is None else _parse_pressure_range(pressure_range),
        "azimuth_origin": azimuth_origin,
        "decimal": decimal,
        "columns": columns,
        "sample_rate": None if sample_rate is None else _parse_sample_rate(sample_rate),
    }
    return ReadOptions(**{name: value for name, value in values.items() if value is not None})


def _parse_sample_rate(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f'--sample-rate must be a number, got "{text}".') from None


def _parse_pressure_range(text: str) -> tuple[float, float]:
    minimum, _, maximum = text.rpartition(":")
    try:
        return float(minimum or 0), float(maximum)
    except ValueError:
        raise InputError(f'--pressure-range must be MAX or MIN:MAX, got "{text}".') from None
