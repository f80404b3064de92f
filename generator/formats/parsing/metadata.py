"""Parsing of a trace's metadata from text, as in a table's cells or InkML annotations."""

import re

from generator.core.trace import FLAG_KEYS
from generator.formats.parsing.booleans import BOOLEAN_WORDS, FORGED_WORDS, parse_flag
from generator.formats.parsing.columns import Column
from generator.formats.strokes import INPUT_ALIASES

_INTEGER_PATTERN = re.compile(r"\s*(0|[1-9][0-9]{0,14})([.,]0+)?\s*")


def parse_metadata_value(key: str, text: str, column: Column) -> object:
    """Return the value of metadata `key` for `text`, a cell of `column`, or None if it has none.

    Raises:
        InputError: `key` is a flag, and `text` is neither true nor false.
    """
    if not text:
        return None
    if key == "input":
        return INPUT_ALIASES.get(text.strip().lower())
    if key in FLAG_KEYS:
        return parse_flag(text, column, FORGED_WORDS if key == "forged" else BOOLEAN_WORDS)
    if key == "repetition" and (match := _INTEGER_PATTERN.fullmatch(text)):
        return int(match[1])
    return text
