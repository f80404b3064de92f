"""Recognition of a column's role, unit and value range from its heading."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

_MAX_HEADING_LENGTH = 80

# These patterns match a lower-case heading with punctuation replaced by one space. A space in a
# pattern is optional, so "pen down" also matches "pen_down" and "penDown".
_AXIS_TEMPLATE = (
    "((pen|pos|position|coord|coordinate|client|page|offset|screen|canvas|mouse|touch|point) )?"
    "{}( (pos|position|coord|coordinate|axis|value)s?)?"
)
_NUMBER_SUFFIX = "( (id|index|idx|number|num|no|nr|order))?"
_ROLE_NAMES = {
    "x": _AXIS_TEMPLATE.format("x"),
    "y": _AXIS_TEMPLATE.format("y"),
    "t": "((elapsed|relative|unix|epoch|event|sample) )?(ts?|times?|time stamps?|date time)"
    "|(time )?elapsed|epoch",
    "pressure": "((pen|tip|normal|normali[sz]ed|axial) )?(p|f|press|pressure|force)( levels?)?",
    "altitude": "(pen )?(altitude|alt|elevation)( angle)?",
    "azimuth": "(pen )?(azimuth|azim|az)( angle)?",
    "stroke": f"strokes?{_NUMBER_SUFFIX}",
    "stroke_end": "stroke end|end of stroke",
    "down": "(is )?(pen )?(down|contact|touching|drawing)( flag)?|(pen|tip) (state|status)"
    "|pen|on surface|in contact|tip switch",
    "button": "buttons?|button (state|status)",
    "eraser": "(is )?eraser",
    "up": "(is )?(pen up|in air|hover|hovering)( flag)?",
    "trace": f"(trace|trial|signature){_NUMBER_SUFFIX}",
    "label": "label",
    "input": "input( type)?|pointer type|tool( type)?",
    "writer": f"(writer|subject|participant|user){_NUMBER_SUFFIX}",
    "item": "item",
    "repetition": "repetition|rep",
    "saved_at": "saved at",
    "uncalibrated_pressure": "uncalibrated pressure",
    "device": "device( (id|name))?",
    "forged": "(is )?(forged|forgery)",
    **{key: key for key in ("credit", "session", "synthetic")},
}
_ANGLE_UNITS = {"radians": "rad|radians?", "degrees": "deg|degs|degrees?"}
_METRE = "met(er|re)s?"
_LENGTH_UNITS = {
    "px": "px|pixels?",
    "um": f"[uμ]m|microns?|micro {_METRE}",
    "mm": f"mm|milli {_METRE}",
    "cm": f"cm|centi {_METRE}",
    "m": f"(?<![a-z])m|{_METRE}",
    "in": "in|inch|inches",
    "pt": "pt",
}
_ROLE_UNITS = {
    "t": {
        # Only a separate "s" is a unit: "timestamps" is a plural.
        "s": "(?<![a-z])s|secs?|seconds?",
        "ms": "ms|msecs?|millis|milli secs?|milli seconds?",
        "us": "[uμ]s|[uμ]secs?|micros|micro seconds?",
        "ns": "ns|nsecs?|nanos|nano seconds?",
    },
    "x": _LENGTH_UNITS,
    "y": _LENGTH_UNITS,
    "pressure": {"percent": "percent|pct", "device": "n|newtons?|raw|norm|normali[sz]ed"},
    "altitude": _ANGLE_UNITS,
    "azimuth": _ANGLE_UNITS,
}
_RANGE_PATTERN = re.compile(
    r"(?<![0-9.])([0-9]+(?:\.[0-9]+)?) ?(?:-|–|\.\.|to|_) ?([0-9]+(?:\.[0-9]+)?)"
)
_BRACKETS_PATTERN = re.compile(r"[(\[](.*)[)\]]")
_DIRECTION_PATTERN = re.compile(r"(?<![a-z])(up|down)(wards?)?(?![a-z])")
#: A spreadsheet's number format, such as mm:ss.000.
_CLOCK_FORMAT_PATTERN = re.compile(r"(h{1,2}:)?m{1,2}:ss([.,][f0sm]+)?")
_SYMBOL_WORDS = str.maketrans({"%": " percent", "°": " deg"})


@cache
def _compile_role_pattern(role: str) -> re.Pattern[str]:
    """Return the pattern of a heading for `role`. It has one named group per unit."""
    units = "|".join(f"(?P<{unit}>{words})" for unit, words in _ROLE_UNITS.get(role, {}).items())
    pattern = f"({_ROLE_NAMES[role]})"
    if role == "t":
        # A unit alone, such as "ms", is a time heading. The time origin is ignored.
        origin = "( (unix|epoch|utc|(since|from) (start|epoch)))?"
        pattern += f"?{origin}( (in )?({units}))?{origin}"
    elif units:
        pattern += f"( (in )?({units}))?"
    return re.compile(pattern.replace(" ", " ?"))


@dataclass(frozen=True)
class Heading:
    text: str
    #: Empty if the heading is not recognised.
    role: str = ""
    unit: str | None = None
    #: The range in a heading such as "Pressure (0-1023)".
    value_range: tuple[float, float] | None = None
    #: The direction in a heading such as "y (up)".
    y_axis: str | None = None


@lru_cache(maxsize=1024)
def classify_heading(text: str) -> Heading:
    """Return the role, unit, range and direction that the heading `text` states."""
    if len(text) > _MAX_HEADING_LENGTH:
        return Heading(text.strip())
    name = unicodedata.normalize("NFKC", text).casefold().translate(_SYMBOL_WORDS)
    name = _CLOCK_FORMAT_PATTERN.sub("", name)
    bounds, direction = _RANGE_PATTERN.search(name), _DIRECTION_PATTERN.search(name)
    value_range = (float(bounds[1]), float(bounds[2])) if bounds else None
    for variant in (name, _BRACKETS_PATTERN.sub("", name)):
        for role in _ROLE_NAMES:
            rest = _DIRECTION_PATTERN.sub("", variant) if role == "y" else variant
            words = " ".join(re.findall(r"[^\W_]+", _RANGE_PATTERN.sub("", rest)))
            # A time heading must match in full: "Time (min)" and "Time (0.1 s)" have units that
            # `time_unit` cannot express.
            if role == "t" and (value_range or variant != name or words == "s"):
                continue
            if words and (match := _compile_role_pattern(role).fullmatch(words)):
                unit = next((unit for unit, word in match.groupdict().items() if word), None)
                if role in ("x", "y") and variant != name and not unit:
                    unit = "other"
                y_axis = direction[1] if direction and role == "y" else None
                return Heading(text.strip(), role, unit, value_range, y_axis)
    return Heading(text.strip())
