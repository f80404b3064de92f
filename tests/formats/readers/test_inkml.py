import math

import pytest

from tests.support.sample_files import (
    INKML,
    build_inkml,
    get_read_error,
    read_channel,
    read_traces,
)


def test_read_inkml_applies_context_units_and_annotations():
    first = {"x": [10, 12, 15], "y": [-10, -8, -6], "t": [0, 500, 1000]}
    first |= {"pressure": [0.25, 0.5, 0.75], "azimuth": [math.pi / 2] * 3}
    second = {"x": [30], "y": [-4], "t": [2000], "pressure": [1], "azimuth": [math.pi]}
    assert read_traces("a.xml", INKML) == [
        {"input": "pen", "writer": "Ann", "item": "loop", "strokes": [first, second]}
    ]


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ("1 0 0,'2 0 9,3 0 9,!1 0 9", [1, 3, 6, 1]),
        ("1 0 0,'2 0 9,\"1 0 9,* 0 9,-9 0 9", [1, 3, 6, 10, 5]),
        ("1 0 0,* 0 9,#1F 0 9,-.5-1+9,", [1, 1, 31, -0.5]),
    ],
)
def test_read_inkml_decodes_values(points, expected):
    text = build_inkml("X Y T", f"<trace>{points}</trace>")
    assert read_channel("a.inkml", text, "x") == [expected]


def test_read_inkml_follows_tip_switch_and_continuation():
    body = '<trace>1 0 0 T,2 0 9 F,3 0 19 T</trace><trace continuation="end">4 0 29 T</trace>'
    assert read_channel("a.inkml", build_inkml("X Y T S", body), "x") == [[1], [3, 4]]


def test_read_inkml_uses_each_trace_s_own_format():
    contexts = "".join(
        f'<context xml:id="{order}"><traceFormat>'
        + "".join(f'<channel name="{name}"/>' for name in order)
        + "</traceFormat></context>"
        for order in ("XYT", "TXY")
    )
    body = '<trace contextRef="#TXY">1 2 3</trace><context contextRef="#XYT"/><trace>4 5 6</trace>'
    text = f"<ink><definitions>{contexts}</definitions>{body}</ink>"
    assert read_channel("a.inkml", text, "x") == [[2], [4]]


def test_read_inkml_resolves_each_definition_once():
    references = 'contextRef="#c{0}" inkSourceRef="#c{0}" traceFormatRef="#c{0}"'
    contexts = "".join(f'<context id="c{k}" {references.format(k + 1)}/>' for k in range(30))
    body = f'<definitions>{contexts}<inkSource id="c30"/></definitions>'
    text = build_inkml("X Y T", body + '<trace contextRef="#c0">1 2 3</trace>')
    assert read_channel("a.inkml", text, "t") == [[3]]


def test_read_inkml_takes_missing_times_from_sample_rate():
    text = "<ink><trace>1 2,3 4</trace><trace>5 6</trace></ink>"
    assert "`sample_rate`" in get_read_error("a.inkml", text)
    assert read_channel("a.inkml", text, "t", sample_rate=100) == [[0, 10], [20]]


@pytest.mark.parametrize(
    ("body", "expected_message"),
    [
        ("", "no trace element"),
        ("<trace>1 2 3 4</trace>", "more values than the 3 channels"),
        ("<trace>1 2 3,4 5</trace>", '"4 5" is not a valid point'),
        ("<trace>'1 2 3</trace>", "is not a valid point"),
        ("<trace>1 x 3</trace>", "is not a valid point"),
        ("<trace>1 ? 3</trace>", "unknown X, Y or T"),
        ('<trace contextRef="#a">1 2 3</trace>', '"a" cannot be resolved'),
        ('<context xml:id="a" contextRef="#a"/>', '"a" cannot be resolved'),
    ],
)
def test_read_inkml_error_names_the_cause(body, expected_message):
    assert expected_message in get_read_error("a.inkml", build_inkml("X Y T", body))


def test_read_inkml_converts_y_to_units_of_x():
    text = build_inkml("X Y T", "<trace>1 2 0</trace>")
    text = text.replace('"X"', '"X" units="mm"').replace('"Y"', '"Y" units="cm"')
    assert read_channel("a.inkml", text, "y") == [[20]]


@pytest.mark.parametrize("first_time", [5, 505])
def test_read_inkml_adds_time_offset_only_to_relative_times(first_time):
    text = build_inkml("X Y T", f'<trace timeOffset="500">1 2 {first_time}</trace>')
    assert read_channel("a.inkml", text, "t") == [[505]]


@pytest.mark.parametrize(
    ("declared", "actual"),
    [("UTF-8", "utf-16"), ("UTF-8", "cp1252"), ("utf-16", "utf-8"), ("ISO-8859-2", "iso8859-2")],
)
def test_read_inkml_accepts_file_saved_in_another_encoding(declared, actual):
    text = f'<?xml version="1.0" encoding="{declared}"?>{INKML.replace("Ann", "Miloš")}'
    assert read_traces("a.inkml", text.encode(actual))[0]["writer"] == "Miloš"
