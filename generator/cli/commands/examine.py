"""`unrepeatable examine`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import generator
from generator.cli.console import format_option_names, print_lines, print_text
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
from generator.examine.report import text
from generator.examine.schema import ExaminationSummary
from generator.formats.options import DEFAULT_READ_OPTIONS, describe_read_options


def run_command(
    questioned_path: Annotated[
        Path, typer.Argument(metavar="QUESTIONED", help="A file with the questioned sample.")
    ],
    known_paths: Annotated[
        list[Path],
        typer.Argument(metavar="REFERENCE...", help="Files with three or more known samples."),
    ],
    output_path: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="Write an HTML report, with the ink."),
    ] = None,
    matcher_name: Annotated[
        str,
        typer.Option(
            "--matcher", metavar="NAME", help="motion (default), tuned, dtw, fastdtw or sc-dtw."
        ),
    ] = "motion",
    trace_number: Annotated[
        int | None,
        typer.Option("--trace", metavar="N", help="The number of the trace in QUESTIONED, from 1."),
    ] = None,
    case: Annotated[
        str | None, typer.Option("--case", metavar="TEXT", help="A case reference, for the report.")
    ] = None,
    examiner: Annotated[
        str | None, typer.Option("--examiner", metavar="NAME", help="The examiner, for the report.")
    ] = None,
    notes: Annotated[
        str | None, typer.Option("--notes", metavar="TEXT", help="Free text, for the report.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite FILE even if examine did not write it.")
    ] = False,
    time_unit: TimeUnitOption = None,
    input: InputOption = None,
    y_axis: YAxisOption = DEFAULT_READ_OPTIONS.y_axis,
    pressure_range: PressureRangeOption = None,
    azimuth_origin: AzimuthOriginOption = DEFAULT_READ_OPTIONS.azimuth_origin,
    decimal: DecimalOption = None,
    columns: ColumnsOption = None,
    sample_rate: SampleRateOption = None,
) -> None:
    """Compare one sample with a writer's known samples. It gives no verdict.

    Example: unrepeatable examine cheque.json known/*.json --out cheque.html
    """
    read_options = create_read_options(
        time_unit, input, y_axis, pressure_range, azimuth_origin, decimal, columns, sample_rate
    )
    summary = generator.examine_sample(
        questioned_path,
        known_paths,
        matcher=matcher_name,
        trace=trace_number,
        case=case,
        examiner=examiner,
        notes=notes,
        output_path=output_path,
        force=force,
        format_message=format_option_names,
        **asdict(read_options),
    )
    if as_json:
        print_text(json.dumps(summary, allow_nan=False))
    else:
        print_lines(_format_summary(summary, output_path))


def _format_summary(summary: ExaminationSummary, output_path: Path | None) -> Iterator[str]:
    yield from text.format_finding(summary)
    yield text.DISCLAIMER
    for warning in summary["warnings"]:
        yield f"Warning: {format_option_names(warning)}"
    yield ""
    for limit in text.list_limits(summary):
        yield f"Limit: {limit}"
    yield ""
    yield from _format_tables(summary)
    yield ""
    yield (
        f"At {text.format_percent(summary['marked_percent'])} of its points, the questioned sample "
        f"differs over {summary['settings']['marked']} times as much as the known samples do. "
        f"{output_path or '--out FILE.html'} shows where."
    )
    yield ""
    for key, title in (("reference", "Case"), ("examiner", "Examiner"), ("notes", "Notes")):
        for line in str(summary["case"].get(key) or "").splitlines():
            yield f"{title}: {line}"
    settings = summary["settings"]
    read_options = format_option_names(describe_read_options(settings["reading"]))
    yield (
        f"unrepeatable {summary['version']}; matcher: {settings['matcher']}; "
        f"read options: {read_options}"
    )
    for record in summary["inputs"]:
        yield f"{record['sha256']}  {record['file']}"


def _format_tables(summary: ExaminationSummary) -> Iterator[str]:
    from rich.table import Column

    from generator.cli.text_table import format_table

    title, *headers = text.MEASUREMENT_HEADERS
    yield from format_table(
        [Column(title), *(Column(header, justify="right") for header in headers)],
        text.list_measurement_rows(summary),
    )
    yield ""
    yield "Mean distance to the known samples"
    questioned = summary["questioned"]
    rows = [(sample["distance"], "known", sample["name"]) for sample in summary["known"]]
    rows.append((questioned["distance"], "questioned", questioned["name"]))
    rows.sort(key=lambda row: row[0])
    yield from format_table(
        [Column("distance", justify="right"), Column("role"), Column("sample")],
        [(f"{distance:.2f}", role, name) for distance, role, name in rows],
    )
