"""`unrepeatable collect`."""

from pathlib import Path
from typing import Annotated

import typer

from generator.cli.console import print_lines
from generator.core.errors import InputError
from generator.output.files import write_html_page


def run_command(
    output_path: Annotated[
        Path, typer.Option("--out", metavar="FILE", help="The HTML file to write.")
    ],
    prompts: Annotated[
        list[str],
        typer.Option(
            "--prompt",
            metavar="TEXT...",
            help="The text to write. List several after one --prompt, or repeat the option.",
        ),
    ],
    extra_prompts: Annotated[list[str] | None, typer.Argument(metavar="TEXT", hidden=True)] = None,
    repetitions: Annotated[
        int, typer.Option(metavar="N", help="The number of samples for each prompt.")
    ] = 10,
    title: Annotated[str, typer.Option(help="The page's title.")] = "Handwriting samples",
    instructions: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Instructions to show below the title.")
    ] = None,
    consent: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Text that participants must agree to before writing."),
    ] = None,
    input_type: Annotated[
        str | None,
        typer.Option(
            "--input", metavar="TYPE", help="Record only this input type: pen, touch or mouse."
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite a FILE that collect did not write.")
    ] = False,
) -> None:
    """Write a page that collects handwriting for a study of your own.

    Example: unrepeatable collect --out collect.html --prompt "good morning" 2718 --repetitions 5
    """
    from generator.site.collect import CollectionPlan, render_collect_page

    if extra_prompts and len(prompts) > 1:
        # The parser does not preserve the relative order of options and positional arguments.
        raise InputError(
            f'"{extra_prompts[0]}" has no --prompt. Give --prompt before each prompt or once '
            "before all of them, and quote text that contains spaces."
        )
    all_prompts = [prompt.strip() for prompt in (*prompts, *(extra_prompts or ()))]
    plan = CollectionPlan(title, all_prompts, repetitions, instructions, consent, input_type)
    write_html_page(output_path, render_collect_page(plan), "collect", force)
    print_lines([f"Wrote {output_path}"])
    print_lines(f"  {repetitions} x {prompt}" for prompt in all_prompts)
