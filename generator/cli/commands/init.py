"""`unrepeatable init`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from generator.cli.console import print_lines
from generator.output.files import write_files_atomically


def run_command(
    directory: Annotated[Path, typer.Argument(help="The directory of the site.")],
    include_content: Annotated[
        bool, typer.Option("--content", help="Also copy the page's text, to edit or translate.")
    ] = False,
    source: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="The git address from which the workflow installs unrepeatable. "
            "Default: the one that this copy was installed from.",
        ),
    ] = None,
) -> None:
    """Start a site of your own, with a Pages workflow.

    Example: unrepeatable init my-site --content
    """
    from generator.site.host.scaffold import WORKFLOW_NAME, create_site_files, find_installed_source

    source = find_installed_source() if source is None else source
    files = {
        directory / name: text for name, text in create_site_files(source, include_content).items()
    }
    new_files = {path: [text] for path, text in files.items() if not os.path.lexists(path)}
    write_files_atomically(new_files)
    print_lines(f"{'Wrote' if path in new_files else 'Kept the existing'} {path}" for path in files)
    if source is None and not (directory / WORKFLOW_NAME).exists():
        print_lines(
            [
                "Wrote no GitHub Pages workflow: the project is not on PyPI, and this copy was not "
                "installed from a git address. To add one, run init again with --source URL."
            ]
        )
    elif source and source.removeprefix("git+").startswith("file:"):
        print_lines([f"GitHub cannot reach {source}. Put a public git address in the workflow."])
