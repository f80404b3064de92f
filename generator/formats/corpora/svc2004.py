"""Reader for SVC2004 text: a count, then x, y, time, button and, in Task 2, angles and pressure."""

import re
from dataclasses import replace
from itertools import pairwise

from generator.core.errors import InputError
from generator.core.text import quote_text
from generator.formats.checks.pen_lifts import compute_positive_median
from generator.formats.corpora.counted_rows import (
    COUNT_PATTERN,
    convert_from_tenths,
    extract_columns,
    get_first_lines,
    split_rows,
)
from generator.formats.parsing.columns import Column
from generator.formats.pen_channels import ChannelValues, RawChannel, convert_pen_channels
from generator.formats.source import RawTrace, ReaderResult, Source
from generator.formats.strokes import build_trace, find_stroke_spans, flip_y_axis

_FILE_NAME_PATTERN = re.compile(r"U([0-9]{1,9})S([0-9]{1,9})\.TXT", re.IGNORECASE)
_INTEGER_PATTERN = re.compile(r"-?[0-9]{1,15}+")
_NON_INTEGER_PATTERN = re.compile(rf"^(?!{_INTEGER_PATTERN.pattern}$).+", re.MULTILINE)
#: Captures a row's time and button.
_ROW_PATTERN = re.compile(rf"\s*+(?:\S++\s++){{2}}({_INTEGER_PATTERN.pattern})\s++(\S++)")
_BUTTON_VALUES = set("012345")
_TASK_1_COLUMN_COUNT, _TASK_2_COLUMN_COUNT = 4, 7
_MAX_GENUINE_REPETITION = 20
_PRESSURE_RANGE = (0, 1023)


def is_svc2004(source: Source) -> bool:
    """Return whether `source` has SVC2004's layout and button, or else only its file name."""
    has_name = bool(_FILE_NAME_PATTERN.fullmatch(source.path.name))
    count, row = get_first_lines(source.lines)
    has_layout = len(row) in (_TASK_1_COLUMN_COUNT, _TASK_2_COLUMN_COUNT) and all(
        map(_INTEGER_PATTERN.fullmatch, (count, *row))
    )
    if not has_layout:
        return has_name and not source.options.columns
    button, last_value = int(row[3]), int(row[-1])
    if len(row) == _TASK_1_COLUMN_COUNT:
        # A stroke opens with an even button, whereas a pen-down flag or stroke number opens with 1.
        is_possible = has_name or button % 2 == 0
    else:
        # Button 0 has pressure, unlike status 0 in a .svc file.
        is_possible = source.suffix != ".svc" or button == 0 < last_value
    return is_possible and _has_button_column(source.lines)


def _has_button_column(lines: list[str]) -> bool:
    """Return whether the fourth column is 0 to 5, with 0 only after a pen lift's gap in time."""
    rows = [(int(match[1]), match[2]) for match in map(_ROW_PATTERN.match, lines) if match]
    values = [button for _, button in rows]
    # Stroke numbers count up from 1. Read as buttons, strokes 2 and 4 would be dropped as hover.
    is_stroke_number = values[:1] == ["1"] and "2" in values and values == sorted(values)
    if is_stroke_number or not _BUTTON_VALUES.issuperset(values):
        return False
    steps = [(end - start, first + second) for (start, first), (end, second) in pairwise(rows)]
    max_interval = 1.5 * compute_positive_median([interval for interval, _ in steps])
    return sum(buttons == "00" and interval <= max_interval for interval, buttons in steps) <= 1


def read_svc2004(source: Source) -> ReaderResult:
    """Return the one trace in `source`, labelled from its file name, or raise `InputError`."""
    rows = _extract_rows(source.lines)
    is_task_1 = len(next(iter(rows.values()), ())) == _TASK_1_COLUMN_COUNT
    columns = extract_columns(rows, _TASK_1_COLUMN_COUNT if is_task_1 else _TASK_2_COLUMN_COUNT)
    x, y, t, buttons = map(_parse_integers, columns[:_TASK_1_COLUMN_COUNT])
    raw_channels = {}
    for column in columns[_TASK_1_COLUMN_COUNT:]:
        channel = RawChannel(column.name, _parse_integers(column), column.format_location)
        raw_channels[column.name] = (
            replace(channel, value_range=_PRESSURE_RANGE)
            if column.name == "pressure"
            else convert_from_tenths(channel)
        )
    pen_channels, _ = convert_pen_channels(raw_channels, source.options)
    channels: dict[str, ChannelValues] = {"x": x, "y": flip_y_axis(y), "t": t, **pen_channels}
    # Button 0 starts a stroke, odd values continue one, and 2 and 4 are hover.
    spans = find_stroke_spans(
        (button == 0 or button % 2 for button in buttons), (button == 0 for button in buttons)
    )
    trace = build_trace(channels, spans, source.options)
    return ReaderResult([trace | {"input": "pen"} | _parse_metadata(source.path.name)])


def _extract_rows(lines: list[str]) -> dict[int, list[str]]:
    """Return the data rows by line number, after checking them against the count line."""
    rows = split_rows(lines)
    count_line_number = min(rows, default=1)
    count_text = " ".join(rows.pop(count_line_number, []))
    if not COUNT_PATTERN.fullmatch(count_text):
        raise InputError(
            f"Line {count_line_number}: expected the point count of an SVC2004 file, "
            f"got {quote_text(count_text)}. If it is another table, set `columns`."
        )
    if (count := int(count_text)) != len(rows):
        raise InputError(
            f"Line {count_line_number} declares {count:,} points, but {len(rows):,} follow."
        )
    return rows


def _parse_integers(column: Column) -> list[int]:
    if match := _NON_INTEGER_PATTERN.search("\n".join(column.cells)):
        raise column.create_cell_error(match[0], "is not an integer of at most 15 digits.")
    return list(map(int, column.cells))


def _parse_metadata(name: str) -> RawTrace:
    if not (match := _FILE_NAME_PATTERN.fullmatch(name)):
        return {}
    repetition = int(match[2])
    forged = repetition > _MAX_GENUINE_REPETITION
    return {"writer": match[1], "item": "signature", "repetition": repetition, "forged": forged}
