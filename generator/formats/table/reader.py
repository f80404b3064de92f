"""Reader for delimited text with one row per sample."""

from bisect import bisect_left
from dataclasses import replace
from itertools import compress, pairwise
from operator import ne
from typing import cast

from generator.core.text import quote_list
from generator.core.warnings import InputWarning
from generator.formats.checks.pen_lifts import infer_pen_down
from generator.formats.checks.row_order import validate_stroke_ids, validate_time_order
from generator.formats.options import create_uniform_timestamps
from generator.formats.parsing.booleans import parse_flags
from generator.formats.pen_channels import ChannelValues
from generator.formats.source import ReaderResult, Source
from generator.formats.strokes import build_trace, find_stroke_spans, validate_span_limits
from generator.formats.table.channels import find_decimal_separator, parse_channels
from generator.formats.table.delimiter import is_empty_row
from generator.formats.table.grouping import find_trace_spans, parse_metadata, parse_stroke_ids
from generator.formats.table.layout import find_header
from generator.formats.table.parser import Table, parse_table
from generator.formats.table.pen_state import parse_pen_states, reject_eraser_rows


def read_table(source: Source) -> ReaderResult:
    """Return the traces in the table `source`. Raise `InputError` if it is invalid."""
    options = source.options
    header, warnings = find_header(source.lines, options)
    table = parse_table(source.lines, header)
    separator = find_decimal_separator(table, options)
    states, state_warnings = parse_pen_states(table, separator, options)
    pen_down, starts = states or ([True] * len(table.rows), [False] * len(table.rows))
    if has_end_flags := "stroke_end" in table.indices:
        starts = [False, *parse_flags(table.get_column("stroke_end"), {})[:-1]]
    # Pen-up rows are removed first, since their other cells are often empty.
    sample_indices = list(compress(range(len(pen_down)), pen_down))
    starts = [starts[index] or not pen_down[index - 1] for index in sample_indices]
    rows, line_numbers = compress(table.rows, pen_down), compress(table.line_numbers, pen_down)
    table = replace(table, rows=list(rows), line_numbers=list(line_numbers))

    reject_eraser_rows(table)
    channels, channel_warnings = parse_channels(table, separator, options)
    if "t" not in channels:
        channels["t"] = create_uniform_timestamps(sample_indices, options.sample_rate, "table")
    warnings += state_warnings + channel_warnings + _find_unused_columns(table)
    if ids := parse_stroke_ids(table):
        starts[1:] = map(max, starts[1:], map(ne, ids.cells, ids.cells[1:]))
    has_stroke_column = bool(ids) or has_end_flags
    pen_down = [True] * len(starts)
    if not (has_stroke_column or states) and "pressure" in channels:
        pen_down = infer_pen_down(channels["pressure"])
        if not all(pen_down):
            warnings.append(InputWarning("pen-lifts-from-pressure"))
    if not has_stroke_column and not states and _has_empty_rows_in_strokes(source, table, pen_down):
        warnings.append(InputWarning("empty-rows-ignored"))
    trace_spans = find_trace_spans(table)
    for span in trace_spans:
        starts[span.start] = True
    _validate_missing_values(table, channels, starts)

    stroke_spans, times = find_stroke_spans(pen_down, starts), cast(list[float], channels["t"])
    first_rows = [span.start for span in stroke_spans]
    traces = []
    for number, span in enumerate(trace_spans, 1):
        spans = stroke_spans[
            bisect_left(first_rows, span.start) : bisect_left(first_rows, span.stop)
        ]
        # Order is checked first, since reordered rows can also exceed the stroke limit.
        if ids:
            validate_stroke_ids(ids, times, spans)
        validate_time_order(table.line_numbers, times, spans)
        validate_span_limits(spans, number)
        traces.append(build_trace(channels, spans, options) | parse_metadata(table, span.start))
    return ReaderResult(
        traces,
        warnings,
        time_unit=table.get_heading("t").unit if "t" in table.indices else None,
        has_y_axis=table.get_heading("y").y_axis is not None,
        has_pen_lifts=has_stroke_column or len(stroke_spans) > len(trace_spans),
    )


def _validate_missing_values(
    table: Table, channels: dict[str, ChannelValues], starts: list[bool]
) -> None:
    """Raise `InputError` if a channel is missing from some, but not all, rows of a stroke."""
    for role, values in channels.items():
        missing = [value is None for value in values]
        for index in compress(range(1, len(missing)), map(ne, missing, missing[1:])):
            if not starts[index]:
                raise table.get_column(role).create_missing_value_error(index - missing[index - 1])


def _find_unused_columns(table: Table) -> list[InputWarning]:
    names: dict[str, list[str]] = {}
    for index, heading in enumerate(table.headings):
        if heading.text.strip("-") and table.indices.get(heading.role) != index:
            code = "redundant-columns" if heading.role else "unknown-columns"
            names.setdefault(code, []).append(heading.text)
    return [InputWarning(code, {"columns": quote_list(texts)}) for code, texts in names.items()]


def _has_empty_rows_in_strokes(source: Source, table: Table, pen_down: list[bool]) -> bool:
    """Return whether empty rows may have meant pen lifts. One after every row is only spacing."""
    line_numbers = compress(table.line_numbers[1:], map(all, pairwise(pen_down)))
    return len({is_empty_row(source.lines[number - 2]) for number in line_numbers}) > 1
