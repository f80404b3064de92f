"""Runs a study, and writes its result files."""

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from generator.core.errors import InputError, prefix_errors_with_path
from generator.core.extras import require_extra
from generator.core.progress import ProgressFactory, create_silent_progress
from generator.core.warnings import MessageFormatter, remove_backticks
from generator.corpus.loader import Corpus
from generator.corpus.result_files import RESULT_PATTERNS
from generator.matching.matchers import COSTS
from generator.output.files import validate_overwrite, validate_writable, write_files_atomically
from generator.study.analysis.summary import summarize_study
from generator.study.measurement import Study, measure_corpus
from generator.study.options import MatcherArgument, create_study_options
from generator.study.pairs import group_sample_indices
from generator.study.schema import StudySummary
from generator.study.tables import (
    Table,
    create_pairs_table,
    create_samples_table,
    generate_pairs_csv,
    generate_samples_csv,
)


class StudyResult:
    """The result of `run_study`.

    Attributes:
        summary: The content of `summary.json`.
    """

    def __init__(self, study: Study, summary: StudySummary) -> None:
        self._study = study
        self.summary = summary

    def __repr__(self) -> str:
        return f"<StudyResult {self.summary['corpus']!r}: {self.summary['pairs']} pairs>"

    @cached_property
    def pairs(self) -> Table:
        """The rows of `pairs.csv`, as a structured array that `pandas.DataFrame` accepts."""
        return create_pairs_table(self._study)

    @cached_property
    def samples(self) -> Table:
        """The rows of `samples.csv`, as a structured array that `pandas.DataFrame` accepts."""
        return create_samples_table(self._study)

    def write(
        self,
        output_directory: str | os.PathLike[str],
        *,
        force: bool = False,
        format_message: MessageFormatter = remove_backticks,
        create_progress: ProgressFactory = create_silent_progress,
    ) -> None:
        """Write `pairs.csv`, `samples.csv`, `summary.json` and `report.html`: all or none.

        Args:
            output_directory: The directory for the files. It is created if it is missing.
            force: Whether to replace files that no study wrote.
            format_message: Rewrites the parameter names in the report's warnings.
            create_progress: As for `run_study`.

        Raises:
            InputError: As `validate_output_directory`, or Matplotlib is not installed.
        """
        require_extra("matplotlib")
        from generator.study.report.html import render_study_report

        directory = Path(output_directory)
        validate_output_directory(directory, self._study.corpus.input_paths, force)
        chunks_by_name: dict[str, Iterable[str]] = {
            "pairs.csv": generate_pairs_csv(self._study, create_progress),
            "samples.csv": generate_samples_csv(self._study),
            "summary.json": [json.dumps(self.summary, indent=2, allow_nan=False), "\n"],
            "report.html": [render_study_report(self._study, self.summary, format_message)],
        }
        write_files_atomically({directory / name: text for name, text in chunks_by_name.items()})


def run_study(
    corpus: Corpus,
    matchers: MatcherArgument | Iterable[MatcherArgument] | None = None,
    *,
    preset: str | None = None,
    segment: bool = False,
    gap: float | None = None,
    cost: str = COSTS[0],
    threads: int | None = None,
    create_progress: ProgressFactory = create_silent_progress,
) -> StudyResult:
    """Measure how well the writers of a corpus repeat themselves. No file is written.

    Args:
        corpus: A result of `generator.load_corpus`.
        matchers: Matcher names ("dtw", "fastdtw", "sc-dtw", "motion", "tuned") and feature
            functions. A feature function maps a trace to an array of shape (points, features),
            which exact DTW aligns without standardising it. The first matcher supplies the
            headline figures. The default is "dtw".
        preset: "paper" segments, and runs "fastdtw" and "sc-dtw" before any other `matchers`.
        segment: Whether to compare samples character by character.
        gap: The largest gap within a character, as a fraction of the tallest stroke's height. By
            default it is taken from each sample's own spacing.
        cost: The local cost of "dtw", "fastdtw" and feature functions: "euclidean" or "squared".
        threads: The number of worker threads. The default is one per core.
        create_progress: Called with the title and the total of each stage. Returns a function
            that is called with each increment.

    Returns:
        The result, with `summary`, `pairs`, `samples` and `write`.

    Raises:
        InputError: An argument or a feature function's result is invalid, the corpus has no
            comparable pair or over 50,000,000 pairs, or Numba is not installed.

    Example:
        result = generator.run_study(generator.load_corpus("lines.zip"), preset="paper")
        result.write("results")
    """
    if not isinstance(corpus, Corpus):
        raise InputError(
            f"`corpus` must be a result of generator.load_corpus, got {type(corpus).__name__}."
        )
    options = create_study_options(
        matchers, preset=preset, segment=segment, gap=gap, cost=cost, threads=threads
    )
    # The caller may have reordered the samples, and may change the list later.
    blocks = group_sample_indices(corpus.samples, lambda sample: sample.item)
    corpus = replace(corpus, samples=[corpus.samples[index] for block in blocks for index in block])
    study = measure_corpus(corpus, options, create_progress)
    return StudyResult(study, summarize_study(study, create_progress))


def validate_output_directory(directory: Path, input_paths: Iterable[Path], force: bool) -> None:
    """Check that a study's results can be written to `directory`, and create it.

    Raises:
        InputError: A result file cannot be written, would replace one of `input_paths` or, unless
            `force` is true, would replace a file that no study wrote.
    """
    result_paths = [directory / name for name in RESULT_PATTERNS]
    with prefix_errors_with_path(directory):
        existing_paths = [path for path in (directory, *result_paths) if path.exists()]
    for input_path in input_paths:
        with prefix_errors_with_path(input_path):
            if input_path.exists() and any(map(input_path.samefile, existing_paths)):
                raise InputError(
                    f"The results in {directory} could overwrite this input. "
                    "Set `output_directory` to a separate directory."
                )
    for path in result_paths:
        validate_overwrite(path, force=force, generator_pattern=RESULT_PATTERNS[path.name])
    validate_writable(result_paths)
