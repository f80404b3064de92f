"""The registry of input formats."""

from collections.abc import Callable
from dataclasses import dataclass

from generator.core.errors import InputError
from generator.core.text import quote_text
from generator.formats.corpora.gesture_log import read_gesture_log
from generator.formats.corpora.mobisig import is_mobisig, read_mobisig
from generator.formats.corpora.svc import is_svc, read_svc
from generator.formats.corpora.svc2004 import is_svc2004, read_svc2004
from generator.formats.inkml.reader import read_inkml
from generator.formats.iso19794.reader import (
    BINARY_SUFFIXES,
    is_binary_record,
    read_binary_record,
    read_bir,
    read_xml_record,
)
from generator.formats.source import ReaderResult, Source, UnknownFormatError
from generator.formats.table.reader import read_table
from generator.formats.trace_json import is_json, read_json_source

#: The file signatures of ZIP (.xlsx, .ods) and OLE (.xls) containers.
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Reader:
    """An input format."""

    name: str
    #: In lower case. They select a corpus's files; `matches` decides the format.
    suffixes: tuple[str, ...]
    matches: Callable[[Source], bool]
    read: Callable[[Source], ReaderResult]


def _match_xml_root(name: str) -> Callable[[Source], bool]:
    return lambda source: source.is_xml and source.xml_root.name == name.lower()


def _match_text(matches: Callable[[Source], bool]) -> Callable[[Source], bool]:
    return lambda source: source.is_text and matches(source)


_ISO = "ISO/IEC 19794-7"
#: The first reader that matches a file reads it.
READERS = (
    Reader("trace files, signature_pad JSON", (".json",), is_json, read_json_source),
    Reader(_ISO, BINARY_SUFFIXES, is_binary_record, read_binary_record),
    Reader(_ISO, (".xml",), _match_xml_root("SignatureSignTimeSeries"), read_xml_record),
    Reader(_ISO, (".xml",), _match_xml_root("BIR"), read_bir),
    Reader("InkML", (".inkml",), _match_xml_root("ink"), read_inkml),
    Reader("$1 and $N gesture logs", (".xml",), _match_xml_root("Gesture"), read_gesture_log),
    Reader("SVC2004", (".txt",), _match_text(is_svc2004), read_svc2004),
    Reader(".svc", (".svc",), _match_text(is_svc), read_svc),
    Reader("MOBISIG", (".csv",), _match_text(is_mobisig), read_mobisig),
    Reader(
        "CSV and other tables",
        (".csv", ".tsv", ".txt", ".hwr", ".sig"),
        lambda source: source.is_text,
        read_table,
    ),
)
FORMAT_NAMES = ", ".join(dict.fromkeys(reader.name for reader in READERS))


def read_source(source: Source) -> ReaderResult:
    """Read `source` in the format that it matches. Raise `InputError` if that fails."""
    if source.data.startswith(_WORKBOOK_SIGNATURES):
        raise InputError(
            "The file is a workbook or another archive. Save the sheet as CSV, or extract the "
            "archive."
        )
    try:
        return _find_reader(source).read(source)
    except UnknownFormatError as error:
        raise InputError(f"{error} The readable formats are {FORMAT_NAMES}.") from None


def _find_reader(source: Source) -> Reader:
    for reader in READERS:
        if reader.matches(source):
            return reader
    if source.is_xml:
        raise UnknownFormatError(
            f"Unsupported XML root element {quote_text(source.xml_root.name)}."
        )
    raise UnknownFormatError("Unsupported file format.")
