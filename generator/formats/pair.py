"""Reading a pair of traces from one file or two."""

import os
from collections.abc import Sequence
from typing import NotRequired

from generator.core.errors import InputError, prefix_errors_with_path
from generator.core.placeholders import format_value
from generator.core.stroke_length import has_nonzero_length, validate_nonzero_length
from generator.core.trace import Trace
from generator.core.warnings import InputWarning
from generator.formats.checks.consistency import reconcile_files
from generator.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from generator.formats.reading import ParsedFile, read_file

#: The labels under which the page saves traces other than A and B.
_FURTHER_LABELS = ("tracing", "repeat", "attempt")


class Pair(ParsedFile):
    """`traces` is A and B."""

    tracing: NotRequired[Trace]


def read_pair(
    paths: Sequence[str | os.PathLike[str]], options: ReadOptions = DEFAULT_READ_OPTIONS
) -> Pair:
    """Read the first two traces in `paths` that are not labelled tracing, repeat or attempt.

    Returns:
        The two traces; the first tracing, if any; the settings of the files that supplied the two,
        where the first file takes precedence; and warnings, with "extra-traces" for a file with
        unused traces.

    Raises:
        InputError: `paths` is not one or two valid files, they hold fewer than two such traces,
            one of the two consists only of dots, or they are mirror images.
    """
    if len(paths) not in (1, 2):
        raise InputError(f"Expected one or two files for a pair, got {len(paths)}.")
    pair: Pair = {"traces": [], "settings": {}, "warnings": []}
    used_files: dict[str, ParsedFile] = {}
    for path in [os.fspath(path) for path in paths]:
        file = read_file(path, options)
        with prefix_errors_with_path(path):
            used_traces = _select_traces(file["traces"], 2 - len(pair["traces"]))
        if used_traces:
            pair["traces"] += used_traces
            pair["settings"] = file["settings"] | pair["settings"]
        if "tracing" not in pair and (tracing := _find_tracing(file["traces"])):
            pair["tracing"] = tracing
            used_traces.append(tracing)
        pair["warnings"] += file["warnings"]
        if unused_count := len(file["traces"]) - len(used_traces):
            values = {"traces": format_value(unused_count, "trace")}
            pair["warnings"].append(InputWarning("extra-traces", values, path))
        file["traces"] = used_traces
        used_files.setdefault(path, file)
    if len(pair["traces"]) < 2:
        count = "one trace" if pair["traces"] else "no trace"
        subject = "The file has" if len(paths) == 1 else "The files have"
        hint = "Add a second file. " if len(paths) == 1 and pair["traces"] else ""
        raise InputError(
            f"{', '.join(used_files)}: {subject} {count} to compare, and a pair needs two. "
            f"{hint}A trace labelled tracing, repeat or attempt is never A or B."
        )
    pair["warnings"] += reconcile_files(used_files)
    return pair


def _select_traces(traces: Sequence[Trace], max_count: int) -> list[Trace]:
    """Return the first `traces` that can be A or B. Raise `InputError` if one is only dots."""
    selected = [
        (trace_number, trace)
        for trace_number, trace in enumerate(traces, 1)
        if trace.get("label") not in _FURTHER_LABELS
    ][:max_count]
    for trace_number, trace in selected:
        validate_nonzero_length(trace, trace_number)
    return [trace for _, trace in selected]


def _find_tracing(traces: Sequence[Trace]) -> Trace | None:
    for trace in traces:
        if trace.get("label") == "tracing" and has_nonzero_length(trace["strokes"]):
            return trace
    return None
