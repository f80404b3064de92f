"""Validation of traces, which every reader applies.

`site_src/js/core/validation.js` raises the same errors in the same order. Trace, stroke and value
numbers in messages start at 1.
"""

from collections.abc import Mapping
from typing import Any, cast

from generator.core import settings
from generator.core.errors import create_input_error, describe_value
from generator.core.trace import (
    COLUMNS,
    FLAG_KEYS,
    FORMAT,
    INPUTS,
    MAX_BYTES,
    MAX_MAGNITUDE,
    MAX_SAMPLES,
    MAX_STROKES,
    TEXT_KEYS,
    VERSION,
    Stroke,
    Trace,
    TraceFile,
)

_METADATA_KEYS = (*TEXT_KEYS, *FLAG_KEYS)
_BUILTIN_NUMBER_TYPES = (float, int)


def convert_to_builtins(value: Any) -> Any:
    """Recursively convert NumPy arrays, NumPy scalars and tuples in `value` to JSON types."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: convert_to_builtins(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [
            item if type(item) in _BUILTIN_NUMBER_TYPES else convert_to_builtins(item)
            for item in value
        ]
    return value


def validate_file_size(size: int) -> None:
    """Raise `InputError` if `size`, in bytes, exceeds `MAX_BYTES`."""
    if size > MAX_BYTES:
        raise create_input_error("too-large", size=size, limit=MAX_BYTES)


def validate_trace_file(file: Any) -> TraceFile:
    """Return the traces and settings of `file`, without unknown keys, or raise `InputError`."""
    if _get_field(file, "format") != FORMAT:
        raise create_input_error("not-traces")
    version = file.get("version")
    if not _is_integer(version) or version < 1:
        raise create_input_error("bad-version", actual=describe_value(version))
    if version > VERSION:
        raise create_input_error("later-version", version=version, latest=VERSION)
    traces = validate_traces(file.get("traces"))
    stored_settings = {} if file.get("settings") is None else file["settings"]
    if not isinstance(stored_settings, dict):
        raise create_input_error("bad-settings", actual=describe_value(stored_settings))
    known_settings = {
        name: stored_settings[name] for name in settings.SETTINGS if name in stored_settings
    }
    return {"traces": traces, "settings": settings.validate_settings(known_settings)}


def validate_traces(traces: Any) -> list[Trace]:
    """Return the validated `traces`, or raise `InputError` for the first invalid one."""
    if not isinstance(traces, list) or not traces:
        raise create_input_error("no-traces", actual=describe_value(traces))
    return [validate_trace(trace, trace_number) for trace_number, trace in enumerate(traces, 1)]


def validate_trace(trace: Any, trace_number: int) -> Trace:
    """Return `trace` without unknown keys or nulls, or raise `InputError` naming `trace_number`."""
    strokes = _get_field(trace, "strokes")
    if not isinstance(strokes, list) or not strokes:
        raise create_input_error("no-strokes", trace=trace_number)
    validate_counts([_get_field(stroke, "x") for stroke in strokes], trace_number)
    validated = _validate_metadata(trace, trace_number)
    validated["strokes"] = [
        _validate_stroke(stroke, {"trace": trace_number, "stroke": index})
        for index, stroke in enumerate(strokes, 1)
    ]
    return cast(Trace, validated)


def validate_counts(strokes: list[Any], trace_number: int) -> None:
    """Raise `InputError` if `strokes`, one sample list per stroke, exceed the size limits."""
    if len(strokes) > MAX_STROKES:
        raise create_input_error(
            "too-many-strokes", trace=trace_number, count=len(strokes), limit=MAX_STROKES
        )
    count = sum([len(samples) for samples in strokes if isinstance(samples, list)])
    if count > MAX_SAMPLES:
        raise create_input_error(
            "too-many-samples", trace=trace_number, count=count, limit=MAX_SAMPLES
        )


def _validate_metadata(trace: dict[str, Any], trace_number: int) -> dict[str, Any]:
    validated = {"input": "unknown" if trace.get("input") is None else trace["input"]}
    if validated["input"] not in INPUTS:
        raise create_input_error(
            "bad-input", trace=trace_number, actual=describe_value(validated["input"])
        )
    for key in _METADATA_KEYS:
        if (value := trace.get(key)) is None:
            continue
        if key in FLAG_KEYS and not isinstance(value, bool):
            raise create_input_error(
                "bad-flag", trace=trace_number, key=key, actual=describe_value(value)
            )
        if key in TEXT_KEYS and not (isinstance(value, str) or _is_integer(value)):
            raise create_input_error(
                "bad-text", trace=trace_number, key=key, actual=describe_value(value)
            )
        validated[key] = int(value) if _is_integer(value) else value
    return validated


def _validate_stroke(stroke: Any, location: dict[str, int]) -> Stroke:
    x = _get_field(stroke, "x")
    if x is None or (isinstance(x, list) and not x):
        raise create_input_error("empty-stroke", **location)
    if stroke.get("t") is None:
        raise create_input_error("no-times", **location)
    validated = {}
    for column in COLUMNS:
        values = stroke.get(column)
        if values is None and column != "y":
            continue
        if not isinstance(values, list):
            raise create_input_error(
                "not-a-column", column=column, actual=describe_value(values), **location
            )
        if len(values) != len(x):
            counts = {"column": column, "count": len(values), "expected": len(x)}
            raise create_input_error("unequal-columns", **counts, **location)
        minimum, maximum = (0, 1) if column == "pressure" else (-MAX_MAGNITUDE, MAX_MAGNITUDE)
        for value in values:
            # The type check only avoids a function call: a file has up to a million values.
            if not (
                (type(value) in _BUILTIN_NUMBER_TYPES or _is_number(value))
                and minimum <= value <= maximum
            ):
                index = next(k for k, item in enumerate(values, 1) if item is value)
                code = "bad-pressure" if _is_number(value) else "bad-number"
                raise create_input_error(
                    code, column=column, index=index, actual=describe_value(value), **location
                )
        validated[column] = values
    return cast(Stroke, validated)


def _get_field(container: Any, key: str) -> Any:
    return container.get(key) if isinstance(container, dict) else None


def _is_number(value: Any) -> bool:
    is_numeric = isinstance(value, (float, int)) and value is not True and value is not False
    return is_numeric and -MAX_MAGNITUDE <= value <= MAX_MAGNITUDE


def _is_integer(value: Any) -> bool:
    return _is_number(value) and value == int(value)
