"""Trace types, as stored in a trace file, and their limits.

The page receives every upper-case name in this module as a constant.
"""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict, get_args

from generator.core.settings import SettingChanges

FORMAT = "unrepeatable"
VERSION = 1

MAX_BYTES = 2_000_000
MAX_SAMPLES = 20_000
#: Every stroke is allocated at least two points, so this limits the cost matrix to 1,024 by 1,024.
MAX_STROKES = 512
MAX_MAGNITUDE = 1e15
MAX_DEPTH = 32

#: In a trace from another program, the plausible mean interval between samples within strokes.
MIN_MEAN_INTERVAL_MS = 0.05
MAX_MEAN_INTERVAL_MS = 1000
#: The mean interval is checked only over at least this many steps.
MIN_CHECKED_STEPS = 10

#: A file is parsed as JSON if it is named *.json or if this matches after any UTF-8 BOM. One
#: bracket is not sufficient, because a table's title or first heading may start with one.
#: The syntax is common to JavaScript and Python, for both `str` and `bytes`.
JSON_START_PATTERN = r'^[\t-\r ]*(?:\{[\t-\r ]*["}]|\[[\t-\r ]*[\[{\]])'

Input = Literal["pen", "touch", "mouse", "unknown"]
INPUTS: tuple[Input, ...] = get_args(Input)
COLUMNS = ("x", "y", "t", "pressure", "altitude", "azimuth")
TEXT_KEYS = ("label", "writer", "item", "repetition", "device", "credit", "session", "saved_at")
FLAG_KEYS = ("forged", "synthetic", "uncalibrated_pressure")


class Stroke(TypedDict):
    """Columns of equal length: y down, milliseconds, pressure 0 to 1, angles in radians."""

    x: list[float]
    y: list[float]
    t: list[float]
    pressure: NotRequired[list[float]]
    altitude: NotRequired[list[float]]
    azimuth: NotRequired[list[float]]


class Trace(TypedDict):
    input: Input
    strokes: list[Stroke]
    label: NotRequired[str]
    writer: NotRequired[str | int]
    item: NotRequired[str | int]
    repetition: NotRequired[str | int]
    device: NotRequired[str]
    credit: NotRequired[str]
    session: NotRequired[str]
    #: ISO 8601.
    saved_at: NotRequired[str]
    forged: NotRequired[bool]
    synthetic: NotRequired[bool]
    #: True if the device's pressure range was unknown, so that the scale is arbitrary.
    uncalibrated_pressure: NotRequired[bool]


class TraceFile(TypedDict):
    traces: list[Trace]
    #: Only the settings that the file states.
    settings: SettingChanges


def has_varying_pressure(strokes: Iterable[Stroke]) -> bool:
    """Return whether `strokes` have more than two distinct pressure values.

    Hardware without a pressure sensor reports two: 0.5 while pressed and 0 on release.
    """
    return len({value for stroke in strokes for value in stroke.get("pressure", ())}) > 2
