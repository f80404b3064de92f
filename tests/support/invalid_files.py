"""Invalid JSON files, each with its error code and the values in its message."""

import json

from generator.core.messages import ERROR_MESSAGES
from generator.core.placeholders import render_placeholders
from tests.support.traces import DOT, make_trace_file

STROKE = {"x": [0, 3], "y": [0, 4], "t": [0, 8.5]}
TRACE = {"input": "pen", "strokes": [STROKE]}
POINT = {"x": 1, "y": 2, "time": 3}
LOCATION = {"trace": 2, "stroke": 2}


def encode_content(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def _make_file(**changes):
    return make_trace_file(TRACE, TRACE) | changes


def _make_file_with_trace(**changes):
    return make_trace_file(TRACE, TRACE | changes)


def _make_file_with_stroke(**changes):
    return _make_file_with_trace(strokes=[STROKE, STROKE | changes])


def _make_file_with_literal(text):
    return encode_content(_make_file_with_stroke(y=[0, "?"])).replace(b'"?"', text)


def _make_columns(samples):
    return {column: list(range(samples)) for column in "xyt"}


def _expect_bad_number(actual):
    return "bad-number", LOCATION | {"column": "y", "index": 2, "actual": actual}


_OUT_OF_RANGE = "a non-finite or very large number"
_CASES = {
    "one byte too many": (
        encode_content(_make_file()).ljust(2_000_001),
        "too-large",
        {"size": 2_000_001, "limit": 2_000_000},
    ),
    "empty": (b"", "empty-file", {}),
    "Latin-1": (b'["\xe9"]', "not-utf8", {}),
    "UTF-16": (json.dumps(_make_file()).encode("utf-16"), "not-utf8", {}),
    "blank": (b" \n", "not-json", {}),
    "truncated": (encode_content(_make_file())[:-9], "not-json", {}),
    "two byte-order marks": (b"\xef\xbb\xbf" * 2 + encode_content(_make_file()), "not-json", {}),
    "NaN": (_make_file_with_literal(b"NaN"), "not-json", {}),
    "Infinity": (_make_file_with_literal(b"-Infinity"), "not-json", {}),
    "33 levels": (b"[" * 33 + b"]" * 33, "too-deep", {"limit": 32}),
    "32 levels": (b"[" * 32 + b"]" * 32, "not-traces", {}),
    "brackets in text": (b'["\\"' + b"[" * 40 + b'"]', "not-traces", {}),
    "null": (b"null", "not-traces", {}),
    "another format": (_make_file(format="other"), "not-traces", {}),
    "no version": (_make_file(version=None), "bad-version", {"actual": "no value"}),
    "version true": (_make_file(version=True), "bad-version", {"actual": "true"}),
    "version 1.5": (_make_file(version=1.5), "bad-version", {"actual": "1.5"}),
    "version 2": (_make_file(version=2), "later-version", {"version": 2, "latest": 1}),
    "no traces": (_make_file(traces=[]), "no-traces", {"actual": "an empty list"}),
    "traces by name": (_make_file(traces={"a": TRACE}), "no-traces", {"actual": "an object"}),
    "a null trace": (make_trace_file(TRACE, None), "no-strokes", {"trace": 2}),
    "a bad third trace": (make_trace_file(TRACE, TRACE, {}), "no-strokes", {"trace": 3}),
    "no strokes": (_make_file_with_trace(strokes=[]), "no-strokes", {"trace": 2}),
    "513 strokes": (
        _make_file_with_trace(strokes=[STROKE] * 513),
        "too-many-strokes",
        {"trace": 2, "count": 513, "limit": 512},
    ),
    "20,001 samples": (
        _make_file_with_stroke(**_make_columns(19_999)),
        "too-many-samples",
        {"trace": 2, "count": 20_001, "limit": 20_000},
    ),
    "a stylus": (
        _make_file_with_trace(input="stylus"),
        "bad-input",
        {"trace": 2, "actual": '"stylus"'},
    ),
    "a list for a label": (
        _make_file_with_trace(label=["A"]),
        "bad-text",
        {"trace": 2, "key": "label", "actual": "a list"},
    ),
    "1 for true": (
        _make_file_with_trace(forged=1),
        "bad-flag",
        {"trace": 2, "key": "forged", "actual": "1"},
    ),
    "an empty stroke": (_make_file_with_stroke(x=[], y=[], t=[]), "empty-stroke", LOCATION),
    "text for a stroke": (_make_file_with_trace(strokes=[STROKE, "x"]), "empty-stroke", LOCATION),
    "no times": (_make_file_with_stroke(t=None), "no-times", LOCATION),
    "no y": (
        _make_file_with_stroke(y=None),
        "not-a-column",
        LOCATION | {"column": "y", "actual": "no value"},
    ),
    "text for x": (
        _make_file_with_stroke(x="03"),
        "not-a-column",
        LOCATION | {"column": "x", "actual": '"03"'},
    ),
    "a short column": (
        _make_file_with_stroke(azimuth=[1]),
        "unequal-columns",
        LOCATION | {"column": "azimuth", "count": 1, "expected": 2},
    ),
    "a null value": (_make_file_with_literal(b"null"), *_expect_bad_number("no value")),
    "a false value": (_make_file_with_literal(b"false"), *_expect_bad_number("false")),
    "a quoted value": (_make_file_with_literal(b'"4"'), *_expect_bad_number('"4"')),
    "just over 1e15": (
        _make_file_with_literal(b"-1000000000000001"),
        *_expect_bad_number("-1000000000000001"),
    ),
    "too large for a double": (
        _make_file_with_literal(b"1e999"),
        *_expect_bad_number(_OUT_OF_RANGE),
    ),
    "5,000 digits": (_make_file_with_literal(b"9" * 5000), *_expect_bad_number(_OUT_OF_RANGE)),
    "pressure above 1": (
        _make_file_with_stroke(pressure=[1, 1.01]),
        "bad-pressure",
        LOCATION | {"index": 2, "actual": "1.01"},
    ),
    "only dots": (make_trace_file(TRACE, DOT), "dots-only", {"trace": 2}),
    "a list of settings": (_make_file(settings=[]), "bad-settings", {"actual": "an empty list"}),
    "15 points": (
        _make_file(settings={"points": 15}),
        "bad-setting",
        {"name": "points", "allowed": "an integer from 16 to 1024", "actual": "15"},
    ),
    "1 for a boolean setting": (
        _make_file(settings={"scale": 1}),
        "bad-setting",
        {"name": "scale", "allowed": "true or false", "actual": "1"},
    ),
    "signature_pad, blank": ([{"points": []}], "no-strokes", {"trace": 1}),
    "signature_pad, no times": ([[{"x": 1, "y": 2}]], "no-times", {"trace": 1, "stroke": 1}),
    "signature_pad, erased": (
        [[POINT], {"points": [POINT], "compositeOperation": "destination-out"}],
        "erased",
        {"stroke": 2},
    ),
    "signature_pad, 2 MB of strokes": (
        b"[" + b"[{}]," * 399_998 + b"[{}]]",
        "too-many-strokes",
        {"trace": 1, "count": 399_999, "limit": 512},
    ),
    "signature_pad, 20,001 points": (
        [[POINT] * 20_001],
        "too-many-samples",
        {"trace": 1, "count": 20_001, "limit": 20_000},
    ),
}

ERROR_CODES = {code for _, code, _ in _CASES.values()}
#: By name: the file's bytes, and its error message.
INVALID_FILES = {
    name: (encode_content(content), render_placeholders(ERROR_MESSAGES[code], values))
    for name, (content, code, values) in _CASES.items()
}
