"""Placeholders: `{path}` or `{path:format}` in a template, resolved in a nested context.

`site_src/js/core/placeholders.js` produces identical text.
"""

import re
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from generator.core.messages import WORDS

PLACEHOLDER_PATTERN = re.compile(r"\{([a-z][\w.]*)(?::(\w+))?\}", re.ASCII)
#: Precise enough to hold every integer digit of the largest float.
_DECIMAL_CONTEXT = Context(prec=400, rounding=ROUND_HALF_UP)


def render_placeholders(
    template: str, context: Mapping[str, Any], words: Mapping[str, Any] = WORDS
) -> str:
    """Return `template` with each placeholder replaced by its formatted value in `context`."""

    def render_placeholder(match: re.Match[str]) -> str:
        value = get_by_path(context, match[1])
        text = format_value(value, match[2], words)
        return words["keywords"][text] if value is None or isinstance(value, bool) else text

    return PLACEHOLDER_PATTERN.sub(render_placeholder, template)


def get_by_path(context: Any, path: str) -> Any:
    """Return the value at the dotted `path` in `context`, or None if a key is missing."""
    value = context
    for key in path.split("."):
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def list_formats(words: Mapping[str, Any]) -> list[str]:
    """Return the named formats that a page's placeholders may use."""
    return ["count", "percent", "score", "seconds", *words["nouns"]]


def format_value(
    value: Any, format_spec: str | None = None, words: Mapping[str, Any] = WORDS
) -> str:
    """Return `value` as text, rounding half up.

    `format_spec` is a number of decimals, `count` (grouped in thousands), `score` (short),
    `percent` (whole, but never rounded to 0 or 100), `seconds` (from milliseconds), or a noun
    to count, as in "1 stroke" and "2 strokes". `words` has the nouns of the page; any other noun
    takes an "s". None and booleans give the codes "none", "true" and "false".
    """
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return value
    if format_spec == "count" or (format_spec == "score" and value >= 100):
        return f"{int(_format_fixed(value, 0)):,}"
    if format_spec == "score":
        return _format_fixed(value, _get_score_decimals(value))
    if format_spec == "percent":
        return _format_percent(value)
    if format_spec == "seconds":
        return _format_fixed(value / 1000, 2)
    if format_spec and format_spec.isdigit():
        return _format_fixed(value, int(format_spec))
    if format_spec:
        return _format_noun(value, format_spec, words)
    return _format_fixed(value, 9).rstrip("0").rstrip(".")


def _format_noun(count: float, noun: str, words: Mapping[str, Any]) -> str:
    forms = words["nouns"].get(noun, {"one": f"{{count}} {noun}", "other": f"{{count}} {noun}s"})
    template = forms["one" if count == 1 else "other"]
    return render_placeholders(template, {"count": format_value(count, "count")})


def _format_percent(value: float) -> str:
    if 0 < value < 1:
        return "<1"
    return ">99" if 99 < value < 100 else _format_fixed(value, 0)


def _get_score_decimals(value: float) -> int:
    if value == 0:
        return 0
    if value >= 1:
        return 2
    return 3 if value >= 0.001 else 6


def _format_fixed(value: float, decimals: int) -> str:
    rounded = _DECIMAL_CONTEXT.quantize(Decimal(value), Decimal(1).scaleb(-decimals))
    return f"{rounded if rounded else abs(rounded):f}"
