"""Conversion of a table's numeric columns to channels in the trace file's units."""

from generator.core.errors import InputError
from generator.core.text import quote_text
from generator.core.trace import COLUMNS
from generator.core.warnings import InputWarning
from generator.formats.options import ReadOptions
from generator.formats.parsing.columns import (
    detect_decimal_separator,
    parse_numbers,
    parse_required_numbers,
)
from generator.formats.pen_channels import (
    PEN_CHANNELS,
    ChannelValues,
    RawChannel,
    convert_pen_channels,
    is_valid_angle,
)
from generator.formats.strokes import flip_y_axis
from generator.formats.table.parser import Table
from generator.formats.table.timestamps import parse_timestamps


def parse_channels(
    table: Table, separator: str, options: ReadOptions
) -> tuple[dict[str, ChannelValues], list[InputWarning]]:
    """Return the channels of `table` by name, and warnings. Raise `InputError` for a bad value."""
    x_heading, y_heading = map(table.get_heading, "xy")
    if x_heading.unit and y_heading.unit and x_heading.unit != y_heading.unit:
        raise InputError(
            f"{quote_text(x_heading.text)} and {quote_text(y_heading.text)} are in different "
            "units. Convert both to one unit."
        )
    x, y = (parse_required_numbers(table.get_column(axis), separator) for axis in "xy")
    is_y_up = (y_heading.y_axis or options.y_axis) == "up"
    channels: dict[str, ChannelValues] = {"x": x, "y": flip_y_axis(y) if is_y_up else y}
    if "t" in table.indices:
        time_unit = table.get_heading("t").unit or options.time_unit
        channels["t"] = parse_timestamps(table.get_column("t"), time_unit, separator)
    roles = [role for role in PEN_CHANNELS if role in table.indices]
    raw_channels = {role: parse_pen_channel(table, role, separator) for role in roles}
    pen_channels, warnings = convert_pen_channels(raw_channels, options)
    return channels | pen_channels, warnings


def parse_pen_channel(table: Table, role: str, separator: str) -> RawChannel:
    """Return pressure or an angle. Raise `InputError` for an angle too large for its unit."""
    heading, column = table.get_heading(role), table.get_column(role)
    values = parse_numbers(column, separator)
    extreme = max(filter(None, values), key=abs, default=0)
    if role != "pressure" and heading.unit and not is_valid_angle(extreme, role, heading.unit):
        raise column.create_cell_error(
            column.cells[values.index(extreme)],
            f"is too large for an {role} in {heading.unit}. "
            "Correct the unit or the values, or remove the column.",
        )
    value_range = heading.value_range or ((0, 100) if heading.unit == "percent" else None)
    return RawChannel(heading.text, values, column.format_location, heading.unit, value_range)


def find_decimal_separator(table: Table, options: ReadOptions) -> str:
    """Return the decimal separator of the channel columns, or raise `InputError`."""
    columns = {role: table.get_column(role) for role in COLUMNS if role in table.indices}
    fallback = options.decimal
    # Samples are not whole seconds apart, so a separator in seconds is the decimal separator.
    if (
        not fallback
        and "t" in columns
        and (table.get_heading("t").unit or options.time_unit) == "s"
    ):
        text = columns["t"].distinct_text
        fallback = "comma" if "," in text else "point" if "." in text else None
    return detect_decimal_separator(list(columns.values()), fallback, table.delimiter)
