"""Conversion of a device's pressure and pen angles to the trace file's units."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from generator.core.errors import InputError
from generator.core.text import quote_list, quote_text
from generator.core.warnings import InputWarning
from generator.formats.options import AzimuthOrigin, ReadOptions

#: One value per sample. None is a missing value.
ChannelValues = Sequence[float | None]
PEN_CHANNELS = ("pressure", "altitude", "azimuth")

#: Scores are invariant to a pressure factor that both traces share, so every file of unknown range
#: uses this one. Division by a power of two is exact.
_DEFAULT_MAX_PRESSURE = 65_536
#: Some touch screens report a fractional force that exceeds 1 only under firm pressure.
_MAX_FRACTIONAL_FORCE = 8
#: A range this wide counts integer levels, so it does not describe fractions of 1.
_MIN_LEVEL_COUNT = 100
_MAX_DEGREES = {"altitude": 90, "azimuth": 360}
#: Allows for rounding, such as a right angle stored as 1.571 radians.
_RADIAN_TOLERANCE_FACTOR = 1.005


class UncalibratedPressure(list[float | None]):
    """Pressure of unknown range. `build_trace` flags a trace that is built from it."""


@dataclass(frozen=True)
class RawChannel:
    """Pressure or an angle, as a file stores it."""

    #: The file's name for the channel.
    name: str
    values: ChannelValues
    #: Gives the position in the file of an index of `values`, for errors.
    format_location: Callable[[int], str]
    #: "radians" or "degrees", if the file states an angle's unit.
    unit: str | None = None
    #: The minimum and maximum, if the file states a pressure's range.
    value_range: tuple[float, float] | None = None


def convert_pen_channels(
    raw_channels: Mapping[str, RawChannel], options: ReadOptions
) -> tuple[dict[str, ChannelValues], list[InputWarning]]:
    """Return `raw_channels`, which are keyed by any of `PEN_CHANNELS`, in the trace file's units.

    The warnings name each range or unit that had to be assumed.

    Raises:
        InputError: A pressure is outside its range.
    """
    angles = {key: channel for key, channel in raw_channels.items() if key != "pressure"}
    channels, warnings = _convert_angles(angles)
    offset = get_args(AzimuthOrigin).index(options.azimuth_origin) * math.pi / 2
    if offset and "azimuth" in channels:
        channels["azimuth"] = _map_values(lambda a: (a + offset) % math.tau, channels["azimuth"])
    if "pressure" in raw_channels:
        channels["pressure"], range_warnings = _scale_pressure(raw_channels["pressure"], options)
        warnings = range_warnings + warnings
    return channels, warnings


def is_valid_angle(angle: float, channel: str, unit: str) -> bool:
    """Return whether `angle`, in "degrees" or "radians", can be an "altitude" or "azimuth"."""
    degrees = _MAX_DEGREES[channel]
    limit = degrees if unit == "degrees" else math.radians(degrees) * _RADIAN_TOLERANCE_FACTOR
    return abs(angle) <= limit


def _scale_pressure(
    pressure: RawChannel, options: ReadOptions
) -> tuple[ChannelValues, list[InputWarning]]:
    distinct_values = {value for value in pressure.values if value is not None}
    if not distinct_values:
        return pressure.values, []
    known_range = pressure.value_range or _infer_pressure_range(distinct_values, options)
    minimum, maximum = known_range or (0, _DEFAULT_MAX_PRESSURE)
    for extreme in (max(distinct_values), min(distinct_values)):
        if not minimum <= extreme <= maximum:
            hint = "" if pressure.value_range else " Set `pressure_range` to the device's range."
            raise InputError(
                f"{pressure.format_location(pressure.values.index(extreme))}: the pressure "
                f"{extreme:g} is outside {minimum:g} to {maximum:g}.{hint}"
            )
    if minimum >= maximum:
        raise InputError(
            f"The range of {quote_text(pressure.name)} must have a minimum below its maximum."
        )
    values = _map_values(lambda value: (value - minimum) / (maximum - minimum), pressure.values)
    if known_range:
        return values, []
    warning = InputWarning("pressure-range-assumed", {"divisor": maximum})
    return UncalibratedPressure(values), [warning]


def _infer_pressure_range(values: set[float], options: ReadOptions) -> tuple[float, float] | None:
    """Return the range of `values` in a file that states none, or None if it is unknown."""
    largest = max(values)
    is_fractional = largest <= _MAX_FRACTIONAL_FORCE and any(value % 1 for value in values)
    if not options.pressure_range:
        return (0, 1) if largest <= 1 or is_fractional else None
    # The option is then meant for another file of the same command.
    if largest <= 1 and is_fractional and options.pressure_range[1] >= _MIN_LEVEL_COUNT:
        return 0, 1
    return options.pressure_range


def _convert_angles(
    angles: Mapping[str, RawChannel],
) -> tuple[dict[str, ChannelValues], list[InputWarning]]:
    """Convert `angles` to radians. No score uses angles, so a missing unit is only a warning."""
    unitless_angles = {key: angle for key, angle in angles.items() if angle.unit is None}
    detected_unit = detect_angle_unit({key: angle.values for key, angle in unitless_angles.items()})
    radians = {
        key: _map_values(math.radians, angle.values) if unit == "degrees" else angle.values
        for key, angle in angles.items()
        if (unit := angle.unit or detected_unit)
    }
    if not unitless_angles:
        return radians, []
    code = "angle-unit-assumed" if detected_unit else "angles-dropped"
    names = quote_list([angle.name for angle in unitless_angles.values()])
    return radians, [InputWarning(code, {"columns": names, "unit": detected_unit})]


def detect_angle_unit(angles_by_channel: Mapping[str, ChannelValues]) -> str | None:
    """Return the first of "radians" and "degrees" in which every angle is valid, or None."""
    maxima = {
        channel: max(map(abs, filter(None, angles)), default=0)
        for channel, angles in angles_by_channel.items()
    }
    for unit in ("radians", "degrees"):
        if all(is_valid_angle(maximum, channel, unit) for channel, maximum in maxima.items()):
            return unit
    return None


def _map_values(convert: Callable[[float], float], values: ChannelValues) -> ChannelValues:
    return [None if value is None else convert(value) for value in values]
