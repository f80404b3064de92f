"""Reader for the .svc files of handwriting research, in which status 0 is a sample in the air."""

from generator.core.warnings import InputWarning
from generator.formats.checks.pen_lifts import validate_pen_flag
from generator.formats.checks.row_order import validate_time_order
from generator.formats.corpora.counted_rows import (
    COLUMN_NAMES,
    COUNT_PATTERN,
    convert_from_tenths,
    extract_columns,
    get_first_lines,
    split_rows,
)
from generator.formats.parsing.booleans import parse_flags
from generator.formats.parsing.columns import detect_decimal_separator, parse_required_numbers
from generator.formats.pen_channels import (
    ChannelValues,
    RawChannel,
    convert_pen_channels,
    detect_angle_unit,
)
from generator.formats.source import ReaderResult, Source
from generator.formats.strokes import build_trace, find_stroke_spans, flip_y_axis


def is_svc(source: Source) -> bool:
    """Return whether `source` is named .svc and has seven columns, unless `columns` names them."""
    _, row = get_first_lines(source.lines)
    columns = source.options.columns or ()
    return source.suffix == ".svc" and len(row) == len(COLUMN_NAMES) != len(columns)


def read_svc(source: Source) -> ReaderResult:
    """Return the one trace in `source`, or raise `InputError`."""
    rows = split_rows(source.lines)
    # The count is not checked, since real files get it wrong.
    if COUNT_PATTERN.fullmatch(" ".join(rows[min(rows)])):
        del rows[min(rows)]
    columns = {column.name: column for column in extract_columns(rows, len(COLUMN_NAMES))}
    status = columns.pop("status")
    pen_down = parse_flags(status, {})
    separator = detect_decimal_separator(list(columns.values()), source.options.decimal)
    values = {name: parse_required_numbers(column, separator) for name, column in columns.items()}
    validate_pen_flag(status.name, pen_down, [value > 0 for value in values["pressure"]])
    raw_channels = {
        name: RawChannel(name, values[name], status.format_location)
        for name in ("pressure", "altitude", "azimuth")
    }
    # Raw files have tenths of a degree, and transformed files have degrees.
    angles = {name: values[name] for name in ("altitude", "azimuth")}
    if not detect_angle_unit(angles):
        raw_channels |= {name: convert_from_tenths(raw_channels[name]) for name in angles}
    pen_channels, warnings = convert_pen_channels(raw_channels, source.options)
    if pen_up_count := pen_down.count(False):
        counts = {"count": pen_up_count, "row_count": len(pen_down), "column": "the pen status"}
        warnings.append(InputWarning("pen-up-rows-dropped", counts))
    channels: dict[str, ChannelValues] = {
        "x": values["x"],
        "y": flip_y_axis(values["y"]),
        "t": values["time"],
    }
    spans = find_stroke_spans(pen_down)
    validate_time_order(status.line_numbers, values["time"], spans)
    trace = build_trace(channels | pen_channels, spans, source.options)
    return ReaderResult([trace | {"input": "pen"}], warnings, has_pen_lifts=len(spans) > 1)
