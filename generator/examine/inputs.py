"""Reads and validates the questioned and known samples."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from generator.core.errors import InputError, prefix_errors_with_path
from generator.core.text import quote_list
from generator.core.trace import Trace
from generator.core.validation import convert_to_builtins, validate_traces
from generator.core.warnings import InputWarning
from generator.corpus.diagnostics import summarize_warnings
from generator.corpus.sample import (
    Sample,
    create_sample,
    list_trace_names,
    remove_duplicate_samples,
)
from generator.corpus.sources import read_limited_bytes
from generator.examine.schema import InputRecord
from generator.formats.checks.consistency import reconcile_files
from generator.formats.options import ReadOptions
from generator.formats.reading import ParsedFile, parse_file
from generator.method.compare import create_comparable_arrays

#: Two known samples have a single distance, which shows no variation.
MIN_KNOWN_SAMPLES = 3
#: Every pair of known samples is aligned.
MAX_KNOWN_SAMPLES = 1000
#: The labels under which the page saves marks that need not be the writer's own.
_IMITATION_LABELS = ("tracing", "attempt")

#: The path of a file, a trace, or the traces of one file.
TraceSource = str | os.PathLike[str] | Trace | Sequence[Trace]


@dataclass(frozen=True)
class ExaminationInputs:
    """The samples to compare.

    Attributes:
        trace_number: The 1-based number of `questioned` in its source.
        known: Distinct known samples, at least `MIN_KNOWN_SAMPLES`.
        records: One per file, with the questioned sample's file first.
        warnings: Messages by code, about the reading of the files and about excluded samples.
    """

    questioned: Sample
    trace_number: int
    known: list[Sample]
    records: list[InputRecord]
    warnings: dict[str, str]


@dataclass(frozen=True)
class _LoadedSource:
    """`location` is a path or a parameter name. Traces in memory have no `path` and no `sha256`."""

    location: str
    content: ParsedFile
    path: Path | None = None
    sha256: str = ""

    @property
    def short_name(self) -> str:
        return self.path.name if self.path else self.location

    def is_same_file(self, other: "_LoadedSource") -> bool:
        return bool(self.path and other.path and self.path.samefile(other.path))


def read_inputs(
    questioned: TraceSource,
    known: TraceSource | Iterable[TraceSource],
    read_options: ReadOptions,
    trace: int | None,
) -> ExaminationInputs:
    """Read the samples of an examination. `examine_sample` documents the parameters and errors."""
    questioned_source = _load_source(questioned, "questioned", read_options)
    with prefix_errors_with_path(questioned_source.location):
        trace_number = _resolve_trace_number(trace, len(questioned_source.content["traces"]))
    known_sources = [
        _load_source(source, f"known[{index}]", read_options)
        for index, source in enumerate(_list_sources(known))
    ]
    sources = [questioned_source, *known_sources]
    # A file that is listed twice has two contents, and both must be reconciled.
    contents: dict[str, ParsedFile] = {}
    for source in sources:
        content = contents.setdefault(source.location, source.content)
        source.content["traces"] = content["traces"]
    reader_warnings = [warning for source in sources for warning in source.content["warnings"]]
    reader_warnings += reconcile_files(contents)

    name_counts = Counter({source.location: source.short_name for source in sources}.values())

    def create_samples(source: _LoadedSource) -> list[Sample]:
        name = source.short_name if name_counts[source.short_name] == 1 else source.location
        traces = source.content["traces"]
        return list(map(create_sample, list_trace_names(name, len(traces)), traces))

    questioned_sample = create_samples(questioned_source)[trace_number - 1]
    _validate_length(questioned_sample, questioned_source, trace_number)
    candidates = []
    for source in known_sources:
        is_questioned_file = source.is_same_file(questioned_source)
        for number, sample in enumerate(create_samples(source), 1):
            # A copy of the questioned sample in another file is evidence, so it is kept.
            if not (is_questioned_file and number == trace_number):
                _validate_length(sample, source, number)
                candidates.append(sample)
    known_samples, exclusions = _select_known_samples(candidates)

    reader_codes = dict.fromkeys(warning.code for warning in reader_warnings)
    warnings = exclusions | dict(
        zip(reader_codes, summarize_warnings(reader_warnings), strict=True)
    )
    records = [_create_record(source, reader_warnings) for source in sources if source.path]
    return ExaminationInputs(questioned_sample, trace_number, known_samples, records, warnings)


def _list_sources(known: object) -> list[object]:
    if isinstance(known, Iterable) and not isinstance(known, str | Mapping):
        return list(known)
    return [known]


def _load_source(source: object, parameter_name: str, read_options: ReadOptions) -> _LoadedSource:
    if isinstance(source, str | os.PathLike):
        return _load_file(Path(source), read_options)
    with prefix_errors_with_path(parameter_name):
        if not isinstance(source, Mapping | list | tuple):
            raise InputError(f"Expected a trace or a path, got {type(source).__name__}.")
        traces = validate_traces(convert_to_builtins(_list_sources(source)))
    return _LoadedSource(parameter_name, {"traces": traces, "settings": {}, "warnings": []})


def _load_file(path: Path, read_options: ReadOptions) -> _LoadedSource:
    with prefix_errors_with_path(path):
        if path.is_dir():
            raise InputError(
                f"Expected a file, got a directory. List its files, as in {path / '*'}"
            )
        data = read_limited_bytes(path)
        content = parse_file(path.name, data, read_options)
    content["warnings"] = [replace(warning, path=str(path)) for warning in content["warnings"]]
    return _LoadedSource(str(path), content, path, sha256(data).hexdigest())


def _create_record(source: _LoadedSource, warnings: Sequence[InputWarning]) -> InputRecord:
    notes = {warning.message for warning in warnings if warning.path == source.location}
    return {"file": source.location, "sha256": source.sha256, "notes": sorted(notes)}


def _validate_length(sample: Sample, source: _LoadedSource, trace_number: int) -> None:
    with prefix_errors_with_path(source.location):
        create_comparable_arrays(sample.trace, trace_number)


def _select_known_samples(candidates: Sequence[Sample]) -> tuple[list[Sample], dict[str, str]]:
    """Return the distinct genuine `candidates`, and messages by code that name the others."""
    messages = {}
    if names := [sample.name for sample in candidates if _is_imitation(sample)]:
        messages["imitation-excluded"] = (
            "Excluded from the known samples, as marked forged or labelled "
            f"{' or '.join(_IMITATION_LABELS)}: {quote_list(names)}."
        )
    known, duplicates = remove_duplicate_samples(
        [sample for sample in candidates if not _is_imitation(sample)]
    )
    if names := [duplicate.name for duplicate, _ in duplicates]:
        messages["duplicate-excluded"] = (
            f"Excluded, as exact copies of other known samples: {quote_list(names)}."
        )
    if len(known) < MIN_KNOWN_SAMPLES:
        message = f"Expected at least {MIN_KNOWN_SAMPLES} known samples, got {len(known)}."
        raise InputError(" ".join([message, *messages.values()]))
    if len(known) > MAX_KNOWN_SAMPLES:
        raise InputError(
            f"Expected at most {MAX_KNOWN_SAMPLES:,} known samples, got {len(known):,}."
        )
    return known, messages


def _is_imitation(sample: Sample) -> bool:
    return sample.forged or sample.trace.get("label") in _IMITATION_LABELS


def _resolve_trace_number(trace: int | None, trace_count: int) -> int:
    if trace is None:
        if trace_count > 1:
            raise InputError(
                f"The file has {trace_count} traces. Select the questioned one with `trace`, "
                f"from 1 to {trace_count}."
            )
        return 1
    if trace not in range(1, trace_count + 1):
        raise InputError(
            f"`trace` must be between 1 and {trace_count} (the file's trace count), got {trace!r}."
        )
    return int(trace)
