"""`unrepeatable convert`."""

from pathlib import Path
from typing import Annotated

import typer

from generator.cli.console import format_option_names, print_lines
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
from generator.core.placeholders import format_value
from generator.formats.options import DEFAULT_READ_OPTIONS
from generator.output.files import validate_overwrite


def run_command(
    input_paths: Annotated[list[Path], typer.Argument(metavar="IN...", help="The files to read.")],
    output_path: Annotated[
        Path, typer.Argument(metavar="OUT", help="A .json, .csv, .tsv, .inkml or .svg file.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Overwrite OUT if it exists.")] = False,
    time_unit: TimeUnitOption = None,
    input: InputOption = None,
    y_axis: YAxisOption = None,
    pressure_range: PressureRangeOption = None,
    azimuth_origin: AzimuthOriginOption = DEFAULT_READ_OPTIONS.azimuth_origin,
    decimal: DecimalOption = None,
    columns: ColumnsOption = None,
    sample_rate: SampleRateOption = None,
) -> None:
    """Merge traces into one file of another format.

    OUT's extension selects the format. Data that the format cannot store is listed.

    Example: unrepeatable convert U1S1.TXT U1S2.TXT pair.json
    """
    from generator.formats.merging import merge_files
    from generator.formats.writers import get_writer

    read_options = create_read_options(
        time_unit, input, y_axis, pressure_range, azimuth_origin, decimal, columns, sample_rate
    )
    writer = get_writer(output_path)
    validate_overwrite(output_path, force=force)
    merged = merge_files(input_paths, read_options)
    warnings = merged["warnings"] + writer.write_file(output_path, merged)
    print_lines([f"Wrote {format_value(len(merged['traces']), 'trace')} to {output_path}."])
    print_lines(format_option_names(str(warning)) for warning in warnings)
