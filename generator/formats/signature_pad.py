"""Reader for signature_pad's `toData()`, versions 2 to 5. The page has an equivalent reader."""

import re
from typing import Any, cast

from generator.core.errors import create_input_error
from generator.core.trace import Stroke, Trace
from generator.core.validation import validate_counts, validate_trace
from generator.formats.strokes import infer_input

_DECIMAL_PATTERN = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_POINT_KEYS = {"x": "x", "y": "y", "t": "time", "pressure": "pressure"}


def read_signature_pad(groups: list[Any]) -> Trace:
    """Return the validated trace for parsed point `groups`, or raise `InputError`."""
    points_by_stroke = _extract_points(groups)
    # Checked first, because building the channels of a file far over the limits takes seconds.
    validate_counts(points_by_stroke, 1)
    strokes = [
        {
            channel: [_coerce_number(point.get(key)) for point in points]
            for channel, key in _POINT_KEYS.items()
            if channel in ("x", "y") or any(point.get(key) is not None for point in points)
        }
        for points in points_by_stroke
    ]
    trace = validate_trace({"strokes": strokes}, 1)
    for stroke in trace["strokes"]:
        _drop_repeated_point(stroke)
    trace["input"] = infer_input(trace["strokes"])
    return trace


def _drop_repeated_point(stroke: Stroke) -> None:
    """Versions 2.2.1 to 2.3.2 end a stroke with a copy of its third-last point, or its first."""
    points = list(zip(stroke["x"][-4:], stroke["y"][-4:], stroke["t"][-4:], strict=True))
    if points[-1] in points[:-2] and points[-1] != points[-2]:
        for values in cast(dict[str, list[float]], stroke).values():
            values.pop()


def _extract_points(groups: list[Any]) -> list[list[dict[str, Any]]]:
    """Return the points of each non-empty group."""
    points_by_stroke = []
    for stroke_number, group in enumerate(groups, 1):
        # Version 2 stores a stroke as a bare list of points.
        points = group.get("points") if isinstance(group, dict) else group
        if not isinstance(points, list):
            raise create_input_error("not-traces")
        for point in points:
            if not isinstance(point, dict):
                raise create_input_error("not-traces")
        if points:
            if points is not group and group.get("compositeOperation") == "destination-out":
                raise create_input_error("erased", stroke=stroke_number)
            points_by_stroke.append(points)
    return points_by_stroke


def _coerce_number(value: Any) -> Any:
    """Convert a decimal string to a float. signature_pad itself accepts such coordinates."""
    return float(value) if isinstance(value, str) and _DECIMAL_PATTERN.fullmatch(value) else value
