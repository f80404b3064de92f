"""Conversion of a table's time column to milliseconds. The unit is never inferred from values."""

import re
from datetime import datetime, timedelta
from itertools import accumulate

from generator.core.text import quote_text
from generator.formats.options import MILLISECOND_EXPONENTS, create_time_unit_error
from generator.formats.parsing.columns import Column, parse_required_numbers

#: A spreadsheet's default formats: 1.70213E+12 for a large number, and mm:ss.0 for a time.
_ROUNDED_PATTERN = re.compile(r"[0-9][.,]?[0-9]{0,5}[eE]\+?(0?[6-9]|1[0-9])|[0-9:]+:..[.,][0-9]")
#: h:mm:ss or mm:ss, with any fraction or time zone.
_CLOCK_PATTERN = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,3}):([0-9]{2}(?![0-9]).*)")


def parse_timestamps(column: Column, unit: str | None, decimal_separator: str) -> list[float]:
    """Return the cells of `column` in milliseconds. Clock times need no `unit`, and start at 0.

    Raises:
        InputError: A cell is invalid, `unit` is needed but None, or the values were rounded.
    """
    has_many_repeats = 0 < len(column.distinct_cells) <= len(column.cells) / 2
    if has_many_repeats and _ROUNDED_PATTERN.fullmatch(cell := column.distinct_cells[0]):
        raise column.create_cell_error(
            cell, "has lost its last digits. Export the times at full precision."
        )
    if ":" in column.cells[0]:
        return _parse_clock_times(column)
    if unit is None:
        raise create_time_unit_error(f"The heading {quote_text(column.name)}")
    return parse_required_numbers(column, decimal_separator, MILLISECOND_EXPONENTS[unit])


def _parse_clock_times(column: Column) -> list[float]:
    elapsed_ms, first_time = {}, None
    # If no cell has a fraction, two fields could be hours and minutes.
    has_fraction = "." in column.distinct_text or "," in column.distinct_text
    for cell in dict.fromkeys(column.cells):
        text = cell
        if (match := _CLOCK_PATTERN.fullmatch(cell)) and (match[1] or has_fraction):
            hours, minutes = (match[1], match[2]) if match[1] else divmod(int(match[2]), 60)
            text = f"2000-01-01T{hours:0>2}:{minutes:0>2}:{match[3]}"
        try:
            time = datetime.fromisoformat(text)
            first_time = first_time or time
            elapsed_ms[cell] = (time - first_time) / timedelta(milliseconds=1)
        except (ValueError, TypeError):
            raise column.create_cell_error(
                cell, "is not a time like 15:02.250, 10:15:02.250 or 2024-03-01T10:15:02.250."
            ) from None
    timestamps = [elapsed_ms[cell] for cell in column.cells]
    if not match:
        return timestamps
    # A clock wraps around after a day or, if it shows no hours, after an hour.
    period = 86_400_000 if match[1] else 3_600_000
    return list(accumulate(timestamps, lambda last, t: t + period * round((last - t) / period)))
