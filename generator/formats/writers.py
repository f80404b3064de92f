"""The registry of output formats."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from generator.core.errors import InputError, prefix_errors_with_path
from generator.core.text import quote_text
from generator.core.trace import COLUMNS, TraceFile
from generator.core.warnings import InputWarning
from generator.formats.inkml.writer import serialize_inkml
from generator.formats.reading import parse_file
from generator.formats.strokes import METADATA_KEYS
from generator.formats.svg import serialize_svg
from generator.formats.table.writer import serialize_table
from generator.formats.trace_json import serialize_json
from generator.output.files import write_text_atomically


@dataclass(frozen=True)
class Writer:
    """An output format."""

    serialize: Callable[[TraceFile], str]
    #: The channels and metadata keys that the format stores.
    stored_keys: tuple[str, ...] = (*COLUMNS, *METADATA_KEYS)
    stores_settings: bool = False
    is_readable: bool = True

    def write_file(self, path: Path, file: TraceFile) -> list[InputWarning]:
        """Write `file` to `path` atomically. Return a warning for each kind of data not stored.

        Raises:
            InputError: `path` cannot be written, or the output would fail to read back.
        """
        text = self.serialize(file)
        if self.is_readable:
            with prefix_errors_with_path(f"{path}: Not written, since it could not be read back"):
                parse_file(path.name, text.encode(errors="backslashreplace"))
        write_text_atomically(path, text)
        return self._find_dropped_data(file)

    def _find_dropped_data(self, file: TraceFile) -> list[InputWarning]:
        traces = file["traces"]
        keys = {key for trace in traces for key, value in trace.items() if value != "unknown"}
        keys |= {channel for trace in traces for stroke in trace["strokes"] for channel in stroke}
        dropped_keys = keys.difference(self.stored_keys)
        names_by_kind = {
            "channels": ["time" if key == "t" else key for key in COLUMNS if key in dropped_keys],
            "metadata": [key for key in METADATA_KEYS if key in dropped_keys],
            "settings": [] if self.stores_settings else list(file["settings"]),
        }
        return [
            InputWarning("not-written", {"kind": kind, "names": ", ".join(names)})
            for kind, names in names_by_kind.items()
            if names
        ]


_WRITERS = {
    ".json": Writer(serialize_json, stores_settings=True),
    ".csv": Writer(lambda file: serialize_table(file["traces"])),
    ".tsv": Writer(lambda file: serialize_table(file["traces"], "\t")),
    ".inkml": Writer(lambda file: serialize_inkml(file["traces"])),
    ".svg": Writer(
        lambda file: serialize_svg(file["traces"]), ("x", "y", "label"), is_readable=False
    ),
}


def get_writer(path: Path) -> Writer:
    """Return the writer for the suffix of `path`, or raise `InputError` if there is none."""
    if path.suffix.lower() not in _WRITERS:
        raise InputError(
            f"{path}: The output's extension must be one of {', '.join(_WRITERS)}; "
            f"got {quote_text(path.suffix)}."
        )
    return _WRITERS[path.suffix.lower()]
