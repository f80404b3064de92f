"""Reader for InkML. An InkML `trace` is one stroke."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from operator import itemgetter

from generator.core.errors import InputError
from generator.core.text import quote_list
from generator.core.warnings import InputWarning
from generator.formats.inkml.context import Context, ContextResolver
from generator.formats.inkml.values import decode_points
from generator.formats.options import MILLISECOND_EXPONENTS, ReadOptions, create_uniform_timestamps
from generator.formats.parsing.columns import Column
from generator.formats.parsing.metadata import parse_metadata_value
from generator.formats.parsing.xml_tree import Element
from generator.formats.pen_channels import ChannelValues, RawChannel, convert_pen_channels
from generator.formats.source import RawTrace, ReaderResult, Source
from generator.formats.strokes import (
    METADATA_KEYS,
    build_trace,
    find_stroke_spans,
    infer_input,
    merge_results,
    validate_span_limits,
)

#: The InkML channel for each trace channel.
CHANNEL_NAMES = {"x": "X", "y": "Y", "t": "T", "pressure": "F", "altitude": "OE", "azimuth": "OA"}
_TIP_SWITCH = "S"
_TRACE_KEYS = ("writer", "input", "device", "forged")
#: The metadata key for each annotation type that has another name.
_ANNOTATION_KEYS = {"truth": "item", "tool": "input"}
_MILLIMETRES = {"m": 1000, "cm": 10, "mm": 1, "himetric": 0.01, "in": 25.4, "pt": 25.4 / 72}
_ANGLE_UNITS = {"deg": "degrees", "rad": "radians"}
#: Each `trace`, with its context.
_Strokes = Sequence[tuple[Element, Context]]


def read_inkml(source: Source) -> ReaderResult:
    """Return the traces in `source`, or raise `InputError`.

    Each top-level group is a trace if all have their own writer or input annotation. Otherwise a
    trace starts where the writer, input, device or forged annotation changes.
    """
    root = source.xml_root
    groups: dict[Element, list[tuple[Element, Context]]] = {}
    for group, element, context in ContextResolver(root).generate_traces(root):
        if element.text and element.attributes.get("type", "").lower() != "penup":
            groups.setdefault(group, []).append((element, context))
    if not groups:
        raise InputError("The InkML has no trace element with pen-down points.")
    results = []
    for trace_number, (metadata, members) in enumerate(_join_groups(root, list(groups)), 1):
        strokes = [stroke for group in members for stroke in groups[group]]
        validate_span_limits(_get_spans(strokes), trace_number)
        results.append(_read_strokes(strokes, source.options))
        results[-1].traces[0] |= metadata
    return merge_results(results)


def _join_groups(root: Element, groups: Sequence[Element]) -> list[tuple[RawTrace, list[Element]]]:
    """Return the metadata and the top-level `groups` of each trace."""
    root_metadata = _parse_annotations(root)
    annotations = {group: _parse_annotations(group) for group in groups}
    if all({"writer", "input"} & metadata.keys() for metadata in annotations.values()):
        return [(root_metadata | annotations[group], [group]) for group in groups]

    def get_metadata(group: Element) -> RawTrace:
        # A group's "truth" is then one symbol of the trace, not its item.
        own = annotations[group]
        return root_metadata | {key: own[key] for key in _TRACE_KEYS if key in own}

    return [(metadata, list(members)) for metadata, members in groupby(groups, get_metadata)]


def _get_spans(strokes: _Strokes) -> list[range]:
    counts = (element.text.removesuffix(",").count(",") + 1 for element, _ in strokes)
    return [range(start, end) for start, end in pairwise(accumulate(counts, initial=0))]


def _read_strokes(strokes: _Strokes, options: ReadOptions) -> ReaderResult:
    """Return `strokes` as one trace. Each run of strokes with one context is converted together."""
    results, first_index = [], 0
    for _, group in groupby(strokes, itemgetter(1)):
        run = list(group)
        results.append(_read_run(run, first_index, options))
        first_index += _get_spans(run)[-1].stop
    result = merge_results(results)
    joined_strokes = [stroke for part in result.traces for stroke in part["strokes"]]
    input_type = options.input or infer_input(joined_strokes)
    flags = {key: value for part in result.traces for key, value in part.items()}
    return replace(result, traces=[flags | {"input": input_type, "strokes": joined_strokes}])


def _read_run(strokes: _Strokes, first_index: int, options: ReadOptions) -> ReaderResult:
    first_element, context = strokes[0]
    if not {"X", "Y"} <= context.channels.keys():
        raise first_element.create_error("the trace's format has no X and Y channels.")
    values: dict[str, list[float | None]] = {name: [] for name in context.channels}
    line_numbers, starts = [], []
    for element, _ in strokes:
        decoded = _decode_stroke(element, context)
        for name, channel_values in decoded.items():
            values[name] += channel_values
        is_continued = element.attributes.get("continuation") in ("middle", "end")
        starts += [not is_continued] + [False] * (len(decoded["X"]) - 1)
        line_numbers += [element.line_number] * len(decoded["X"])

    channels: dict[str, ChannelValues] = {
        axis.lower(): _scale_values(values[axis], _get_axis_factor(axis, context)) for axis in "XY"
    }
    time_unit = None
    if "T" in values:
        stated_unit = context.channels["T"].attributes.get("units", "")
        time_unit = stated_unit if stated_unit in MILLISECOND_EXPONENTS else "ms"
        channels["t"] = _scale_values(values["T"], 10.0 ** MILLISECOND_EXPONENTS[time_unit])
    else:
        indices = range(first_index, first_index + len(starts))
        sample_rate = context.sample_rate or options.sample_rate
        channels["t"] = create_uniform_timestamps(indices, sample_rate, "InkML")
    raw_channels = {
        key: _create_raw_channel(Column(name, [], line_numbers), values[name], context)
        for key, name in CHANNEL_NAMES.items()
        if key not in channels and name in values
    }
    pen_channels, warnings = convert_pen_channels(raw_channels, options)
    if unknown := [name for name in values if name not in (*CHANNEL_NAMES.values(), _TIP_SWITCH)]:
        warnings.append(InputWarning("unknown-columns", {"columns": quote_list(unknown)}))
    pen_down = [value != 0 for value in values.get(_TIP_SWITCH, [1] * len(starts))]
    trace = build_trace(channels | pen_channels, find_stroke_spans(pen_down, starts), options)
    return ReaderResult([trace], warnings, time_unit=time_unit)


def _decode_stroke(element: Element, context: Context) -> dict[str, list[float | None]]:
    columns = decode_points(element, len(context.channels), context.regular_count)
    values = dict(zip(context.channels, columns, strict=True))
    if any(None in values.get(name, ()) for name in "XYT"):
        raise element.create_error("a point has an unknown X, Y or T.")
    # A clock that starts with the trace is relative to its offset, which is in milliseconds.
    if "T" in values and (offset := element.parse_attribute("timeoffset")):
        unit = context.channels["T"].attributes.get("units", "")
        offset /= 10.0 ** MILLISECOND_EXPONENTS.get(unit, 0)
        if abs(values["T"][0] or 0) < abs(offset) / 2:
            values["T"] = [(time or 0) + offset for time in values["T"]]
    return values


def _get_axis_factor(axis: str, context: Context) -> float:
    """Return the factor that converts `axis` to the units of X, increasing right and down."""
    factor = -1.0 if context.channels[axis].attributes.get("orientation") == "-ve" else 1.0
    if {"X", axis} <= context.resolutions.keys():
        factor *= context.resolutions["X"] / context.resolutions[axis]
    x_unit, unit = (context.channels[name].attributes.get("units", "") for name in ("X", axis))
    if {x_unit, unit} <= _MILLIMETRES.keys():
        factor *= _MILLIMETRES[unit] / _MILLIMETRES[x_unit]
    return factor


def _create_raw_channel(column: Column, values: ChannelValues, context: Context) -> RawChannel:
    channel = context.channels[column.name]
    if column.name == "F":
        maximum = channel.parse_attribute("max")
        value_range = (channel.parse_attribute("min") or 0, maximum) if maximum else None
        return RawChannel(column.name, values, column.format_location, value_range=value_range)
    angles = _scale_values(values, 1 / context.resolutions.get(column.name, 1))
    unit = _ANGLE_UNITS.get(channel.attributes.get("units", ""))
    return RawChannel(column.name, angles, column.format_location, unit)


def _scale_values(values: ChannelValues, factor: float) -> ChannelValues:
    return values if factor == 1 else [value and value * factor for value in values]


def _parse_annotations(parent: Element) -> RawTrace:
    """Return the metadata in the annotations of `parent`."""
    metadata = {}
    for child in parent.children:
        name = child.attributes.get("type", "").lower()
        key = _ANNOTATION_KEYS.get(name, name)
        if child.name == "annotation" and key in METADATA_KEYS:
            column = Column(name, [child.text], [child.line_number])
            metadata[key] = parse_metadata_value(key, child.text, column)
    return {key: value for key, value in metadata.items() if value is not None}
