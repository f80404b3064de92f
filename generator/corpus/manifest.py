"""`manifest.csv`: labels for files, which take precedence over the files' own."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from generator.core.errors import InputError
from generator.core.text import quote_list, quote_text
from generator.core.warnings import InputWarning
from generator.formats.parsing.booleans import FORGED_WORDS, parse_boolean
from generator.formats.parsing.text import decode_lines
from generator.formats.table.delimiter import HeaderCandidate, generate_header_candidates
from generator.formats.table.header import classify_heading
from generator.output.csv_escaping import unescape_formula

MANIFEST_NAME = "manifest.csv"
_REQUIRED_COLUMNS = ("file", "writer", "item")
MANIFEST_COLUMNS = (*_REQUIRED_COLUMNS, "repetition", "device", "tool", "forged")
#: Headings accepted in addition to those of trace tables, matched after `_normalize_heading`.
_HEADING_PATTERNS = {
    "file": "file(name|path)?|path",
    "item": "item(id|name)",
    "repetition": "rep(etition)?(number|no|nr)",
}

#: A manifest row's cells by column name. An empty cell states nothing.
#: "forged" is otherwise "true" or "false".
Row = dict[str, str]


def read_manifest(
    data: bytes, directory: PurePosixPath
) -> tuple[dict[str, Row], list[InputWarning]]:
    """Parse a manifest.

    Args:
        data: The manifest's content.
        directory: The directory, within the corpus, that its file names are relative to.

    Returns:
        The rows that have a file and a label, keyed by `normalize_name` of the file's path; and
        a warning if there are unknown columns.

    Raises:
        InputError: The header or a row is invalid, or two rows for one file differ.
    """
    lines = decode_lines(data)
    header_line_number, delimiter, _ = _find_header(lines)
    records = _generate_records(lines, header_line_number, delimiter)
    _, header = next(records)
    column_indices = _find_column_indices(header)
    rows: dict[str, Row] = {}
    for line_number, raw_cells in records:
        cells = list(map(unescape_formula, raw_cells))
        if any(cells[len(header) :]):
            raise InputError(
                f'Line {line_number} has too many cells. Quote cells that contain "{delimiter}".'
            )
        row = {name: cells[index] for name, index in column_indices.items() if index < len(cells)}
        is_filled = row.get("file") and any(row.get(name) for name in MANIFEST_COLUMNS[1:])
        if not is_filled or list(map(normalize_name, cells)) == list(map(normalize_name, header)):
            continue
        row["forged"] = _normalize_forged_cell(row.get("forged", ""), line_number)
        row["file"] = str(directory / row["file"].replace("\\", "/"))
        if rows.setdefault(normalize_name(row["file"]), row) != row:
            raise InputError(
                f"Line {line_number} lists {row['file']} again, with different labels."
            )
    return rows, _check_unknown_columns(header, column_indices)


def normalize_name(name: str | PurePosixPath) -> str:
    """Return `name` without the case and Unicode-form differences that Windows and macOS ignore."""
    return unicodedata.normalize("NFC", str(name)).casefold()


def match_rows_to_files(
    rows: dict[str, Row], paths: Sequence[PurePosixPath]
) -> dict[PurePosixPath, Row]:
    """Match by path, or else by base name if exactly one file and one row have that name."""

    def get_base_name(path: str | PurePosixPath) -> str:
        return normalize_name(path).rpartition("/")[2]

    file_counts, row_counts = Counter(map(get_base_name, paths)), Counter(map(get_base_name, rows))
    rows_by_base_name = {
        base_name: row
        for path, row in rows.items()
        if file_counts[base_name := get_base_name(path)] == row_counts[base_name] == 1
    }
    return {
        path: row
        for path in paths
        if (row := rows.get(normalize_name(path)) or rows_by_base_name.get(get_base_name(path)))
    }


def _find_header(lines: list[str]) -> HeaderCandidate:
    for candidate in generate_header_candidates(lines):
        if set(_REQUIRED_COLUMNS) <= set(map(_identify_column, candidate.cells)):
            return candidate
    raise InputError(f"No line names the columns {', '.join(_REQUIRED_COLUMNS)}.")


def _generate_records(
    lines: list[str], header_line_number: int, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and stripped cells of each CSV record, starting with the header."""
    offset = header_line_number - 1
    reader = csv.reader(lines[offset:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield offset + reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise InputError(f"The manifest is not valid CSV: {error}.") from None


def _find_column_indices(header: list[str]) -> dict[str, int]:
    """Return each column's index. An exact name overrides a synonym; any other tie is an error."""
    header_columns = list(map(_identify_column, header))
    column_indices = {}
    for name in MANIFEST_COLUMNS:
        indices = [index for index, column in enumerate(header_columns) if column == name]
        indices = [
            index for index in indices if _normalize_heading(header[index]) == name
        ] or indices
        if len(indices) > 1:
            headings = " and ".join(quote_text(header[index]) for index in indices[:2])
            raise InputError(f"Both {headings} could be the {name} column. Rename or remove one.")
        if indices:
            column_indices[name] = indices[0]
    return column_indices


def _check_unknown_columns(header: list[str], column_indices: dict[str, int]) -> list[InputWarning]:
    known_indices = column_indices.values()
    names = [text for index, text in enumerate(header) if text and index not in known_indices]
    if not names:
        return []
    values = {"columns": quote_list(names), "known_columns": ", ".join(MANIFEST_COLUMNS)}
    return [InputWarning("unknown-manifest-columns", values)]


def _identify_column(text: str) -> str | None:
    if (heading := classify_heading(text)).role:
        return "tool" if heading.role == "input" else heading.role
    normalized_text = _normalize_heading(text)
    for name, pattern in _HEADING_PATTERNS.items():
        if re.fullmatch(pattern, normalized_text):
            return name
    return None


def _normalize_heading(text: str) -> str:
    """Return `text` in lower case, without spaces, punctuation or bracketed text."""
    return re.sub(r"\([^()]*\)|\[[^][]*\]|[\W_]", "", text.casefold())


def _normalize_forged_cell(cell: str, line_number: int) -> str:
    if not cell:
        return ""
    is_forged = parse_boolean(cell, FORGED_WORDS)
    if is_forged is None:
        raise InputError(f"Line {line_number}: forged must be yes or no, got {quote_text(cell)}.")
    return "true" if is_forged else "false"
