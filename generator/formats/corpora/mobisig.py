"""Reader for the MOBISIG corpus: CSV of finger-drawn signatures, with no stroke column."""

import math
import re
from itertools import pairwise

from generator.formats.checks.row_order import validate_time_order
from generator.formats.parsing.columns import detect_decimal_separator, parse_required_numbers
from generator.formats.pen_channels import ChannelValues, RawChannel, convert_pen_channels
from generator.formats.source import RawTrace, ReaderResult, Source
from generator.formats.strokes import build_trace, find_stroke_spans
from generator.formats.table.delimiter import HeaderCandidate, generate_header_candidates
from generator.formats.table.layout import find_first_row
from generator.formats.table.parser import parse_table

_FILE_NAME_PATTERN = re.compile(
    r"SIGN_(GEN|FOR)_USER([0-9]{1,9})_USER[0-9]{1,9}_([0-9]{1,9})\.csv", re.IGNORECASE
)
_HEADINGS = (
    *("x", "y", "timestamp", "pressure", "fingerarea", "velocityx", "velocityy"),
    *("accelx", "accely", "accelz", "gyrox", "gyroy", "gyroz"),
)
_USED_HEADINGS = ("x", "y", "timestamp", "pressure", "velocityx", "velocityy")
#: Android's pressure has no fixed maximum. The corpus reaches 1.74.
_PRESSURE_RANGE = (0, 2)
#: A stroke opens with zero velocity, after a gap longer than this.
_MIN_LIFT_MS = 30
#: A writer's genuine signatures are numbered consecutively across sessions of this size.
SESSION_SIZE = 15


def is_mobisig(source: Source) -> bool:
    return _find_header(source) is not None


def read_mobisig(source: Source) -> ReaderResult:
    """Return the one trace in `source`, labelled from its file name, or raise `InputError`."""
    header, options = _find_header(source), source.options
    assert header
    table = parse_table(source.lines, header)
    columns = [table.get_column_at(header.cells.index(name)) for name in _USED_HEADINGS]
    separator = detect_decimal_separator(columns, options.decimal, header.delimiter)
    x, y, t, force, vx, vy = (parse_required_numbers(column, separator) for column in columns)
    pressure = RawChannel(
        "pressure", force, columns[0].format_location, value_range=_PRESSURE_RANGE
    )
    pen_channels, _ = convert_pen_channels({"pressure": pressure}, options)
    gaps = [0, *(end - start for start, end in pairwise(t))]
    starts = [gap > _MIN_LIFT_MS and not (u or v) for gap, u, v in zip(gaps, vx, vy, strict=True)]
    channels: dict[str, ChannelValues] = {"x": x, "y": y, "t": t, **pen_channels}
    spans = find_stroke_spans([True] * len(x), starts)
    validate_time_order(table.line_numbers, t, spans)
    trace = build_trace(channels, spans, options)
    return ReaderResult([trace | {"input": "touch"} | _parse_metadata(source.path.name)])


def _find_header(source: Source) -> HeaderCandidate | None:
    """Return MOBISIG's header or, in a file that has only its name, the implied one."""
    for candidate in generate_header_candidates(source.lines):
        cells = [cell.strip().lower() for cell in candidate.cells]
        if set(cells) >= {*_USED_HEADINGS, "fingerarea"}:
            return candidate._replace(cells=cells)
        if "x" in cells:
            return None
    has_name = _FILE_NAME_PATTERN.fullmatch(source.path.name)
    return find_first_row(source.lines, _HEADINGS) if has_name else None


def _parse_metadata(name: str) -> RawTrace:
    if not (match := _FILE_NAME_PATTERN.fullmatch(name)):
        return {}
    kind, owner, repetition = match.groups()
    metadata = {"writer": owner, "item": "signature", "repetition": int(repetition)}
    if kind.upper() == "FOR":
        return metadata | {"forged": True}
    return metadata | {"forged": False, "session": math.ceil(int(repetition) / SESSION_SIZE)}
