"""Reader for $1 and $N gesture logs: a `Gesture` of `Point`s, which $N groups in `Stroke`s."""

import re
from itertools import pairwise

from generator.formats.parsing.columns import (
    Column,
    detect_decimal_separator,
    parse_required_numbers,
)
from generator.formats.pen_channels import ChannelValues, RawChannel, convert_pen_channels
from generator.formats.source import RawTrace, ReaderResult, Source
from generator.formats.strokes import INPUT_ALIASES, build_trace, validate_span_limits

_CHANNEL_ATTRIBUTES = {"x": "X", "y": "Y", "t": "T", "pressure": "Pressure"}
_NUMBERED_NAME_PATTERN = re.compile(r"(.*[^0-9~])~?([0-9]{1,9})", re.DOTALL)


def read_gesture_log(source: Source) -> ReaderResult:
    """Return the one trace in `source`. Raise `InputError` if it is invalid."""
    gesture, options = source.xml_root, source.options
    points, stroke_starts = [], {0}
    for element in gesture.find_all("point", "stroke", "gesture"):
        if element.name == "point":
            points.append(element)
        elif element.name == "stroke":
            stroke_starts.add(len(points))
        else:
            raise element.create_error("expected one gesture, got a second gesture.")
    spans = [range(start, end) for start, end in pairwise(sorted({*stroke_starts, len(points)}))]
    validate_span_limits(spans)
    line_numbers = [point.line_number for point in points]
    columns = {
        key: Column(name, [point.attributes.get(key, "") for point in points], line_numbers)
        for key, name in _CHANNEL_ATTRIBUTES.items()
    }
    separator = detect_decimal_separator(list(columns.values()), options.decimal)
    channels: dict[str, ChannelValues] = {
        key: parse_required_numbers(columns[key], separator) for key in "xyt"
    }
    raw_channels = {}
    # $N logs store a constant 128 when the device measures no pressure.
    if len((column := columns["pressure"]).distinct_cells) > 1:
        values = parse_required_numbers(column, separator)
        raw_channels["pressure"] = RawChannel(column.name, values, column.format_location)
    pen_channels, warnings = convert_pen_channels(raw_channels, options)
    trace = build_trace(channels | pen_channels, spans, options)
    return ReaderResult([trace | _parse_metadata(gesture.attributes)], warnings)


def _parse_metadata(attributes: dict[str, str]) -> RawTrace:
    metadata: RawTrace = {}
    if input_type := INPUT_ALIASES.get(attributes.get("inputtype", "").lower()):
        metadata["input"] = input_type
    if writer := attributes.get("subject"):
        metadata["writer"] = writer
    if item := attributes.get("name"):
        if match := _NUMBERED_NAME_PATTERN.fullmatch(item):
            item, metadata["repetition"] = match[1], int(match[2])
        speed = attributes.get("speed", "").lower()
        metadata["item"] = f"{item} ({speed})" if speed else item
    return metadata
