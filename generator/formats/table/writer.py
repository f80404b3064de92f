"""CSV and TSV writer."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from generator.core.trace import COLUMNS, Trace
from generator.formats.strokes import METADATA_KEYS
from generator.output.csv_escaping import escape_formula

_UNIT_SUFFIXES = {"y": " (down)", "t": " (ms)", "pressure": " (0-1)"}
_UNIT_SUFFIXES |= dict.fromkeys(("altitude", "azimuth"), " (rad)")


def serialize_table(traces: Sequence[Trace], delimiter: str = ",") -> str:
    """Return `traces` as delimited text that `read_table` reads back with no options."""
    return "".join(delimiter.join(row) + "\n" for row in _generate_rows(traces))


def _generate_rows(traces: Sequence[Mapping[str, Any]]) -> Iterator[list[str]]:
    used_channels = {name for trace in traces for stroke in trace["strokes"] for name in stroke}
    channels = [name for name in COLUMNS if name in used_channels]
    keys = [key for key in METADATA_KEYS if any(key in trace for trace in traces)]
    yield ["trace", "stroke", *(name + _UNIT_SUFFIXES.get(name, "") for name in channels), *keys]
    for trace_number, trace in enumerate(traces, 1):
        metadata_cells = [_format_metadata(trace.get(key)) for key in keys]
        for stroke_number, stroke in enumerate(trace["strokes"], 1):
            for index in range(len(stroke["x"])):
                channel_cells = (
                    _format_number(stroke[name][index]) if name in stroke else ""
                    for name in channels
                )
                yield [str(trace_number), str(stroke_number), *channel_cells, *metadata_cells]
                # Only a trace's first row has metadata: repeating it could exceed the size limit.
                metadata_cells = [""] * len(keys)


def _format_number(value: float) -> str:
    """Return the shortest round-trip text for `value` that cannot be read as grouped thousands."""
    text = repr(value).removesuffix(".0")
    has_three_decimals = text[-4:-3] == "." and "e" not in text
    return f"{text}0" if has_three_decimals else text


def _format_metadata(value: str | int | None) -> str:
    if value is None:
        return ""
    if isinstance(value, int):
        return str(value).lower()
    # Always quoted, since a spreadsheet may split on delimiters other than the file's own.
    return '"' + escape_formula(value).replace('"', '""') + '"'
