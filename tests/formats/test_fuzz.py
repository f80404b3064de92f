"""For any input, `parse_file` returns valid traces or raises a one-line `InputError`."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator import InputError
from generator.core.validation import validate_traces
from tests.support.sample_files import (
    CASES_DIRECTORY,
    CSV,
    INKML,
    ISO,
    SVC,
    XML,
    read_traces,
)

pytestmark = pytest.mark.slow

WIDE_CSV = """\
trace;down;x;y;Time;force;azimuth;altitude (deg);label;forged
;;px;px;s;0-9
1;1;1,5;2;0,01;3;90;45;"a";yes
1;0;2,5;3;0,02;4;91;46
2;1;3,5;4;0,03;5;92;47;b;no
"""
CLOCK_CSV = "x,y,time\n1,1,10:15:02.25\n2,2,2024-03-01T10:15:02.50\n"
SEED_FILES = {
    "a.csv": CSV.encode(),
    "wide.csv": WIDE_CSV.encode(),
    "clock.csv": CLOCK_CSV.encode(),
    "U1S1.TXT": SVC.encode(),
    "a.xml": XML.encode(),
    "a.sdi": ISO,
    "a.inkml": INKML.encode(),
}
EDGE_CASE_STRINGS = [
    *"\n\r\0\t\",;.:-#<>&e09 '*?!\u2028\u00b2\u0663",
    "",
    "nan",
    "1e999",
    "1,234",
    "9" * 400,
]
MUTATION_COUNT = 40
REPLACEMENTS = st.sampled_from(EDGE_CASE_STRINGS).map(str.encode) | st.binary(max_size=3)
EDITS = st.lists(
    st.tuples(st.integers(0, 800), st.integers(0, 6), REPLACEMENTS), min_size=1, max_size=4
)
OPTIONS = st.sampled_from([{}, {"time_unit": "s", "y_axis": "up", "decimal": "comma"}])


def assert_valid_traces_or_input_error(name, data, options):
    try:
        traces = read_traces(name, data, **options)
    except InputError as error:
        message = str(error)
    else:
        assert validate_traces(traces) == traces
        return
    assert message.isprintable()
    assert len(message) < 800


@pytest.mark.parametrize("name", SEED_FILES)
@settings(max_examples=200)
@given(edits=EDITS, options=OPTIONS)
def test_parse_file_reads_or_rejects_mutated_files(name, edits, options):
    data = bytearray(SEED_FILES[name])
    for offset, length, replacement in edits:
        start = offset % (len(data) + 1)
        data[start : start + length] = replacement
    assert_valid_traces_or_input_error(name, bytes(data), options)


@pytest.mark.parametrize("path", sorted(CASES_DIRECTORY.iterdir()), ids=lambda path: path.name)
def test_parse_file_reads_or_rejects_mutated_cases(path):
    rng = random.Random(path.name)
    all_options = [{}, {"time_unit": "s"}, {"columns": "x,y,pressure", "sample_rate": 100}]
    for _ in range(MUTATION_COUNT):
        data = bytearray(path.read_bytes())
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data))
            data[start : start + rng.choice([0, 1, 2, 9])] = rng.choice(EDGE_CASE_STRINGS).encode()
        assert_valid_traces_or_input_error(path.name, bytes(data), rng.choice(all_options))


@given(st.sampled_from([*SEED_FILES, "a"]), st.sampled_from([b"", ISO[:8]]), st.binary())
def test_parse_file_reads_or_rejects_arbitrary_bytes(name, prefix, data):
    assert_valid_traces_or_input_error(name, prefix + data, {})
