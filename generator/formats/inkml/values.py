"""Decoding of the text of an InkML `trace`: points, with first and second differences."""

import re

from generator.core.text import quote_text
from generator.formats.parsing.xml_tree import Element

#: Captures a mode and a value, or else an invalid character. A sign can be the only separator.
_TOKEN_PATTERN = re.compile(
    r"""([!'"]?)\s*+"""
    r"([-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?|-?#[0-9A-Fa-f]{1,12}|[TF*?])"
    r"|(\S)"
)
_BOOLEAN_VALUES = {"T": 1.0, "F": 0.0}


class _ChannelDecoder:
    """One channel's values. A mode holds until the next one: explicit (!), or a difference."""

    def __init__(self) -> None:
        self.values: list[float | None] = []
        self._mode = "!"
        self._value: float | None = None
        self._velocity = self._acceleration = 0.0

    def append(self, mode: str, token: str) -> bool:
        """Decode `token`. Return False if it is relative to a value that does not exist."""
        if token == "?":
            self.values.append(None)
            return True
        self._mode = mode or self._mode
        if self._value is None:
            if token == "*" or self._mode != "!":
                return False
            self._value = _parse_number(token)
        elif self._mode == "!":
            value = self._value if token == "*" else _parse_number(token)
            self._velocity, self._value = value - self._value, value
        else:
            if token != "*" and self._mode == "'":
                self._velocity = _parse_number(token)
            elif self._mode == '"':
                self._acceleration = self._acceleration if token == "*" else _parse_number(token)
                self._velocity += self._acceleration
            self._value += self._velocity
        self.values.append(self._value)
        return True

    def repeat(self) -> None:
        """Append the previous value, for a channel that a point omits."""
        self.values.append(self.values[-1] if self.values else None)


def decode_points(
    trace: Element, channel_count: int, regular_count: int
) -> list[list[float | None]]:
    """Return the values of each channel in `trace`. None is an unknown value.

    Raises:
        InputError: A value is invalid, or a point has fewer than `regular_count` values or more
            than `channel_count`.
    """
    decoders = [_ChannelDecoder() for _ in range(channel_count)]
    for point in map(str.strip, trace.text.removesuffix(",").split(",")):
        # Each token is checked as it is found, so that a long invalid point fails at once.
        tokens = _TOKEN_PATTERN.finditer(point)
        for index, decoder in enumerate(decoders):
            if not (token := next(tokens, None)) and index >= regular_count:
                decoder.repeat()
            elif not token or token[3] or not decoder.append(token[1], token[2]):
                raise trace.create_error(
                    f"{quote_text(point)} is not a valid point of {regular_count} values."
                )
        if next(tokens, None):
            raise trace.create_error(
                f"the point {quote_text(point)} has more values than the {channel_count} channels "
                "of its traceFormat."
            )
    return [decoder.values for decoder in decoders]


def _parse_number(token: str) -> float:
    if "#" in token:
        return int(token.replace("#", ""), 16)
    return _BOOLEAN_VALUES[token] if token in _BOOLEAN_VALUES else float(token)
