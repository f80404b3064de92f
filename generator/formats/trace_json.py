"""Reader for trace files and signature_pad JSON, equivalent to the page's; and the JSON writer."""

import codecs
import json
import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any, NoReturn

from generator.core.errors import create_input_error
from generator.core.trace import FORMAT, JSON_START_PATTERN, MAX_DEPTH, VERSION, TraceFile
from generator.core.validation import validate_trace_file
from generator.formats.signature_pad import read_signature_pad
from generator.formats.source import ReaderResult, Source

#: Maps an opening bracket to 1 and a closing bracket to -1, as signed bytes.
_BRACKET_DEPTH_CHANGES = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NON_BRACKET_BYTES = bytes(byte for byte in range(256) if byte not in b"[{]}")


def is_json(source: Source) -> bool:
    content = source.data.removeprefix(codecs.BOM_UTF8)
    return source.suffix == ".json" or bool(re.match(JSON_START_PATTERN.encode(), content))


def read_json_source(source: Source) -> ReaderResult:
    """Return the traces in a trace file or in signature_pad data, or raise `InputError`."""
    file = read_json(source.data)
    is_native = not source.data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"[")
    # signature_pad data has no input field, so the option overrides the inferred value.
    if not is_native and source.options.input:
        file["traces"][0]["input"] = source.options.input
    traces = [dict(trace) for trace in file["traces"]]
    return ReaderResult(traces, settings=file["settings"], is_native=is_native)


def read_json(data: bytes) -> TraceFile:
    """Return the validated traces and settings in the JSON `data`, or raise `InputError`."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise create_input_error("not-utf8") from None
    if _measure_nesting_depth(text) > MAX_DEPTH:
        raise create_input_error("too-deep", limit=MAX_DEPTH)
    try:
        # As in a browser, every number is a double, and NaN and Infinity are invalid.
        document = json.loads(text, parse_int=float, parse_constant=_reject_constant)
    except ValueError:
        raise create_input_error("not-json") from None
    if isinstance(document, list):
        return {"traces": [read_signature_pad(document)], "settings": {}}
    return validate_trace_file(document)


def serialize_json(file: TraceFile) -> str:
    """Return the traces and settings of `file` as the compact JSON text of a trace file."""
    traces = [
        {**trace, "strokes": list(map(_compact_integers, trace["strokes"]))}
        for trace in file["traces"]
    ]
    document = {"format": FORMAT, "version": VERSION, "traces": traces}
    if file["settings"]:
        document["settings"] = file["settings"]
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False) + "\n"


def _compact_integers(stroke: Mapping[str, Any]) -> dict[str, list[float]]:
    """Convert 12.0 to 12, so that a file within `MAX_BYTES` stays within it when rewritten."""
    return {
        channel: [int(value) if value % 1 == 0 else value for value in values]
        for channel, values in stroke.items()
    }


def _measure_nesting_depth(text: str) -> int:
    outside_strings = "".join(re.sub(r"\\.", "", text, flags=re.DOTALL).split('"')[::2])
    changes = outside_strings.encode().translate(_BRACKET_DEPTH_CHANGES, delete=_NON_BRACKET_BYTES)
    return max(accumulate(memoryview(changes).cast("b")), default=0)


def _reject_constant(constant: str) -> NoReturn:
    raise ValueError(constant)
