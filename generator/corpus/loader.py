"""Loading a corpus: labelled samples, and a record of the files that could not be used."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any, cast

from generator.core.errors import InputError, prefix_errors_with_path
from generator.core.progress import ProgressFactory, create_silent_progress
from generator.core.stroke_length import has_nonzero_length
from generator.core.trace import Trace
from generator.core.warnings import InputWarning
from generator.corpus.manifest import MANIFEST_NAME, Row, match_rows_to_files, read_manifest
from generator.corpus.repetitions import remove_superseded_samples, validate_repetitions
from generator.corpus.result_files import is_result_file
from generator.corpus.sample import (
    CONDITION_LABELS,
    Sample,
    create_sample,
    get_natural_sort_key,
    list_trace_names,
    remove_duplicate_samples,
    sort_samples,
)
from generator.corpus.sources import Source, create_file_source, open_sources
from generator.corpus.template import handle_unlabelled_files
from generator.formats.checks.consistency import reconcile_files
from generator.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from generator.formats.reading import (
    TRACE_FILE_SUFFIXES,
    ParsedFile,
    parse_file,
    parse_read_options,
)

_MAX_INTERNED_VALUES = 50_000


@dataclass(repr=False)
class Corpus:
    """Labelled samples, and a record of what was left out. Names are relative to the corpus.

    Attributes:
        name: The name of the directory or file.
        samples: Sorted by item, writer, session and repetition.
        skipped: The `file` and `reason` of each file or trace that could not be used.
        ignored: Files that have no trace file suffix and no manifest row.
        superseded: Traces of a `collect` session that a later or identical save replaces.
        warnings: The warnings of the readers and about the manifest.
        unlabelled: Files that lack a writer or an item, and so need a manifest row.
        advice: How to label those files, if there are any.
        sha256: A hash of the names and contents of the files that were read.
        read_options: The options with which the files were read.
        input_paths: The corpus and its manifest, which results must not overwrite.
    """

    name: str
    samples: list[Sample] = field(default_factory=list)
    skipped: list[dict[str, str]] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    superseded: list[str] = field(default_factory=list)
    warnings: list[InputWarning] = field(default_factory=list)
    unlabelled: list[str] = field(default_factory=list)
    advice: str | None = None
    sha256: str = ""
    read_options: ReadOptions = DEFAULT_READ_OPTIONS
    input_paths: Sequence[Path] = ()

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {len(self.samples)} samples, {len(self.skipped)} skipped>"

    def add_traces(self, file_name: str, traces: Sequence[Trace], row: Row | None = None) -> None:
        """Add a file's `traces` as samples. Unlabelled and dots-only traces go to `skipped`."""
        for name, trace in zip(list_trace_names(file_name, len(traces)), traces, strict=True):
            sample = create_sample(name, trace, row)
            if not (sample.writer and sample.item):
                missing_label = "item" if sample.writer else "writer"
                self.skip_file(name, f"Neither the file nor a manifest names its {missing_label}.")
                if file_name not in self.unlabelled[-1:]:
                    self.unlabelled.append(file_name)
            elif has_nonzero_length(trace["strokes"]):
                self.samples.append(sample)
            else:
                self.skip_file(name, "The trace is only dots, so it has no length to compare.")

    def skip_file(self, name: str, reason: str) -> None:
        """Record that the file or trace `name` could not be used."""
        self.skipped.append({"file": name, "reason": reason})


def create_synthetic_corpus() -> Corpus:
    """Return the corpus that the model hand generates."""
    from generator.synthesis import generate_model_corpus

    traces = generate_model_corpus()
    corpus = Corpus("the model hand", sha256=sha256(json.dumps(traces).encode()).hexdigest())
    corpus.add_traces("synthetic", traces)
    corpus.samples = sort_samples(corpus.samples)
    return corpus


def load_corpus(
    path: str | os.PathLike[str],
    *,
    manifest: str | os.PathLike[str] | None = None,
    output_directory: str | os.PathLike[str] | None = None,
    create_progress: ProgressFactory = create_silent_progress,
    **options: Any,
) -> Corpus:
    """Read and label a corpus. An invalid trace file is listed in `Corpus.skipped`, not raised.

    Args:
        path: A directory, a ZIP archive or one trace file.
        manifest: A manifest that replaces every manifest inside the corpus.
        output_directory: A directory that is not part of the corpus, even if it lies inside it.
            If files lack labels, a manifest template is written there.
        create_progress: Called with a title and the number of files. Returns a function that is
            called with each increment.
        **options: The read options of `generator.read`, such as `time_unit` or `columns`.

    Returns:
        The corpus. Each of its `samples` has a `name`, a `trace` and the labels `writer`, `item`,
        `repetition`, `device`, `tool` and `forged`.

    Raises:
        InputError: `path` cannot be opened, an option or a manifest is invalid, files disagree
            about the direction of y, or two different samples state the same repetition.

    Example:
        corpus = generator.load_corpus("signatures.zip", time_unit="s")
    """
    path = Path(path)
    manifest_path = None if manifest is None else Path(manifest)
    output_path = None if output_directory is None else Path(output_directory)
    corpus = Corpus(
        path.resolve().name,
        read_options=parse_read_options(options),
        input_paths=[input_path.absolute() for input_path in (path, manifest_path) if input_path],
    )
    digests: list[bytes] = []
    with open_sources(path, output_path) as all_sources:
        sources = [source for source in all_sources if not is_result_file(source)]
        sources.sort(key=lambda source: get_natural_sort_key(str(source.path)))
        rows = _read_manifests(corpus, _list_manifests(path, sources, manifest_path), digests)
        sources = [source for source in sources if not _is_manifest(source)]
        matched_rows = match_rows_to_files(rows, [source.path for source in sources])
        files = _read_trace_files(corpus, sources, matched_rows, digests, create_progress)
    corpus.sha256 = sha256(b"".join(sorted(digests))).hexdigest()

    with prefix_errors_with_path(path):
        corpus.warnings += reconcile_files(files)
        for name, file in files.items():
            row = matched_rows.get(PurePosixPath(name))
            corpus.add_traces(name, file["traces"], row)
            corpus.warnings += file["warnings"]
            corpus.warnings += _check_overridden_labels(name, file["traces"], row or {})
        _remove_redundant_samples(corpus)
        validate_repetitions(corpus.samples)

    matched_names = {row["file"] for row in matched_rows.values()}
    unmatched = [row["file"] for row in rows.values() if row["file"] not in matched_names]
    for name in unmatched:
        corpus.skip_file(name, "The manifest lists this name, but it matches no single file.")
    if corpus.unlabelled:
        corpus.advice = handle_unlabelled_files(
            corpus.unlabelled, matched_rows, unmatched, output_path
        )
    return corpus


