"""A reader's argument and result."""

import codecs
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import Any

from generator.core.errors import InputError
from generator.core.settings import SettingChanges
from generator.core.warnings import InputWarning
from generator.formats.options import ReadOptions
from generator.formats.parsing.text import decode_lines
from generator.formats.parsing.xml_tree import XML_START_PATTERN, Element, parse_xml

_FILE_SIGNATURE_BYTES = 32
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

#: A trace, or part of one, that has not passed `validate_trace`.
RawTrace = dict[str, Any]


class UnknownFormatError(InputError):
    """The file is in no readable format. `parse_file` adds the list of formats to the message."""


@dataclass(frozen=True)
class Source:
    """A file to read. Format detection and the reader share one decoding and one XML parse."""

    path: PurePath
    data: bytes
    options: ReadOptions

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def has_table_suffix(self) -> bool:
        return self.suffix in (".csv", ".tsv")

    @cached_property
    def lines(self) -> list[str]:
        """The decoded lines, with their line endings."""
        try:
            return decode_lines(self.data)
        except InputError as error:
            raise UnknownFormatError(str(error)) from None

    @cached_property
    def is_xml(self) -> bool:
        has_xml_start = bool(XML_START_PATTERN.match(self.data)) and not self.has_table_suffix
        return has_xml_start or self.suffix in (".xml", ".inkml")

    @property
    def is_text(self) -> bool:
        """Whether the file can be plain text. Only UTF-16 has NUL bytes in its first line."""
        is_binary = b"\0" in self.data[:_FILE_SIGNATURE_BYTES] and self.data[:2] not in _UTF16_MARKS
        return not (is_binary or self.is_xml)

    @cached_property
    def xml_root(self) -> Element:
        return parse_xml(self.data)


@dataclass(frozen=True)
class ReaderResult:
    """A file's traces, with timestamps converted to milliseconds, and what the file left open."""

    traces: list[RawTrace]
    warnings: list[InputWarning] = field(default_factory=list)
    settings: SettingChanges = field(default_factory=SettingChanges)
    #: The unit that timestamps were converted from, or None if they were not numbers in a unit.
    time_unit: str | None = "ms"
    has_y_axis: bool = True
    #: False if nothing in the file marks a pen lift, so that each trace is one stroke.
    has_pen_lifts: bool = True
    #: True for this program's own trace file, which is already valid and is taken as it is.
    is_native: bool = False
