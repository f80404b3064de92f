"""Parsing of delimited text into rows of cells, and the choice of a column for each role."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from generator.core.errors import InputError
from generator.core.placeholders import format_value
from generator.core.text import quote_text
from generator.core.trace import COLUMNS
from generator.formats.parsing.columns import Column
from generator.formats.table.delimiter import HeaderCandidate, normalize_whitespace
from generator.formats.table.header import Heading, classify_heading

_SUMMARY_ROW_PATTERN = re.compile(r"\s*(totals?|sum|average|mean)\W*$", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    delimiter: str
    headings: list[Heading]
    #: The index of the column that is read for each role.
    indices: dict[str, int]
    rows: list[tuple[str, ...]]
    line_numbers: list[int]

    def get_heading(self, role: str) -> Heading:
        return self.headings[self.indices[role]]

    def get_column(self, role: str) -> Column:
        return self.get_column_at(self.indices[role])

    def get_column_at(self, index: int) -> Column:
        cells = map(str.strip, map(itemgetter(index), self.rows))
        return Column(self.headings[index].text, list(cells), self.line_numbers)


def parse_table(lines: Sequence[str], header: HeaderCandidate) -> Table:
    """Return the table below `header`. Raise `InputError` if it is empty or malformed."""
    headings = list(map(classify_heading, header.cells))
    while not headings[-1].text:
        headings.pop()
    # A row may omit trailing metadata cells.
    min_cell_count = max(i for i, h in enumerate(headings, 1) if h.role in (*COLUMNS, "stroke"))
    rows: list[tuple[str, ...]] = []
    line_numbers = []
    for line_number, row in _generate_rows(lines, header):
        if not rows and _is_unit_row(row, headings):
            headings = list(map(_add_unit, headings, row + [""] * len(headings)))
            continue
        if row == header.cells:
            raise InputError(
                f"Line {line_number} repeats the header. "
                'To store several traces, number them in a "trace" column.'
            )
        if len(row) != len(headings):
            if len(row) < min_cell_count or "".join(row[len(headings) :]).strip():
                is_split = header.delimiter == "," and len(row) > len(headings)
                hint = " Decimal commas need semicolons between cells." if is_split else ""
                raise InputError(
                    f"Line {line_number} has {format_value(len(row), 'cell')}, "
                    f"and the header has {len(headings):,}.{hint}"
                )
            row += [""] * (len(headings) - len(row))
        # The garbage collector stops tracking a tuple of strings, but never a list.
        rows.append(tuple(row))
        line_numbers.append(line_number)
    if not rows:
        raise InputError(f"The table has a header, on line {header.line_number}, but no rows.")
    if _SUMMARY_ROW_PATTERN.match(rows[-1][0]) and rows[-1][0] != rows[len(rows) - 2][0]:
        raise InputError(f"Line {line_numbers[-1]} is a summary row, not a sample. Remove it.")
    for index, heading in enumerate(headings):
        # A "pen" column with one constant number is a pen ID, not a pen-down flag.
        cells = {row[index].strip() for row in rows} if heading.text.lower() == "pen" else set()
        if len(cells) == 1 and min(cells)[:1].isdigit():
            headings[index] = replace(heading, role="")
    return Table(header.delimiter, headings, _select_columns(headings), rows, line_numbers)


def _select_columns(headings: Sequence[Heading]) -> dict[str, int]:
    indices: dict[str, int] = {}
    # Any other pen-down flag takes precedence over a bare "pen".
    for index, heading in sorted(enumerate(headings), key=lambda e: e[1].text.lower() == "pen"):
        first_index = indices.setdefault(heading.role, index)
        if first_index != index and heading.role in (*COLUMNS, "stroke"):
            raise InputError(
                f"Both {quote_text(headings[first_index].text)} and {quote_text(heading.text)} "
                f"could be the {'time' if heading.role == 't' else heading.role} column. "
                "Rename one, or skip it with `columns`."
            )
    unused_roles = [role for role in ("down", "up", "button") if role in indices][1:]
    return {role: index for role, index in indices.items() if role not in ("", *unused_roles)}


def _is_unit_row(row: list[str], headings: Sequence[Heading]) -> bool:
    cells = {heading.role: cell for heading, cell in zip(headings, row, strict=False)}
    has_digits = re.search("[0-9]", cells.get("x", "") + cells.get("y", ""))
    return not has_digits and classify_heading(f"time {cells.get('t')}").unit is not None


def _add_unit(heading: Heading, unit: str) -> Heading:
    combined = classify_heading(f"{heading.text} ({unit.strip()})")
    return combined if combined.role and unit.strip() else heading


def _generate_rows(
    lines: Sequence[str], header: HeaderCandidate
) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and cells of each row after `header`, except blanks and comments."""
    body = (normalize_whitespace(line, header.delimiter) for line in lines[header.line_number :])
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line_number = header.line_number + 1
    try:
        for row in reader:
            text = "".join(row).strip()
            # A row that starts with a spreadsheet error, such as #DIV/0!, is not a comment.
            if text and not (text[0] == "#" and (text[1:2].isspace() or text == row[0].strip())):
                yield line_number, row
            line_number = header.line_number + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Line {line_number}: the row is not valid CSV: {error}.") from None
