"""Columns of text cells, parsed as numbers with either decimal separator and digit grouping."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from generator.core.errors import InputError
from generator.core.text import quote_text
from generator.core.trace import MAX_MAGNITUDE
from generator.formats.options import DecimalSeparator

_DECIMAL_SEPARATORS: dict[DecimalSeparator, str] = {"point": ".", "comma": ","}
#: The thousands separator that goes with each decimal separator.
_GROUP_SEPARATORS = {".": ",", ",": "."}
#: Thousands separators that are valid with either decimal separator.
_NEUTRAL_GROUP_SEPARATORS = " '\u2019\u00a0\u2009\u202f"
_MISSING_VALUES = {"", "na", "n/a", "#n/a", "nan", "null", "none"}

# For speed, these patterns search a whole column as one string, with one cell per line.
_AMBIGUOUS_TEMPLATE = r"[-+\u2212]?[1-9][0-9]{{0,2}}[{}][0-9]{{3}}$"
_AMBIGUOUS_PATTERN = re.compile("^" + _AMBIGUOUS_TEMPLATE.format(".,"), re.MULTILINE)
#: For each decimal separator, the numbers that are valid only with that separator.
_UNAMBIGUOUS_PATTERNS = {
    decimal: re.compile(
        rf"^(?!{_AMBIGUOUS_TEMPLATE.format(decimal)})"
        rf"[-+\u2212]?[0-9{group}{_NEUTRAL_GROUP_SEPARATORS}]*+[{decimal}][0-9]++"
        rf"(?:[eE][-+]?[0-9]+)?$|^[-+\u2212]?[0-9]{{1,3}}(?:[{group}][0-9]{{3}}){{2,}}+$",
        re.MULTILINE,
    )
    for decimal, group in _GROUP_SEPARATORS.items()
}
_NON_NUMBER_PATTERNS = {
    decimal: re.compile(
        rf"^(?![-+\u2212]?(?=[{decimal}]?[0-9])"
        rf"(?:[1-9][0-9]{{0,2}}(?:[{group}{_NEUTRAL_GROUP_SEPARATORS}][0-9]{{3}})++|[0-9]*+)"
        rf"(?:[{decimal}][0-9]*+)?(?:[eE][-+]?[0-9]{{1,3}})?$).+",
        re.MULTILINE,
    )
    for decimal, group in _GROUP_SEPARATORS.items()
}


@dataclass(frozen=True)
class Column:
    """A named column of cells, with the line number of each cell."""

    name: str
    cells: Sequence[str]
    line_numbers: Sequence[int]

    @cached_property
    def distinct_cells(self) -> list[str]:
        """The distinct cells other than missing values, in order of first occurrence."""
        return [cell for cell in dict.fromkeys(self.cells) if cell.lower() not in _MISSING_VALUES]

    @cached_property
    def distinct_text(self) -> str:
        """`distinct_cells`, one per line."""
        return "\n".join(self.distinct_cells)

    def format_location(self, row_index: int) -> str:
        return f"Line {self.line_numbers[row_index]}"

    def create_cell_error(self, cell: str, reason: str) -> InputError:
        """Return an error for the first occurrence of `cell`. `reason` completes the sentence."""
        location = self.format_location(self.cells.index(cell))
        return InputError(
            f"{location}: {quote_text(cell)} in column {quote_text(self.name)} {reason}"
        )

    def create_missing_value_error(self, row_index: int) -> InputError:
        location = self.format_location(row_index)
        return InputError(f"{location}: the value of {quote_text(self.name)} is missing.")


def detect_decimal_separator(
    columns: Sequence[Column], fallback: DecimalSeparator | None, delimiter: str = ","
) -> str:
    """Return "." or ",": the decimal separator of the first unambiguous number, else `fallback`.

    Raises:
        InputError: `fallback` is None, and the value of a number such as 1,234 depends on it.
    """
    for column in columns:
        text = column.distinct_text
        for separator, pattern in _UNAMBIGUOUS_PATTERNS.items():
            if ("." in text or "," in text) and pattern.search(text):
                return separator
    if fallback:
        return _DECIMAL_SEPARATORS[fallback]
    for column in columns:
        match = _AMBIGUOUS_PATTERN.search(column.distinct_text)
        if (
            match
            and match[0] in column.cells
            and _is_grouping_possible(match[0], column, delimiter)
        ):
            raise column.create_cell_error(
                match[0],
                "could have a decimal or a thousands separator. "
                "Use `decimal=point` or `decimal=comma`.",
            )
    return "."


def _is_grouping_possible(cell: str, column: Column, delimiter: str) -> bool:
    # A point groups thousands only in decimal-comma locales, whose files are not comma-delimited.
    # A semicolon delimiter indicates such a locale; so do values such as 990 next to 1.000.
    if "," in cell or delimiter == ";":
        return True
    return delimiter != "," and any(map(str.isdecimal, column.distinct_cells))


def parse_numbers(column: Column, decimal_separator: str, exponent: int = 0) -> list[float | None]:
    """Return each cell's value times 10 ** `exponent`, or None for a missing value.

    Raises:
        InputError: A cell is not a number, or its magnitude exceeds `MAX_MAGNITUDE`.
    """
    _validate_number_syntax(column, decimal_separator)
    text = column.distinct_text.lower()
    for separator in _GROUP_SEPARATORS[decimal_separator] + _NEUTRAL_GROUP_SEPARATORS:
        text = text.replace(separator, "")
    literals = text.replace(decimal_separator, ".").replace("\u2212", "-").split()
    if exponent:
        values = [_parse_scaled_float(literal, exponent) for literal in literals]
    else:
        values = list(map(float, literals))
    largest_value = max(values, key=abs, default=0)
    if abs(largest_value) > MAX_MAGNITUDE:
        cell = column.distinct_cells[values.index(largest_value)]
        raise column.create_cell_error(cell, "has a magnitude over 1e15.")
    values_by_cell = dict(zip(column.distinct_cells, values, strict=True))
    return list(map(values_by_cell.get, column.cells))


def parse_required_numbers(
    column: Column, decimal_separator: str, exponent: int = 0
) -> list[float]:
    """Like `parse_numbers`, but also raise `InputError` for a missing value."""
    values = parse_numbers(column, decimal_separator, exponent)
    if None in values:
        raise column.create_missing_value_error(values.index(None))
    return [value for value in values if value is not None]


def validate_identifiers(column: Column) -> Column:
    """Return `column`, whose cells identify groups of rows by number or by name.

    Raises:
        InputError: A single row has text, such as NaN, among numbers. It would start a group.
    """
    identifiers = set(column.cells) - {""}
    names = list(filter(_NON_NUMBER_PATTERNS["."].match, identifiers))
    if len(names) == 1 < len(identifiers) and column.cells.count(names[0]) == 1:
        raise column.create_cell_error(names[0], "is not a number, unlike the rest of the column.")
    return column


def _validate_number_syntax(column: Column, decimal_separator: str) -> None:
    if column.distinct_text.count("\n") >= len(column.distinct_cells) > 0:
        multiline_cell = next(cell for cell in column.distinct_cells if "\n" in cell)
        raise column.create_cell_error(multiline_cell, "is not a number.")
    if match := _NON_NUMBER_PATTERNS[decimal_separator].search(column.distinct_text):
        if _NON_NUMBER_PATTERNS[_GROUP_SEPARATORS[decimal_separator]].match(match[0]):
            raise column.create_cell_error(match[0], "is not a number.")
        raise column.create_cell_error(
            match[0], f'is not a number in a file whose decimal separator is "{decimal_separator}".'
        )


def _parse_scaled_float(literal: str, exponent: int) -> float:
    """Scale by changing the literal's exponent, since 1.001 * 1000 is 1000.9999999999999."""
    mantissa, _, literal_exponent = literal.partition("e")
    return float(f"{mantissa}e{int(literal_exponent or 0) + exponent}")
