"""`unrepeatable compare`."""

import json
from pathlib import Path
from shutil import get_terminal_size
from typing import Annotated

import typer

from generator.cli.console import print_lines, print_text
from generator.cli.options import (
    AzimuthOriginOption,
    ColumnsOption,
    DecimalOption,
    InputOption,
    PressureRangeOption,
    SampleRateOption,
    SetOption,
    TimeUnitOption,
    YAxisOption,
    create_read_options,
)
from generator.core.settings import parse_settings
from generator.formats.options import DEFAULT_READ_OPTIONS


def run_command(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="One file with two traces, or two files."),
    ],
    assignments: SetOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    time_unit: TimeUnitOption = None,
    input: InputOption = None,
    y_axis: YAxisOption = None,
    pressure_range: PressureRangeOption = None,
    azimuth_origin: AzimuthOriginOption = DEFAULT_READ_OPTIONS.azimuth_origin,
    decimal: DecimalOption = None,
    columns: ColumnsOption = None,
    sample_rate: SampleRateOption = None,
) -> None:
    """Print the four scores for the first two traces given.

    A trace labelled "tracing" is scored against the first too, as in the page.

    Reads trace files, signature_pad JSON, InkML, ISO/IEC 19794-7, SVC2004, .svc, MOBISIG, $1 and
    $N gesture logs, CSV and, with --columns, any other table.

    Example: unrepeatable compare first.csv second.csv --set window=8
    """
    from generator.formats.pair import read_pair

    read_options = create_read_options(
        time_unit, input, y_axis, pressure_range, azimuth_origin, decimal, columns, sample_rate
    )
    setting_changes = parse_settings(assignments or [])
    pair = read_pair(paths, read_options)

    # Imported late, so that --help and input errors do not wait for NumPy.
    from generator.method.compare import compare

    a, b = pair["traces"]
    report = compare(a, b, pair.get("tracing"), **pair["settings"] | setting_changes)
    if as_json:
        print_text(json.dumps(report, allow_nan=False))
        return

    from generator.cli.report_table import render_report_table

    other_warnings = []
    for warning in pair["warnings"]:
        if warning.code == "extra-traces":
            # Printed first, since the report may not be about the traces that the user meant.
            print_lines([str(warning), ""])
        else:
            other_warnings.append(warning)
    print_text(
        render_report_table(report, pair["traces"], other_warnings, get_terminal_size().columns)
    )
