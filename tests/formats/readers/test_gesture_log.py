import pytest

from tests.support.sample_files import (
    XML,
    get_read_error,
    read_channel,
    read_traces,
)

MULTISTROKE_TRACE = {
    "input": "touch",
    "writer": "12",
    "item": "P (fast)",
    "repetition": 5,
    "strokes": [{"x": [1, 3.5], "y": [2, 4], "t": [1000, 1016]}, {"x": [5], "y": [6], "t": [1200]}],
}


@pytest.mark.parametrize(
    "text",
    [
        XML,
        "\ufeff" + XML.replace("\n", "\r\n"),
        XML.replace("Point X", "point x").replace("Subject", "SUBJECT"),
        XML.replace("3.5", " 3,5 "),
        XML.replace("<Gesture", '<Gesture xmlns="urn:example"'),
        XML.replace("</Gesture>", "<Stroke/><!-- none --></Gesture>"),
        XML.replace("utf-8", "utf-16").encode("utf-16"),
    ],
)
def test_read_gesture_log_takes_metadata_from_attributes(text):
    assert read_traces("renamed.xml", text) == [MULTISTROKE_TRACE]


def test_read_gesture_log_reads_unistroke_as_one_stroke():
    text = '<Gesture Name="arrow07" Subject="2" Speed="slow"><Point X="1" Y="2" T="3"/></Gesture>'
    (trace,) = read_traces("log", text)
    assert trace.pop("strokes") == [{"x": [1], "y": [2], "t": [3]}]
    assert trace == {"input": "unknown", "writer": "2", "item": "arrow (slow)", "repetition": 7}


def test_read_gesture_log_maps_stylus_to_pen():
    assert read_traces("a.xml", XML.replace("finger", "Stylus"))[0]["input"] == "pen"


def test_read_gesture_log_keeps_varying_pressure():
    text = XML.replace('"128"', '"64"', 1)
    assert read_channel("a.xml", text, "pressure", pressure_range=(0, 256)) == [[0.25, 0.5], [0.5]]


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ('<!DOCTYPE g [<!ENTITY a "b">]><Gesture Name="&a;"/>', "entities"),
        ('<!DOCTYPE g SYSTEM "absent.dtd"><Gesture/>', "entities"),
        ('<Gesture Name="&a;"/>', "undefined entity"),
        ("<Gesture>" + "<a>" * 100_000, "32 levels"),
        (XML.replace("</Stroke>", "", 1), "Line 10: the file is not valid XML: mismatched tag."),
        (XML.replace("utf-8", "klingon"), "encoding"),
        (XML.replace(' T="1016"', ""), 'Line 5: the value of "T" is missing.'),
        (XML.replace("3.5", "wide"), 'Line 5: "wide" in column "X" is not a number.'),
        ("<svg/>", 'root element "svg". The readable formats are'),
        ("<Gesture><Gesture/></Gesture>", "a second gesture"),
        ("<Gesture/>", "no strokes"),
    ],
    ids=lambda value: value[:30],
)
def test_read_gesture_log_error_names_the_cause(text, expected_message):
    assert expected_message in get_read_error("a.xml", text)
