"""InkML writer."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from html import escape
from typing import Any

from generator.core.trace import Trace
from generator.formats.inkml.reader import CHANNEL_NAMES
from generator.formats.strokes import METADATA_KEYS

_CHANNEL_ATTRIBUTES = {
    "t": ' units="ms"',
    "pressure": ' min="0" max="1"',
    "altitude": ' units="rad"',
    "azimuth": ' units="rad"',
}


def serialize_inkml(traces: Sequence[Trace]) -> str:
    """Return an InkML document with one annotated `traceGroup` for each of `traces`."""
    return "".join(line + "\n" for line in _generate_lines(traces))


def _generate_lines(traces: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    strokes = [stroke for trace in traces for stroke in trace["strokes"]]
    used = [key for key in CHANNEL_NAMES if any(key in stroke for stroke in strokes)]
    regular = [key for key in used if all(key in stroke for stroke in strokes)]
    intermittent = [key for key in used if key not in regular]
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<ink xmlns="http://www.w3.org/2003/InkML">'
    yield "<traceFormat>"
    yield from map(_format_channel, regular)
    if intermittent:
        yield "<intermittentChannels>"
        yield from map(_format_channel, intermittent)
        yield "</intermittentChannels>"
    yield "</traceFormat>"
    for trace in traces:
        yield "<traceGroup>"
        yield from (_format_annotation(key, trace[key]) for key in METADATA_KEYS if key in trace)
        for stroke in trace["strokes"]:
            columns = [
                map(_format_number, stroke[key]) if key in stroke else "?" * len(stroke["x"])
                for key in regular + intermittent
            ]
            yield f"<trace>{','.join(map(' '.join, zip(*columns, strict=True)))}</trace>"
        yield "</traceGroup>"
    yield "</ink>"


def _format_channel(key: str) -> str:
    attributes = _CHANNEL_ATTRIBUTES.get(key, "")
    return f'<channel name="{CHANNEL_NAMES[key]}" type="decimal"{attributes}/>'


def _format_annotation(key: str, value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else escape(str(value))
    # A parser would normalize a literal carriage return to a line feed.
    text = text.replace("\r", "&#13;")
    return f'<annotation type="{"truth" if key == "item" else key}">{text}</annotation>'


def _format_number(value: float) -> str:
    """Return the shortest round-trip text for `value`. A decimal channel allows no exponent."""
    return f"{Decimal(repr(value)):f}".removesuffix(".0")
