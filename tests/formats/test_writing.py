import csv
import io
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.formats.inkml.writer import serialize_inkml
from generator.formats.svg import serialize_svg
from generator.formats.table.writer import serialize_table
from generator.output.csv_escaping import escape_formula, unescape_formula
from tests.support.sample_files import (
    TRACE,
    read_traces,
)
from tests.support.traces import VECTOR_TRACES

NUMBERS = st.floats(-1e15, 1e15) | st.integers(-99_999, 99_999).map(lambda n: n / 1000)
TEXTS = st.text(min_size=1) | st.text("=+-@'\" \t\r\n,;#1\0", min_size=1)


@st.composite
def generate_strokes(draw):
    sample_count = draw(st.integers(1, 2))
    numbers = st.lists(NUMBERS, min_size=sample_count, max_size=sample_count)
    pressures = st.lists(st.floats(0, 1), min_size=sample_count, max_size=sample_count)
    angles = st.lists(st.floats(-1.57, 1.57), min_size=sample_count, max_size=sample_count)
    optional = {"pressure": pressures, "altitude": angles, "azimuth": angles}
    return draw(st.fixed_dictionaries(dict.fromkeys("xyt", numbers), optional=optional))


TRACES = st.fixed_dictionaries(
    {
        "input": st.sampled_from(["pen", "touch", "mouse", "unknown"]),
        "strokes": st.lists(generate_strokes(), min_size=1, max_size=3),
    },
    optional={
        **dict.fromkeys(
            ("label", "writer", "item", "device", "credit", "session", "saved_at"), TEXTS
        ),
        "repetition": st.integers(0, 99),
        **dict.fromkeys(("forged", "synthetic", "uncalibrated_pressure"), st.booleans()),
    },
)


@given(st.lists(TRACES, min_size=1, max_size=3), st.sampled_from(",\t"))
def test_write_table_round_trips_any_traces(traces, delimiter):
    assert read_traces("a.csv", serialize_table(traces, delimiter)) == traces


@given(st.lists(TRACES, min_size=1, max_size=3), st.text("a <&\"'\r\né]>").map("[{}]".format))
def test_write_inkml_round_trips_any_traces(traces, text):
    traces = [
        {
            key: text if key != "input" and isinstance(value, str) else value
            for key, value in t.items()
        }
        for t in traces
    ]
    assert read_traces("a.inkml", serialize_inkml(traces)) == traces


def test_write_table_states_y_direction():
    assert read_traces("a.csv", serialize_table([TRACE]), y_axis="up") == [TRACE]


def test_write_table_round_trips_vector_traces():
    assert read_traces("a.csv", serialize_table(list(VECTOR_TRACES.values()))) == list(
        VECTOR_TRACES.values()
    )


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "'=1"])
def test_write_table_escapes_formulas_reversibly(text):
    expected = "'" + text.replace("\t=", "\t'=").replace("\r=", "\r'=")
    assert escape_formula(text) == expected
    assert unescape_formula(escape_formula(text)) == text
    rows = csv.DictReader(io.StringIO(serialize_table([TRACE | {"label": text}]), newline=""))
    assert next(rows)["label"] == expected


@pytest.mark.parametrize("text", ["Ann", "a=b", "O'Neil", "", "7"])
def test_escape_formula_leaves_other_text_unchanged(text):
    assert escape_formula(text) == unescape_formula(text) == text


def test_write_svg_places_traces_side_by_side_and_escapes_labels():
    label = '</title><script>"&\x1b'
    svg = ElementTree.fromstring(
        serialize_svg([VECTOR_TRACES["loop"] | {"label": label}, VECTOR_TRACES["loop"]])
    )
    first, second = paths = svg.findall("{*}path")
    assert first.find("{*}title").text == '</title><script>"&\\x1b'
    assert svg.find(".//{*}script") is None
    left, right = (
        [float(n) for n in path.get("d").replace("M", " ").replace("L", " ").split()]
        for path in paths
    )
    assert max(left[::2]) < min(right[::2])
    assert left[1::2] == right[1::2]
    assert second.find("{*}title") is None
