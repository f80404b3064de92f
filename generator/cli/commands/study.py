"""`unrepeatable study`."""

import gc
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from generator.cli.console import format_option_names, print_error, print_lines
from generator.cli.options import (
    AzimuthOriginOption,
    ColumnsOption,
    DecimalOption,
    InputOption,
    PressureRangeOption,
    SampleRateOption,
    TimeUnitOption,
    YAxisOption,
    create_read_options,
)
from generator.core.errors import InputError
from generator.core.extras import require_extra
from generator.formats.options import DEFAULT_READ_OPTIONS
from generator.study.schema import MatcherSummary, StudySummary

_MAX_SKIPPED_LINES = 10
#: At the default of 700, collections that traverse the whole corpus take seconds in all.
_GC_THRESHOLD = 1_000_000


def run_command(
    output_directory: Annotated[
        Path, typer.Option("--out", metavar="DIR", help="The directory for the results.")
    ],
    corpus_path: Annotated[
        Path | None,
        typer.Argument(
            metavar="CORPUS",
            help="A directory, zip archive or file of traces. The default is a synthetic corpus.",
        ),
    ] = None,
    matcher_names: Annotated[
        list[str] | None,
        typer.Option(
            "--matcher",
            metavar="NAME",
            help="dtw (default), fastdtw, sc-dtw, motion or tuned. Repeatable.",
        ),
    ] = None,
    preset: Annotated[
        str | None,
        typer.Option(metavar="paper", help="The paper's choices: --segment, fastdtw and sc-dtw."),
    ] = None,
    segment: Annotated[
        bool, typer.Option("--segment", help="Compare samples character by character.")
    ] = False,
    gap: Annotated[
        float | None,
        typer.Option(
            help="The gap between characters, as a fraction of the tallest stroke. "
            "The default comes from each sample's spacing."
        ),
    ] = None,
    cost: Annotated[
        str, typer.Option(metavar="euclidean|squared", help="The local cost of dtw and fastdtw.")
    ] = "euclidean",
    manifest: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Use FILE instead of the corpus's manifest.csv."),
    ] = None,
    threads: Annotated[int | None, typer.Option(help="The default is one per core.")] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite files in DIR that no study wrote.")
    ] = False,
    time_unit: TimeUnitOption = None,
    input: InputOption = None,
    y_axis: YAxisOption = None,
    pressure_range: PressureRangeOption = None,
    azimuth_origin: AzimuthOriginOption = DEFAULT_READ_OPTIONS.azimuth_origin,
    decimal: DecimalOption = None,
    columns: ColumnsOption = None,
    sample_rate: SampleRateOption = None,
) -> None:
    """Measure how well writers repeat themselves in a corpus.

    Example: unrepeatable study signatures.zip --out results --matcher dtw --matcher motion
    """
    read_options = create_read_options(
        time_unit, input, y_axis, pressure_range, azimuth_origin, decimal, columns, sample_rate
    )
    if manifest and not corpus_path:
        raise InputError(f"`manifest` requires a corpus, got only the manifest {manifest}.")
    require_extra("matplotlib", "numba")
    gc.set_threshold(_GC_THRESHOLD)
    from generator.cli.progress import open_progress_bars
    from generator.corpus.loader import create_synthetic_corpus, load_corpus
    from generator.study.options import create_study_options
    from generator.study.run import run_study, validate_output_directory

    options: dict[str, Any] = {
        "preset": preset,
        "segment": segment,
        "gap": gap,
        "cost": cost,
        "threads": threads,
    }
    # Invalid arguments are reported before the corpus is read.
    create_study_options(matcher_names, **options)
    validate_output_directory(output_directory, filter(None, (corpus_path, manifest)), force)
    with open_progress_bars() as create_progress:
        if corpus_path:
            corpus = load_corpus(
                corpus_path,
                manifest=manifest,
                output_directory=output_directory,
                create_progress=create_progress,
                **asdict(read_options),
            )
        else:
            corpus = create_synthetic_corpus()
        result = run_study(corpus, matcher_names, create_progress=create_progress, **options)
        result.write(
            output_directory,
            force=force,
            format_message=format_option_names,
            create_progress=create_progress,
        )
    summary = result.summary
    _print_skipped_files(summary)
    print_lines([*_format_summary(summary), "", f"Report: {output_directory / 'report.html'}"])


def _print_skipped_files(summary: StudySummary) -> None:
    skipped = summary["skipped"]
    for entry in skipped[:_MAX_SKIPPED_LINES]:
        print_error(f"Skipped {entry['file']}: {entry['reason']}")
    if len(skipped) > _MAX_SKIPPED_LINES:
        print_error(f"The report lists all {len(skipped):,} that were skipped.")
    if summary["advice"]:
        print_error(summary["advice"])


def _format_summary(summary: StudySummary) -> Iterator[str]:
    yield (
        f"{summary['corpus']}: samples {summary['samples']:,}, writers {summary['writers']:,}, "
        f"items {summary['items']:,}, pairs {summary['pairs']:,}"
    )
    if summary["superseded"]:
        yield f"Traces replaced by their session's latest save: {summary['superseded']:,}."
    yield from map(format_option_names, summary["caveats"])
    for matcher_name, matcher_summary in summary["matchers"].items():
        yield ""
        yield from _format_group_table(matcher_name, matcher_summary)
        yield from _format_verification_rates(matcher_summary)
    yield ""
    for conclusion in summary["conclusions"].values():
        qualifier = ", but between different people" if conclusion["different_people"] else ""
        yield f"{conclusion['claim']}: {conclusion['outcome']}{qualifier}"


def _format_group_table(matcher_name: str, summary: MatcherSummary) -> list[str]:
    from rich.table import Column

    from generator.cli.text_table import format_table
    from generator.study.pairs import GROUP_TITLES

    error_rates = summary.get("eer_percent", {})
    rows = [
        (
            f"  {title}",
            f"{statistics['mean']:.2f}",
            "" if statistics["sd"] is None else f"{statistics['sd']:.2f}",
            f"{statistics['pairs']:,}",
            f"{error_rates[group]:.2f}%" if group in error_rates else "",
        )
        for group, title in GROUP_TITLES.items()
        if (statistics := summary.get(group))
    ]
    headers = ("mean", "sd", "pairs", "equal error rate")
    columns = [Column(matcher_name), *(Column(header, justify="right") for header in headers)]
    return format_table(columns, rows)


def _format_verification_rates(summary: MatcherSummary) -> Iterator[str]:
    if rates := summary.get("verification_eer_percent"):
        yield (
            f"  Five references: {rates['global']:.2f}% with one threshold, "
            f"{rates['per_writer']:.2f}% with one per writer"
        )
