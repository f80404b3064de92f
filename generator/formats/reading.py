"""The entry points for reading. Every format passes the same validation."""

import codecs
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from numbers import Real
from pathlib import Path, PurePath
from typing import Any, NotRequired, cast

from generator.core.errors import InputError, create_input_error, prefix_errors_with_path
from generator.core.trace import MAX_BYTES, Trace, TraceFile
from generator.core.validation import validate_file_size, validate_traces
from generator.core.warnings import InputWarning
from generator.formats.checks.pen_lifts import split_at_gaps
from generator.formats.checks.plausibility import correct_time_unit, validate_timestamps
from generator.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from generator.formats.readers import READERS, read_source
from generator.formats.source import RawTrace, ReaderResult, Source

#: The suffixes of readable files, in lower case.
TRACE_FILE_SUFFIXES = tuple(dict.fromkeys(s for reader in READERS for s in reader.suffixes))


class ParsedFile(TraceFile):
    """A file's traces and settings, with a warning for each dropped input or assumption."""

    warnings: list[InputWarning]
    #: Present if neither the file nor the options state the direction of y.
    is_y_axis_assumed: NotRequired[bool]


def read(path: str | os.PathLike[str], **options: Any) -> list[Trace]:
    """Read the traces in a file of any supported format.

    Args:
        path: The file to read.
        **options: Fields of `ReadOptions`. A single number as `pressure_range` is the maximum,
            with a minimum of 0. `columns` is a sequence of names, or comma-separated text.

    Returns:
        The validated traces, in file order.

    Raises:
        InputError: An option is unknown or invalid, or the file is unreadable or invalid.

    Example:
        traces = read("tablet.csv", time_unit="s", pressure_range=8191)
        traces = read("tablet.hwr", columns="x,y,pressure", sample_rate=200)
    """
    return read_file(path, parse_read_options(options))["traces"]


def parse_read_options(options: dict[str, Any]) -> ReadOptions:
    """Return the `ReadOptions` for the keyword arguments of `read`, or raise `InputError`."""
    option_names = [field.name for field in fields(ReadOptions)]
    if unknown_names := [name for name in options if name not in option_names]:
        raise InputError(
            f"Unknown option {unknown_names[0]}; expected one of: {', '.join(option_names)}."
        )
    if isinstance(max_pressure := options.get("pressure_range"), Real):
        options["pressure_range"] = 0, float(max_pressure)
    return ReadOptions(**options)


def read_file(
    path: str | os.PathLike[str], options: ReadOptions = DEFAULT_READ_OPTIONS
) -> ParsedFile:
    """Return the traces, settings and warnings of the file at `path`.

    Raises:
        InputError: The file is unreadable or invalid. The message starts with `path`.
    """
    with prefix_errors_with_path(path), Path(path).open("rb") as stream:
        validate_file_size(os.fstat(stream.fileno()).st_size)
        # A pipe reports no size and may be unbounded.
        data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"The file exceeds the limit of {MAX_BYTES:,} bytes.")
        return parse_file(os.fspath(path), data, options)


@contextmanager
def _pause_garbage_collection() -> Iterator[None]:
    """Parsing makes no cycles, and scanning a million new objects for them takes longer."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_pause_garbage_collection()
def parse_file(name: str, data: bytes, options: ReadOptions = DEFAULT_READ_OPTIONS) -> ParsedFile:
    """Return the traces, settings and warnings of a file that is already in memory.

    Args:
        name: The file's name or path. It helps to detect the format, and is each warning's `path`.
        data: The file's content.
        options: Values for what the file does not state.

    Raises:
        InputError: `data` is invalid. The message does not include `name`.
    """
    validate_file_size(len(data))
    source = Source(PurePath(name), data, options)
    if not (data if source.suffix == ".json" else data.removeprefix(codecs.BOM_UTF8).strip()):
        raise create_input_error("empty-file")
    result = read_source(source)
    if not result.is_native:
        result = _check_foreign_traces(result, options)
    file: ParsedFile = {
        "traces": cast(list[Trace], result.traces),
        "settings": result.settings,
        "warnings": [replace(warning, path=name) for warning in result.warnings],
    }
    for trace in file["traces"]:
        if options.input and trace["input"] == "unknown":
            trace["input"] = options.input
    if not (result.has_y_axis or options.y_axis):
        file["is_y_axis_assumed"] = True
    return file


def _check_foreign_traces(result: ReaderResult, options: ReadOptions) -> ReaderResult:
    """Validate another program's traces, and resolve their time unit and pen lifts."""
    traces, warnings = cast(list[RawTrace], validate_traces(result.traces)), list(result.warnings)
    file_unit, unit = result.time_unit, options.time_unit
    if file_unit and unit and correct_time_unit(traces, file_unit, unit):
        warnings.append(InputWarning("time-unit-replaced", {"file_unit": file_unit, "unit": unit}))
        validate_traces(traces)
    if not result.has_pen_lifts and (lift_count := sum(map(split_at_gaps, traces))):
        warnings.append(InputWarning("pen-lifts-from-gaps", {"count": lift_count}))
        validate_traces(traces)
    for trace_number, trace in enumerate(traces, 1):
        validate_timestamps(trace, trace_number)
    return replace(result, traces=traces, warnings=warnings)
