"""Small synthetic files of each format, and helpers that read them."""

import struct
from pathlib import Path

import pytest

from generator import InputError
from generator.formats.options import ReadOptions
from generator.formats.reading import parse_file

CASES_DIRECTORY = Path(__file__).parents[1] / "formats" / "cases"

STROKES = [
    {"x": [10, 12.5, 20], "y": [5, 7.25, 9], "t": [0, 8, 17], "pressure": [0.25, 0.5, 0.75]},
    {"x": [30, 1234.5], "y": [-2, 4], "t": [100, 1001], "pressure": [1, 0.5]},
]
TRACE = {"input": "pen", "strokes": STROKES}

CSV = """\
x,y,t (ms),pressure,stroke
10,5,0,0.25,1
12.5,7.25,8,0.5,1
20,9,17,0.75,1
30,-2,100,1,2
1234.5,4,1001,0.5,2
"""

SVC = """\
4
100 200 5000 0 900 450 1023
110 220 5010 1 1800 900 0
300 400 5200 0 0 300 341
310 390 5210 1 0 300 682
"""

XML = """\
<?xml version="1.0" encoding="utf-8"?>
<Gesture Name="P~05" Subject="12" InputType="finger" Speed="FAST" NumPts="3">
  <Stroke index="1">
    <Point X="1" Y="2" T="1000" Pressure="128" />
    <Point X="3.5" Y="4" T="1016" Pressure="128" />
  </Stroke>
  <Stroke index="2">
    <Point X="5" Y="6" T="1200" Pressure="128" />
  </Stroke>
</Gesture>
"""


def build_iso_record(header, layout, samples, flags=0, trailer=b""):
    """Return an ISO/IEC 19794-7 record.

    `header` is the inclusion bits and channel descriptions in hexadecimal, and `layout` is the
    `struct` format of the channels after X and Y.
    """
    body = b"".join(
        struct.pack(f">HH{layout}", x + 32768, y + 32768, *values) for x, y, *values in samples
    )
    sample_count = len(samples).to_bytes(3)
    return b"SDI\0 10\0" + bytes.fromhex(header) + bytes([0, flags]) + sample_count + body + trailer


#: X, Y, 200 samples a second, and force from 0 to 512.
ISO = build_iso_record(
    "C0C0 80EB89 80EB89 84BC80 6000000200",
    "H",
    [(-5, 7, 0), (6, 8, 128), (7, 9, 512), (50, 60, 0), (51, 61, 256)],
)


def build_iso_xml(points, **scales):
    """Return an XML record. `scales` has the scaling value of each described channel."""
    descriptions = "".join(
        f"<{name}ChannelDescription><ScalingValue>{scale}</ScalingValue></{name}ChannelDescription>"
        for name, scale in scales.items()
    )
    return (
        f"<SignatureSignTimeSeries><Representation>{descriptions}{points}</Representation>"
        "</SignatureSignTimeSeries>"
    )


def build_inkml(channel_names, body):
    channels = "".join(f'<channel name="{name}"/>' for name in channel_names.split())
    return f"<ink><traceFormat>{channels}</traceFormat>{body}</ink>"


#: Definitions, references and differences, in the style of Microsoft Office.
INKML = """\
<i:ink xmlns:i="http://www.w3.org/2003/InkML">
<i:annotation type="writer">Ann</i:annotation><i:annotation type="truth">loop</i:annotation>
<i:definitions><i:context xml:id="ctx0"><i:inkSource xml:id="src0"><i:traceFormat>
<i:channel name="X"/><i:channel name="Y" orientation="-ve"/><i:channel name="F" max="100"/>
<i:channel name="T" units="s"/><i:channel name="OA" units="deg"/></i:traceFormat>
<i:channelProperties><i:channelProperty channel="X" name="resolution" value="1000"/>
<i:channelProperty channel="Y" name="resolution" value="500"/></i:channelProperties>
</i:inkSource></i:context></i:definitions>
<i:traceGroup contextRef="#ctx0"><i:annotation type="truth">part</i:annotation>
<i:trace>10 5 25 0 90,'2'-1'25!0.5 90,"1"0"0 1 90</i:trace>
<i:trace type="penUp">0 0 0 1.2 0</i:trace>
<i:trace timeOffset="2000">30 2 100 0 180</i:trace></i:traceGroup></i:ink>
"""


def read_sample_file(name, content, **options):
    """Return the result of `parse_file` for text or bytes."""
    data = content if isinstance(content, bytes) else content.encode()
    return parse_file(name, data, ReadOptions(**options))


def read_traces(name, content, **options):
    return read_sample_file(name, content, **options)["traces"]


def read_channel(name, content, channel, **options):
    """Return one channel of a file's only trace, as a list per stroke."""
    (trace,) = read_traces(name, content, **options)
    return [stroke.get(channel) for stroke in trace["strokes"]]


def read_warnings(name, content, **options):
    """Return a file's warning messages by code."""
    warnings = read_sample_file(name, content, **options)["warnings"]
    return {warning.code: warning.message for warning in warnings}


def get_read_error(name, content, **options):
    """Return the message of the `InputError` that reading must raise."""
    with pytest.raises(InputError) as exception_info:
        read_sample_file(name, content, **options)
    return str(exception_info.value)
