"""Readers for ISO/IEC 19794-7 signature records: binary, XML, and either in a BIR wrapper."""

import base64
from collections.abc import Iterable
from itertools import accumulate, pairwise

from generator.core.errors import InputError
from generator.core.warnings import InputWarning
from generator.formats.iso19794.record import FORMAT_IDENTIFIER, Channel, Record, parse_record
from generator.formats.iso19794.xml_record import parse_xml_records
from generator.formats.options import (
    MILLISECOND_EXPONENTS,
    ReadOptions,
    create_time_unit_error,
    create_uniform_timestamps,
)
from generator.formats.parsing.xml_tree import XML_START_PATTERN, Element, parse_xml
from generator.formats.pen_channels import ChannelValues, RawChannel, convert_pen_channels
from generator.formats.source import ReaderResult, Source
from generator.formats.strokes import (
    build_trace,
    find_stroke_spans,
    flip_y_axis,
    merge_results,
    validate_span_limits,
)

BINARY_SUFFIXES = (".sdi", ".sign", ".iso")
_MAX_WRAPPER_BYTES = 1024
_CLOCK_PERIOD = 65_536
_TIME_UNITS_BY_SCALE: dict[float, str] = {1: "s", 1000: "ms"}
#: The trace channel for each angle channel of a record.
_ANGLE_CHANNELS = {"azimuth": "azimuth", "elevation": "altitude"}
_SUPPORTED_CHANNELS = {"X", "Y", "T", "DT", "F", "S", *_ANGLE_CHANNELS}


def is_binary_record(source: Source) -> bool:
    if FORMAT_IDENTIFIER in source.data[:_MAX_WRAPPER_BYTES]:
        return not source.has_table_suffix
    return source.suffix in BINARY_SUFFIXES and not source.is_xml


def read_binary_record(source: Source) -> ReaderResult:
    """Return the one trace in a 2007 record. Raise `InputError` if it is invalid."""
    return _convert_record(_parse_wrapped_record(source.data), source.options)


def read_xml_record(source: Source) -> ReaderResult:
    """Return one trace per representation in an XML record, or raise `InputError`."""
    return _convert_records(parse_xml_records(source.xml_root), source.options)


def read_bir(source: Source) -> ReaderResult:
    """Return the traces in the data blocks of an ISO/IEC 19785 BIR, or raise `InputError`."""
    blocks = source.xml_root.find_all("bdb")
    return _convert_records(
        (record for block in blocks for record in _parse_data_block(block)), source.options
    )


def _parse_data_block(block: Element) -> Iterable[Record]:
    if block.children:
        return parse_xml_records(block)
    try:
        data = base64.b64decode("".join(block.text.split()), validate=True)
    except ValueError:
        raise block.create_error("the BDB element is not valid base64.") from None
    if XML_START_PATTERN.match(data):
        return parse_xml_records(parse_xml(data))
    return [_parse_wrapped_record(data)]


def _parse_wrapped_record(data: bytes) -> Record:
    offset = data.find(FORMAT_IDENTIFIER, 0, _MAX_WRAPPER_BYTES)
    if offset < 0:
        raise InputError('The data is not an ISO/IEC 19794-7 record: it has no "SDI" identifier.')
    record = parse_record(data[offset:])
    if record.trailing_byte_count and offset == 0:
        raise InputError(
            f"The record declares {record.sample_count:,} samples, "
            f"but {record.trailing_byte_count:,} more bytes follow them."
        )
    return record


def _convert_records(records: Iterable[Record], options: ReadOptions) -> ReaderResult:
    if not (results := [_convert_record(record, options) for record in records]):
        raise InputError("The XML holds no ISO/IEC 19794-7 record with sample points.")
    return merge_results(results)


