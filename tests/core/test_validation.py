"""Valid input. `tests/support/invalid_files.py` lists the invalid input."""

import gc
import json

import pytest

from generator import InputError
from generator.core.validation import validate_file_size, validate_trace_file
from generator.formats.trace_json import read_json, serialize_json
from tests.support.invalid_files import STROKE, TRACE
from tests.support.traces import make_trace_file


def test_validate_trace_file_accepts_every_limit():
    long_stroke = {"x": [1e15] * 18_978, "y": [-1e15] * 18_978, "t": [0] * 18_978}
    trace = TRACE | {"strokes": [long_stroke, *[STROKE] * 511]}
    assert sum(len(stroke["x"]) for stroke in trace["strokes"]) == 20_000
    validate_file_size(2_000_000)
    assert validate_trace_file(make_trace_file(trace))["traces"] == [trace]


def test_validate_trace_file_drops_unknown_keys_and_nulls():
    trace = {"colour": "red", "label": None, "strokes": [STROKE | {"z": "?", "pressure": None}]}
    assert validate_trace_file(make_trace_file(trace, window=8, theme="dark") | {"note": 1}) == {
        "traces": [{"input": "unknown", "strokes": [STROKE]}],
        "settings": {"window": 8},
    }


def test_write_json_round_trips_compact_json():
    trace = {"input": "pen", "label": "Zoë 署名", "repetition": 3, "strokes": [STROKE]}
    text = json.dumps(make_trace_file(trace, window=8), separators=(",", ":"), ensure_ascii=False)
    assert serialize_json(read_json(text.encode())) == text + "\n"


def test_read_json_reenables_garbage_collection_after_an_error():
    with pytest.raises(InputError):
        read_json(b"{")
    assert gc.isenabled()
