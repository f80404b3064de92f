"""The options that `build` and `serve` share, and their precedence over `unrepeatable.toml`."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from generator.core.errors import InputError
from generator.core.settings import parse_settings
from generator.core.text import quote_text
from generator.site.host.config import (
    CONFIG_NAME,
    SiteConfig,
    load_config,
    validate_config_value,
    validate_section,
    validate_setting_name,
)
from generator.site.sections import SECTIONS

ConfigOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help=f"The configuration. Default: {CONFIG_NAME}, if it exists."),
]
PairOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE",
        help="Your own example: one file with two traces, or repeat the option for two files. "
        "These traces become public.",
    ),
]
TitleOption = Annotated[str | None, typer.Option(help="The page's title.")]
AuthorOption = Annotated[str | None, typer.Option(help="The name in the byline.")]
UrlOption = Annotated[str | None, typer.Option(help="The page's canonical URL.")]
SectionOption = Annotated[
    list[str] | None,
    typer.Option(
        "--section",
        metavar="ANCHOR",
        help=f"Build only the pads and this section. Repeatable. Anchors: {', '.join(SECTIONS)}.",
    ),
]


def resolve_site_config(context: typer.Context) -> SiteConfig:
    """Return the configuration file's values, with the options in `context` in place of theirs.

    Raises:
        InputError: There is an extra argument, or an option or the file is invalid.
    """
    if context.args:
        raise InputError(
            f"Unexpected argument {quote_text(context.args[0])}. Give --pair before each file, as "
            "in --pair A --pair B, and quote text that contains spaces."
        )
    options: Mapping[str, Any] = context.params
    changes = {
        key: validate_config_value(key, options[key], f"--{key}")
        for key in ("title", "author", "url")
        if options[key] is not None
    }
    if options["pair"]:
        changes["pair"] = tuple(map(Path, options["pair"]))
    for name in options["sections"] or ():
        validate_section(name)
        changes["sections"] = tuple(options["sections"])
    assignments = options["assignments"] or ()
    for assignment in assignments:
        validate_setting_name(assignment.partition("=")[0].strip())
    config = load_config(options["config"] and Path(options["config"]))
    return replace(config, **changes, settings=config.settings | parse_settings(assignments))
