"""The search for a header line and its delimiter, shared by trace tables and manifests."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

DELIMITERS = ",;\t|"
_EMPTY_ROW_CHARACTERS = ",;\t\r\n "
#: The header must be among this many non-empty lines.
_MAX_SEARCHED_LINES = 100
_MAX_HEADER_LENGTH = 4096
_MAX_SEARCHED_CHARACTERS = 4 * _MAX_HEADER_LENGTH


class HeaderCandidate(NamedTuple):
    line_number: int
    delimiter: str
    cells: list[str]


def generate_header_candidates(
    lines: Sequence[str], delimiters: str = DELIMITERS
) -> Iterator[HeaderCandidate]:
    """Yield each of the first non-empty `lines`, split by each of `delimiters` that it contains.

    The caller takes the first candidate that names its required columns.
    """
    numbered_lines = (entry for entry in enumerate(lines, 1) if not is_empty_row(entry[1]))
    remaining_characters = _MAX_SEARCHED_CHARACTERS
    for line_number, line in islice(numbered_lines, _MAX_SEARCHED_LINES):
        if len(line) > min(remaining_characters, _MAX_HEADER_LENGTH):
            continue
        remaining_characters -= len(line)
        for delimiter in delimiters:
            if delimiter in (text := normalize_whitespace(line, delimiter)):
                reader = csv.reader([text.rstrip()], delimiter=delimiter, skipinitialspace=True)
                yield HeaderCandidate(line_number, delimiter, next(reader))


def normalize_whitespace(line: str, delimiter: str) -> str:
    """Return `line` with spaces for tabs if `delimiter` is a space, which means any whitespace."""
    return line.replace("\t", " ") if delimiter == " " else line


def is_empty_row(line: str) -> bool:
    return not line.strip(_EMPTY_ROW_CHARACTERS)
