import base64
import math

import pytest

from tests.support.sample_files import (
    ISO,
    build_iso_record,
    build_iso_xml,
    get_read_error,
    read_channel,
    read_traces,
    read_warnings,
)

XYT_HEADER = "C100 00 00 80CFA0"


@pytest.mark.parametrize("data", [ISO, b"\x20\x04wrapper" + ISO + b"\0"])
def test_read_iso19794_starts_stroke_at_zero_force(data):
    assert read_traces("a.bin", data)[0] == {
        "input": "pen",
        "strokes": [
            {"x": [-5, 6, 7], "y": [7, 8, 9], "t": [0, 5, 10], "pressure": [0, 0.25, 1]},
            {"x": [50, 51], "y": [60, 61], "t": [15, 20], "pressure": [0, 0.5]},
        ],
    }


def test_read_iso19794_drops_consecutive_zero_force_samples():
    samples = [(x, 0, force) for x, force in enumerate([9, 0, 0, 0, 9, 0])]
    assert read_channel("a.sdi", build_iso_record("C0C0 00 00 84BC80 00", "H", samples), "x") == [
        [0],
        [3, 4],
    ]


def test_read_iso19794_flips_y_and_warns_of_direction():
    assert read_channel("a.sdi", ISO, "y", y_axis="up")[0] == [-7, -8, -9]
    assert "growing upward" in read_warnings("a.sdi", ISO, y_axis="up")["y-axis-assumed"]


@pytest.mark.parametrize("switch_code", "BH")
@pytest.mark.parametrize(("flags", "trailer"), [(0, b""), (0x80, b"\0\3abc"), (1, b"\0\0")])
def test_read_iso19794_accepts_one_or_two_byte_tip_switch(switch_code, flags, trailer):
    samples = [(x, 0, 10 * x, down) for x, down in enumerate([1, 1, 0, 1])]
    data = build_iso_record("C120 00 00 80CFA0 00", f"H{switch_code}", samples, flags, trailer)
    assert read_channel("a.sdi", data, "t") == [[0, 10], [30]]


def test_read_iso19794_unwraps_clock_overflow():
    data = build_iso_record(XYT_HEADER, "H", [(0, 0, 65530), (1, 1, 4), (2, 2, 3)])
    assert read_channel("a.sdi", data, "t") == [[65530, 65540, 65539]]


def test_read_iso19794_requires_time_unit_for_unscaled_time():
    data = build_iso_record("C080 00 00 00", "H", [(0, 0, 0), (1, 1, 7), (2, 2, 8)])
    assert "`time_unit`" in get_read_error("a.sdi", data)
    assert read_channel("a.sdi", data, "t", time_unit="ms") == [[0, 7, 15]]


def test_read_iso19794_preserves_aspect_ratio_of_scaled_axes():
    data = build_iso_record("C100 808800 808000 80CFA0", "H", [(10, 10, 0)])
    assert read_channel("a.sdi", data, "y") == [[20]]


def test_read_iso19794_reads_angles_and_warns_of_dropped_channels():
    data = build_iso_record(
        "E106 00 00 18 0001 0002 80CFA0 808800 00", "HHHH", [(0, 0, 5, 9, 360, 45)]
    )
    (stroke,) = read_traces("a.sdi", data)[0]["strokes"]
    assert stroke == {"x": [0], "y": [0], "t": [9], "azimuth": [math.pi], "altitude": [math.pi / 4]}
    assert read_warnings("a.sdi", data)["record-parts-dropped"] == "Dropped from the record: Z."


@pytest.mark.parametrize(
    ("data", "expected_message"),
    [
        (ISO.replace(b" 10", b"020"), 'version "020". Only the 2007 edition'),
        (ISO[:15], "truncated inside its header"),
        (ISO[:-1], "29 bytes cannot hold its 5 samples"),
        (ISO + bytes(6), "6 more bytes follow"),
        (build_iso_record("C000 00 00", "", [(0, 0)]), "no times"),
        (build_iso_record("8100 00 00", "", [(0, 0)]), "no X and Y"),
        (build_iso_record(XYT_HEADER, "H", []), "no strokes"),
        (b"something else", 'no "SDI"'),
    ],
)
def test_read_iso19794_error_names_the_cause(data, expected_message):
    assert expected_message in get_read_error("a.sdi", data)


XML_POINTS = "".join(
    f"<SamplePoint><PenTipCoord><X>{k}</X><Y>0</Y></PenTipCoord><TimeChannel>{k}</TimeChannel>"
    f"<FChannel>{force}</FChannel></SamplePoint>"
    for k, force in enumerate([5, 6, 0, 7])
)


def test_read_xml_record_drops_zero_force_and_needs_a_time_scale():
    assert read_channel("a.xml", build_iso_xml(XML_POINTS, T=100), "t") == [[0, 10], [30]]
    assert "`time_unit`" in get_read_error("a.xml", build_iso_xml(XML_POINTS))
    assert read_channel("a.xml", build_iso_xml(XML_POINTS), "t", time_unit="ms") == [[0, 1], [3]]
    text = build_iso_xml(XML_POINTS.replace("<X>1</X>", ""), T=100)
    assert 'the value of "X" is missing' in get_read_error("a.xml", text)


def test_read_bir_reads_each_binary_or_xml_record():
    xml = build_iso_xml(XML_POINTS, T=100).encode()
    blocks = (f"<BIR><BDB>{base64.encodebytes(data).decode()}</BDB></BIR>" for data in (ISO, xml))
    expected = read_traces("a.sdi", ISO) + read_traces("a.xml", xml)
    assert read_traces("a.xml", f"<BIR>{''.join(blocks)}</BIR>") == expected
    assert "not valid base64" in get_read_error("a.xml", "<BIR><BDB>é</BDB></BIR>")
    assert "no ISO/IEC 19794-7 record" in get_read_error("a.xml", "<BIR/>")
