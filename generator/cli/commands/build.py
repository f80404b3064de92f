"""`unrepeatable build`."""

from collections.abc import Iterator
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
from generator.core.placeholders import format_value
from generator.core.settings import SettingChanges
from generator.core.trace import TraceFile
from generator.formats.options import DEFAULT_READ_OPTIONS
from generator.output.files import write_html_page

_PRIVACY_NOTICE = (
    "These marks will be public: anyone who opens the page can save them, with their timing and "
    "pressure. Never use a signature that you sign with. "
    "Writer, device, labels and time of day were left out."
)


def run_command(
    context: typer.Context,
    output_directory: Annotated[
        Path, typer.Option("--out", metavar="DIR", help="The output directory for index.html.")
    ] = Path("build"),
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite an index.html that build did not write.")
    ] = False,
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
    """Build the page, as one self-contained index.html.

    Example: unrepeatable build --pair marks.json --url https://example.org/marks/ --out site
    """
    from generator.formats.pair import read_pair

    read_options = create_read_options(
        time_unit, input, y_axis, pressure_range, azimuth_origin, decimal, columns, sample_rate
    )
    site_config = resolve_site_config(context)
    pair_file = read_pair(site_config.pair, read_options) if site_config.pair else None

    # This import is slow, so it follows the validation of the input.
    from generator.site.page import render_page

    output_path = output_directory / "index.html"
    write_html_page(output_path, render_page(site_config, pair_file), "build", force)
    print_lines([f"Wrote {output_path}"])
    if pair_file:
        print_lines(format_option_names(str(warning)) for warning in pair_file["warnings"])
        print_lines(_list_no_path_warnings(pair_file, site_config.settings))
        print_lines([_PRIVACY_NOTICE])


def _list_no_path_warnings(pair: TraceFile, settings: SettingChanges) -> Iterator[str]:
    """Yield a warning if `pair` has no warping path, with every `--set` that it needs for one."""
    from generator.method.compare import compare
    from generator.method.score import RELAXATIONS

    a, b = pair["traces"]
    changes: SettingChanges = {}
    # With the stroke constraint off, the window may still be too narrow.
    while reason := compare(a, b, **pair["settings"] | settings | changes)["scores"]["weighted"][
        "b"
    ]["no_path"]:
        changes |= RELAXATIONS[reason]
    if changes:
        options = " ".join(f"--set {name}={format_value(value)}" for name, value in changes.items())
        yield (
            'Warning: under these settings the pair has no path, so the page opens with "no path" '
            f"in place of its scores. To give it one, add: {options}"
        )
