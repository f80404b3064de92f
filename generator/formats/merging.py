"""Concatenation of several trace files."""

from collections.abc import Sequence
from pathlib import Path

from generator.core.warnings import InputWarning
from generator.formats.checks.consistency import validate_y_axes
from generator.formats.options import ReadOptions
from generator.formats.reading import ParsedFile, read_file


def merge_files(paths: Sequence[Path], read_options: ReadOptions) -> ParsedFile:
    """Concatenate the traces in `paths`. Of conflicting settings, the earliest file's is kept."""
    merged: ParsedFile = {"traces": [], "settings": {}, "warnings": []}
    files = {str(path): read_file(path, read_options) for path in paths}
    validate_y_axes(files)
    for path in paths:
        file = files[str(path)]
        merged["traces"] += file["traces"]
        merged["warnings"] += file["warnings"]
        merged["settings"] = file["settings"] | merged["settings"]
        overridden_names = [
            name
            for name, value in file["settings"].items()
            if merged["settings"].get(name) != value
        ]
        if overridden_names:
            values = {"names": ", ".join(overridden_names)}
            merged["warnings"].append(InputWarning("settings-overridden", values, str(path)))
    return merged
