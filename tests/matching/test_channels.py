import pytest

from generator.matching.channels import find_measured_channels, remove_unshared_channels
from tests.support.study_samples import make_trace

PRESSURE = {"pressure": [0.1, 0.5, 0.3]}
ANGLES = {"altitude": [1, 1, 1], "azimuth": [0.1, 0.2, 0.2]}


def make_trace_with_channels(*stroke_channels):
    trace = make_trace(*[[(0, 0), (1, 1), (2, 0)]] * len(stroke_channels))
    for stroke, channels in zip(trace["strokes"], stroke_channels, strict=True):
        stroke.update(channels)
    return trace


@pytest.mark.parametrize(
    ("stroke_channels", "expected"),
    [
        ([PRESSURE | ANGLES], {"pressure", "altitude", "azimuth"}),
        ([PRESSURE | ANGLES, PRESSURE], {"pressure"}),
        ([{"pressure": [0.5, 0.5, 0], "altitude": [1] * 3, "azimuth": [0] * 3}], set()),
        ([{"altitude": [1] * 3, "azimuth": [2] * 3}], {"altitude", "azimuth"}),
        ([{"azimuth": ANGLES["azimuth"]}], set()),
    ],
    ids=["all", "angles on one stroke", "placeholders", "steady pen", "azimuth only"],
)
def test_find_measured_channels(stroke_channels, expected):
    assert find_measured_channels(make_trace_with_channels(*stroke_channels)) == expected


def test_remove_unshared_channels_keeps_intersection_and_does_not_modify_input():
    traces = [make_trace_with_channels(channels) for channels in (PRESSURE | ANGLES, PRESSURE)]
    assert remove_unshared_channels(traces) == [traces[1], traces[1]]
    assert "azimuth" in traces[0]["strokes"][0]
