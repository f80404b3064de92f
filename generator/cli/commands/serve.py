"""`unrepeatable serve`."""

from typing import Annotated

import typer

from generator.cli.console import print_text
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
from generator.cli.site_options import (
    AuthorOption,
    ConfigOption,
    PairOption,
    SectionOption,
    TitleOption,
    UrlOption,
    resolve_site_config,
)
from generator.formats.options import DEFAULT_READ_OPTIONS


def run_command(
    context: typer.Context,
    port: Annotated[int, typer.Option(help="The TCP port. 0 selects a free port.")] = 8000,
    config: ConfigOption = None,
    pair: PairOption = None,
    title: TitleOption = None,
    author: AuthorOption = None,
    url: UrlOption = None,
    sections: SectionOption = None,
    assignments: SetOption = None,
    time_unit: TimeUnitOption = None,
    input: InputOption = None,
    y_axis: YAxisOption = None,
    pressure_range: PressureRangeOption = None,
    azimuth_origin: AzimuthOriginOption = DEFAULT_READ_OPTIONS.azimuth_origin,
    decimal: DecimalOption = None,
    columns: ColumnsOption = None,
    sample_rate: SampleRateOption = None,
) -> None:
    """Preview the page on 127.0.0.1. It reloads when any of its files changes.

    Example: unrepeatable serve --pair marks.json --port 8080
    """
    from generator.formats.pair import read_pair
    from generator.site.host.files import list_input_paths
    from generator.site.preview.server import serve_preview

    read_options = create_read_options(
        time_unit, input, y_axis, pressure_range, azimuth_origin, decimal, columns, sample_rate
    )
    # An invalid configuration or pair is fatal only at startup. The preview displays later errors.
    if pair_paths := resolve_site_config(context).pair:
        read_pair(pair_paths, read_options)
    serve_preview(
        port,
        _format_build_arguments(context),
        lambda: [*list_input_paths(config), *(pair or [])],
        print_text,
    )


def _format_build_arguments(context: typer.Context) -> list[str]:
    """Return every option in `context` except --port, as arguments for `build`."""
    arguments = []
    for option in context.command.params:
        value = context.params[str(option.name)]
        if option.name != "port" and value is not None:
            values = value if option.multiple else [value]
            arguments += [f"{option.opts[0]}={item}" for item in values]
    return arguments
