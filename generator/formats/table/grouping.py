"""Grouping of a table's rows into traces and strokes, and each trace's metadata."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, pairwise
from operator import ne

from generator.core.errors import InputError
from generator.formats.parsing.booleans import BOOLEAN_WORDS, parse_boolean
from generator.formats.parsing.columns import Column, validate_identifiers
from generator.formats.parsing.metadata import parse_metadata_value
from generator.formats.source import RawTrace
from generator.formats.strokes import METADATA_KEYS
from generator.formats.table.parser import Table
from generator.output.csv_escaping import unescape_formula

#: These may return to an earlier value, as in genuine, forged, genuine.
_CONDITION_ROLES = ("forged", "device", "input")
#: A condition that changes back within fewer rows shows interleaved traces.
_MIN_CONDITION_ROW_COUNT = 8
#: A trace starts where one of these changes, or the trace number, or else the label.
_TRACE_ROLES = ("writer", "item", "repetition", "session", *_CONDITION_ROLES)


def parse_stroke_ids(table: Table) -> Column | None:
    """Return the stroke column, with the ID of its stroke in every row."""
    if "stroke" not in table.indices:
        return None
    column = validate_identifiers(table.get_column("stroke"))
    cells = column.cells
    ids = list(filter(None, cells))
    if starts := _parse_start_flags(cells):
        cells = [f"row {index}" if is_start else "" for index, is_start in enumerate(starts)]
    elif "" in cells and not (cells[0] and len(ids) == len(set(ids)) <= len(cells) / 2):
        raise column.create_missing_value_error(cells.index(""))
    return Column(column.name, _fill_forward(cells), column.line_numbers)


def _parse_start_flags(cells: Sequence[str]) -> list[bool | None] | None:
    """Return `cells` as flags if they mark stroke starts: true first, and mostly isolated."""
    values = {cell: parse_boolean(cell or "0", BOOLEAN_WORDS) for cell in set(cells)}
    if not values[cells[0]] or None in values.values():
        return None
    flags = [values[cell] for cell in cells]
    return flags if 2 * list(pairwise(flags)).count((True, False)) > flags.count(True) else None


def find_trace_spans(table: Table) -> list[range]:
    """Return the row indices of each trace. Raise `InputError` if they are not contiguous."""
    roles = ("trace" if "trace" in table.indices else "label", *_TRACE_ROLES)
    indices = [index for index, heading in enumerate(table.headings) if heading.role in roles]
    keys = list(zip(*(_parse_trace_keys(table, index) for index in indices), strict=True))
    is_identity = [table.headings[index].role not in _CONDITION_ROLES for index in indices]
    starts, seen_keys = [0], set(keys[:1])
    for index in compress(range(1, len(keys)), map(ne, keys, keys[1:])):
        if keys[index] in seen_keys and (
            index - starts[-1] < _MIN_CONDITION_ROW_COUNT
            or any(compress(map(ne, keys[index - 1], keys[index]), is_identity))
        ):
            raise InputError(
                f"Line {table.line_numbers[index]} returns to an earlier trace. "
                "Keep each trace's rows together."
            )
        starts.append(index)
        seen_keys.add(keys[index])
    return [range(start, end) for start, end in pairwise([*starts, len(table.rows)])]


def _parse_trace_keys(table: Table, index: int) -> list[object]:
    """Return a value per row. An empty cell usually continues the row above."""
    role, column = table.headings[index].role, table.get_column_at(index)
    column = validate_identifiers(column) if role == "trace" else column
    column = replace(column, cells=[unicodedata.normalize("NFC", cell) for cell in column.cells])
    values = {
        cell: parse_metadata_value(role, cell, column) for cell in dict.fromkeys(column.cells)
    }
    # If a forgery is marked in each of its rows, an empty cell is genuine.
    if role == "forged" and "trace" not in table.indices and any(map(all, pairwise(column.cells))):
        return [bool(values[cell]) for cell in column.cells]
    keys = {cell: cell if value is None else value for cell, value in values.items()}
    return [keys[cell] for cell in _correct_isolated_spellings(_fill_forward(column.cells))]


def _correct_isolated_spellings(cells: list[str]) -> list[str]:
    """Respell a single row that differs from a neighbour only in letter case or spacing.

    A longer run stays distinct, since "a" and "A" can be two items.
    """
    folded = {cell: "".join(cell.casefold().split()) for cell in set(cells)}
    if len(set(folded.values())) < len(folded):
        for index, cell in enumerate(cells):
            neighbours = cells[max(index - 1, 0) : index] + cells[index + 1 : index + 2]
            if cell not in neighbours:
                cells[index] = next((n for n in neighbours if folded[n] == folded[cell]), cell)
    return cells


def _fill_forward(cells: Sequence[str]) -> list[str]:
    last_cell = ""
    return [last_cell := cell or last_cell for cell in cells]


def parse_metadata(table: Table, row_index: int) -> RawTrace:
    """Return the metadata in the row at `row_index`. Empty cells are omitted."""
    metadata = {}
    for key in filter(table.indices.__contains__, METADATA_KEYS):
        text = unescape_formula(table.rows[row_index][table.indices[key]])
        column = Column(table.get_heading(key).text, [text], [table.line_numbers[row_index]])
        metadata[key] = parse_metadata_value(key, text, column)
    return {key: value for key, value in metadata.items() if value is not None}
