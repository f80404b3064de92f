"""Checks on files whose traces will be compared with each other."""

from collections.abc import Mapping

from generator.core.errors import InputError
from generator.core.trace import has_varying_pressure
from generator.core.warnings import InputWarning
from generator.formats.reading import ParsedFile


def reconcile_files(files: Mapping[str, ParsedFile]) -> list[InputWarning]:
    """Make the traces of `files`, which are keyed by path, comparable with each other.

    If pressure of unknown range would meet pressure of a known range, the former is removed from
    its traces, in place.

    Returns:
        A warning for each file whose pressure was removed.

    Raises:
        InputError: As `validate_y_axes`.
    """
    validate_y_axes(files)
    traces = [(path, trace) for path, file in files.items() for trace in file["traces"]]
    traces = [(path, trace) for path, trace in traces if has_varying_pressure(trace["strokes"])]
    uncalibrated = [(path, trace) for path, trace in traces if trace.get("uncalibrated_pressure")]
    if len(uncalibrated) == len(traces):
        return []
    for _, trace in uncalibrated:
        trace.pop("uncalibrated_pressure")
        for stroke in trace["strokes"]:
            stroke.pop("pressure", None)
    return [InputWarning("pressure-dropped", path=path) for path in dict(uncalibrated)]


def validate_y_axes(files: Mapping[str, ParsedFile]) -> None:
    """Raise `InputError` if a trace with an assumed y direction mirrors one with a known one."""
    assumed, known = (
        [
            (path, trace)
            for path, file in files.items()
            if file.get("is_y_axis_assumed", False) == is_assumed
            for trace in file["traces"]
        ]
        for is_assumed in (True, False)
    )
    if not (assumed and known):
        return
    # Imported late, so that input errors do not wait for NumPy.
    from generator.formats.checks.mirror import find_mirror_image

    if indices := find_mirror_image([trace for _, trace in assumed], [trace for _, trace in known]):
        raise InputError(
            f"{assumed[indices[0]][0]}: The file states no y direction, and its trace is the "
            f"mirror image of one in {known[indices[1]][0]}. Use `y_axis=up` to flip it, or "
            "`y_axis=down` to keep it."
        )