def _convert_record(record: Record, options: ReadOptions) -> ReaderResult:
    stored = {name: channel for name, channel in record.channels.items() if not channel.is_constant}
    spans = _find_spans(stored, record)
    validate_span_limits(spans)
    channels = _convert_positions(stored["X"], stored["Y"], options)
    channels["t"], time_unit = _convert_timestamps(record, options)
    pen_channels, warnings = convert_pen_channels(_extract_pen_channels(stored), options)
    if stored.keys() & _ANGLE_CHANNELS.keys():
        warnings.append(InputWarning("degrees-assumed"))
    warnings.append(InputWarning("y-axis-assumed", {"y_axis": options.y_axis or "down"}))
    if dropped_parts := _list_dropped_parts(record):
        warnings.append(InputWarning("record-parts-dropped", {"parts": ", ".join(dropped_parts)}))
    return ReaderResult(
        [build_trace(channels | pen_channels, spans, options)],
        warnings,
        time_unit=time_unit,
        has_y_axis=False,
        has_pen_lifts="S" in stored or len(spans) > 1,
    )


def _find_spans(stored: dict[str, Channel], record: Record) -> list[range]:
    if "S" in stored:
        return find_stroke_spans(stored["S"].values)
    if "F" not in stored or not any(forces := stored["F"].values):
        return find_stroke_spans([True] * record.sample_count)
    if record.is_xml:
        return find_stroke_spans(forces)
    # In binary records the last zero-force sample starts a stroke. Earlier ones are hover.
    pen_down = (force or next_force for force, next_force in pairwise([*forces, 0]))
    return find_stroke_spans(pen_down, (force == 0 for force in forces))


def _convert_positions(x: Channel, y: Channel, options: ReadOptions) -> dict[str, ChannelValues]:
    """Return both axes in the stored units of X."""
    y_factor = x.scale / y.scale if x.scale and y.scale else 1
    y_values = [value * y_factor for value in y.values]
    return {"x": x.values, "y": flip_y_axis(y_values) if options.y_axis == "up" else y_values}


def _convert_timestamps(record: Record, options: ReadOptions) -> tuple[ChannelValues, str | None]:
    """Return milliseconds from T, else DT, else `sample_rate`; and the stored values' unit."""
    clock = record.channels.get("T")
    if clock and not clock.is_constant:
        ticks = _unwrap_clock(clock.values)
    elif (clock := record.channels.get("DT")) and not clock.is_constant:
        ticks = list(accumulate(clock.values))
    else:
        sample_rate = (clock.scale if clock else None) or options.sample_rate
        return create_uniform_timestamps(range(record.sample_count), sample_rate, "record"), None
    if clock.scale:
        return [1000 * tick / clock.scale for tick in ticks], _TIME_UNITS_BY_SCALE.get(clock.scale)
    if options.time_unit is None:
        raise create_time_unit_error("The record's time channel")
    return [tick * 10.0 ** MILLISECOND_EXPONENTS[options.time_unit] for tick in ticks], None


def _unwrap_clock(ticks: list[float]) -> list[float]:
    """Undo 16-bit overflow, which shows as a decrease of more than half the clock's period."""
    overflows = (previous - tick > _CLOCK_PERIOD / 2 for previous, tick in pairwise(ticks))
    counts = accumulate(overflows, initial=0)
    return [tick + count * _CLOCK_PERIOD for tick, count in zip(ticks, counts, strict=False)]


def _extract_pen_channels(stored: dict[str, Channel]) -> dict[str, RawChannel]:
    channels = {}
    if force := stored.get("F"):
        minimum, maximum = force.minimum or 0, force.maximum or 0
        value_range = (minimum, maximum) if minimum < maximum else None
        channels["pressure"] = RawChannel("F", force.values, _format_location, None, value_range)
    for record_name, trace_name in _ANGLE_CHANNELS.items():
        if angle := stored.get(record_name):
            degrees = [value / (angle.scale or 1) for value in angle.values]
            channels[trace_name] = RawChannel(record_name, degrees, _format_location, "degrees")
    return channels


def _format_location(index: int) -> str:
    return f"Sample {index + 1}"


def _list_dropped_parts(record: Record) -> list[str]:
    parts = [name for name in record.channels if name not in _SUPPORTED_CHANNELS]
    if record.has_extended_data:
        parts.append("extended data")
    if record.trailing_byte_count:
        parts.append(f"{record.trailing_byte_count:,} trailing bytes")
    return parts
