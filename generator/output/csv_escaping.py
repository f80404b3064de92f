"""Escaping of CSV cells that a spreadsheet would evaluate as formulas."""

import re
from collections.abc import Iterable

_FORMULA_START = r"[=+\-@\uff1d\uff0b\uff0d\uff20]"
# Apostrophes are escaped too, so that `unescape_formula` is an exact inverse.
_UNSAFE_START = rf"(?=[\t\r\n']|[^\S\t\r\n]*{_FORMULA_START})"
# A spreadsheet that expects another delimiter ignores the quotes, and starts a cell at these.
_AFTER_DELIMITER = r"(?<=[;\t\r\n])"
_UNSAFE_REMAINDER = rf"(?=['\" ]*{_FORMULA_START})"
_ESCAPE_POSITION = re.compile(rf"\A{_UNSAFE_START}|{_AFTER_DELIMITER}{_UNSAFE_REMAINDER}")
_ESCAPE_CHARACTER = re.compile(rf"\A'{_UNSAFE_START}|{_AFTER_DELIMITER}'{_UNSAFE_REMAINDER}")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def escape_formula(text: object) -> str:
    """Return `text` as a string, with an apostrophe wherever a formula could start."""
    return _ESCAPE_POSITION.sub("'", str(text))


def unescape_formula(cell: str) -> str:
    """Return `cell` without the apostrophes that `escape_formula` added."""
    return _ESCAPE_CHARACTER.sub("", cell)


def format_csv_row(values: Iterable[object]) -> str:
    """Return `values` as formula-escaped CSV cells, with no line terminator.

    A cell is quoted if it contains the delimiter of any locale, which `csv.writer` cannot do.
    """
    return ",".join(
        '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell
        for cell in map(escape_formula, values)
    )
