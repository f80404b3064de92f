"""The layout that SVC2004 and .svc files share: a count, then rows of numbers."""

import re
from dataclasses import replace

from generator.core.errors import InputError
from generator.formats.parsing.columns import Column
from generator.formats.pen_channels import RawChannel

COLUMN_NAMES = ("x", "y", "time", "status", "azimuth", "altitude", "pressure")
COUNT_PATTERN = re.compile(r"[0-9]{1,15}")


def split_rows(lines: list[str]) -> dict[int, list[str]]:
    """Return the cells of each non-empty line, by line number."""
    return {number: cells for number, line in enumerate(lines, 1) if (cells := line.split())}


def get_first_lines(lines: list[str]) -> tuple[str, list[str]]:
    """Return the first non-empty line, stripped, and the cells of the second."""
    non_empty_lines = filter(None, map(str.strip, lines))
    return next(non_empty_lines, ""), next(non_empty_lines, "").split()


def extract_columns(rows: dict[int, list[str]], column_count: int) -> list[Column]:
    """Return the columns of `rows`. Raise `InputError` unless each has `column_count` cells."""
    if not rows:
        raise InputError("The file has no points.")
    for line_number, cells in rows.items():
        if len(cells) != column_count:
            raise InputError(
                f"Line {line_number}: the row has {len(cells):,} values; expected {column_count}."
            )
    line_numbers = list(rows)
    columns = zip(COLUMN_NAMES, zip(*rows.values(), strict=True), strict=False)
    return [Column(name, cells, line_numbers) for name, cells in columns]


def convert_from_tenths(angle: RawChannel) -> RawChannel:
    """Return `angle`, which is in tenths of a degree, in degrees."""
    return replace(angle, values=[value and value / 10 for value in angle.values], unit="degrees")