def _is_manifest(source: Source) -> bool:
    return source.path.name.lower() == MANIFEST_NAME


def _list_manifests(
    corpus_path: Path, sources: Sequence[Source], manifest_path: Path | None
) -> dict[Path, Source]:
    """Return the manifests that apply, keyed by their paths for error messages."""
    if manifest_path:
        return {manifest_path: create_file_source(manifest_path, MANIFEST_NAME)}
    return {corpus_path / source.path: source for source in sources if _is_manifest(source)}


def _read_manifests(
    corpus: Corpus, manifests: Mapping[Path, Source], digests: list[bytes]
) -> dict[str, Row]:
    """Return the rows of all `manifests`. Append to `corpus.warnings` and to `digests`."""
    rows: dict[str, Row] = {}
    for display_path, source in manifests.items():
        with prefix_errors_with_path(display_path):
            data = source.read_bytes()
            manifest_rows, warnings = read_manifest(data, source.path.parent)
        rows |= manifest_rows
        corpus.warnings += (replace(warning, path=display_path.name) for warning in warnings)
        digests.append(_compute_digest_line(source.path, data))
    return rows


def _read_trace_files(
    corpus: Corpus,
    sources: Sequence[Source],
    rows: Mapping[PurePosixPath, Row],
    digests: list[bytes],
    create_progress: ProgressFactory,
) -> dict[str, ParsedFile]:
    """Return the valid files by name. Record the others in `corpus`, and append to `digests`."""
    files = {}
    interned_values: dict[float, float] = {}
    advance_progress = create_progress("Reading", len(sources))
    for source in sources:
        advance_progress(1)
        name = str(source.path)
        if source.path.suffix.lower() not in TRACE_FILE_SUFFIXES and source.path not in rows:
            corpus.ignored.append(name)
        elif name in files:
            corpus.skip_file(name, "The archive has an earlier file with the same name.")
        else:
            try:
                data = source.read_bytes()
                digests.append(_compute_digest_line(source.path, data))
                files[name] = parse_file(name, data, corpus.read_options)
            except InputError as error:
                corpus.skip_file(name, str(error))
            else:
                _intern_values(files[name]["traces"], interned_values)
    return files


def _intern_values(traces: Sequence[Trace], interned_values: dict[float, float]) -> None:
    """Make equal numbers share one object. Tablets quantise, so this halves a corpus's memory."""
    if len(interned_values) > _MAX_INTERNED_VALUES:
        interned_values.clear()
    for trace in traces:
        for stroke in trace["strokes"]:
            for values in cast("Iterable[list[float]]", stroke.values()):
                values[:] = map(interned_values.setdefault, values, values)


def _check_overridden_labels(
    name: str, traces: Sequence[Trace], row: Row
) -> Iterator[InputWarning]:
    """Yield a warning if `row` contradicts the file. A file's tool may be only inferred."""
    labels = [
        label
        for label in ("writer", "item", "repetition", "device", "forged")
        if row.get(label)
        and any(str(trace.get(label, row[label])).lower() != row[label].lower() for trace in traces)
    ]
    if labels:
        yield InputWarning("labels-overridden", {"labels": ", ".join(labels)}, name)


def _remove_redundant_samples(corpus: Corpus) -> None:
    """Sort `corpus.samples`, and remove superseded saves and exact copies."""
    current, superseded = remove_superseded_samples(sort_samples(corpus.samples))
    corpus.samples, duplicates = remove_duplicate_samples(current)
    for duplicate, original in duplicates:
        differing_labels = [
            label
            for label in CONDITION_LABELS
            if getattr(duplicate, label) != getattr(original, label)
        ]
        reason = f"It is an exact copy of {original.name}."
        if differing_labels:
            reason += f" Their labels differ ({', '.join(differing_labels)}): check which is right."
        is_save = duplicate.session and "saved_at" in duplicate.trace
        if is_save and duplicate.session == original.session and not differing_labels:
            superseded.append(duplicate)
        else:
            corpus.skip_file(duplicate.name, reason)
    corpus.superseded = [sample.name for sample in superseded]


def _compute_digest_line(path: PurePosixPath, data: bytes) -> bytes:
    """Return the file's line in the format of `sha256sum`."""
    return f"{sha256(data).hexdigest()}  {path}\n".encode(errors="backslashreplace")
