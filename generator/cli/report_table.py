"""A report as terminal text. It has the same information with or without ANSI styles."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from rich.box import Box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from generator.cli.console import format_option_names
from generator.cli.report_text import format_finding, format_no_path, format_weights
from generator.core import messages
from generator.core.placeholders import format_value
from generator.core.settings import DEFAULTS, SettingChanges, Settings
from generator.core.text import escape_control_characters
from generator.core.trace import Trace
from generator.core.warnings import InputWarning
from generator.method.report import Report, ScoreResult, TraceSummary
from generator.method.score import RELAXATIONS

_MIN_WIDTH, _MAX_WIDTH = 60, 80
_LABEL_COLUMN_WIDTH = 20
#: One character of padding, and one of column divider.
_GUTTER_WIDTH = 2
#: Horizontal rules only, in ASCII, so that the table prints in any encoding.
_TABLE_BOX = Box("    \n    \n -  \n    \n -  \n    \n    \n    \n", ascii=True)
_SIDE_HEADINGS = {
    "b": "A against B",
    "probe": "A against the probe",
    "third": "A against the tracing",
}
_LEGEND = "Lower is closer. The probe is A's own path, drawn at an even pace."
_LINE_BREAK = Text("\n")


def render_report_table(
    report: Report, traces: Sequence[Trace], warnings: Sequence[InputWarning], terminal_width: int
) -> str:
    """Return the finding, scores and transform ledger as text with ANSI styles.

    Args:
        report: The result of comparing `traces`.
        traces: A and B.
        warnings: The readers' warnings, which are listed last.
        terminal_width: The available width, which is clamped to 60-80 characters.
    """
    width = min(max(terminal_width, _MIN_WIDTH), _MAX_WIDTH)
    summary = [format_finding(report)]
    if report["finding"]["sources_differ"]:
        summary.append(messages.SOURCES_DIFFER)
    summary += (messages.ADJUSTMENTS[code] for code in report["adjustments"])
    footer = [
        f"{side}: {trace['label']}"
        for side, trace in zip("AB", traces, strict=True)
        if trace.get("label", side) != side
    ]
    footer.append(_format_changed_settings(report["settings"]))
    footer += (format_option_names(str(warning)) for warning in warnings)
    score_headings = ["", *(_SIDE_HEADINGS[side] for side in _get_sides(report))]
    blocks = [
        _wrap_paragraphs(summary, width),
        _render_table(score_headings, _build_score_rows(report), width, show_lines=True),
        _wrap_paragraphs([_LEGEND, *_generate_setting_hints(report)], width),
        _render_table(["Transform ledger", "A", "B"], _build_ledger_rows(report), width),
        _wrap_paragraphs(footer, width),
    ]
    return "\n\n".join(blocks)


def _get_sides(report: Report) -> list[str]:
    return [side for side in _SIDE_HEADINGS if side in report["scores"]["shape"]]


def _build_score_rows(report: Report) -> list[list[Text]]:
    rows = []
    for title, weights, results in (
        ("Shape score", ["direction only"], report["scores"]["shape"]),
        ("Weighted score", format_weights(report), report["scores"]["weighted"]),
    ):
        label = [Text(title, "bold"), *map(Text, weights)]
        cells = [_format_score_lines(report, results[side], side) for side in _get_sides(report)]
        rows.append([_LINE_BREAK.join(lines) for lines in (label, *cells)])
    return rows


def _format_score_lines(report: Report, result: ScoreResult, side: str) -> list[Text]:
    if result["no_path"] is not None:
        return [
            Text(format_no_path(report, result["no_path"], side)),
            Text(f"{messages.RELAXED[result['no_path']]}:"),
            *_format_score_lines(report, result["relaxed"], side),
        ]
    cautions = [Text(f"! {messages.CAUTIONS[code]}") for code in result["cautions"]]
    score = format_value(result["score"], "6")
    if result["muted"]:
        return [*cautions, Text(f"({score})", "dim")]
    return [Text(score, "bold"), *cautions]


def _generate_setting_hints(report: Report) -> Iterator[str]:
    scores = report["scores"]
    reasons = {
        result["no_path"] for result in (*scores["shape"].values(), *scores["weighted"].values())
    }
    for reason, changes in RELAXATIONS.items():
        if reason in reasons:
            yield f"To score {messages.RELAXED[reason]}, add: {_format_set_options(changes)}"
    if report["remedy"]:
        yield f"For steps long enough to time, add: {_format_set_options(report['remedy'])}"


def _format_set_options(changes: SettingChanges) -> str:
    return " ".join(f"--set {name}={format_value(value)}" for name, value in changes.items())


def _build_ledger_rows(report: Report) -> list[list[Text]]:
    a, b = (_format_ledger_column(report["traces"][side]) for side in "ab")
    return [[Text(label), Text(a[label]), Text(b[label])] for label in a]


def _format_ledger_column(summary: TraceSummary) -> dict[str, str]:
    origin = summary["origin"]
    return {
        "Input": summary["input"],
        "Samples": format_value(summary["samples"], "count"),
        "Strokes": format_value(summary["strokes"], "count"),
        "Points requested": format_value(summary["requested"], "count"),
        "Points allocated": format_value(summary["allocated"], "count"),
        "Duration": f"{format_value(summary['duration_ms'], 'count')} ms",
        "Duplicate times": format_value(summary["duplicates"], "count"),
        "Backward times": format_value(summary["backward"], "count"),
        "Origin": f"{format_value(origin['x'], '1')}, {format_value(origin['y'], '1')}",
        "Diagonal": format_value(summary["diagonal"], "score"),
        "Turned": f"{format_value(summary['degrees'], '1')} degrees",
    }


def _format_changed_settings(settings: Settings) -> str:
    assignments = [
        f"{name}={format_value(value)}"
        for name, value in settings.items()
        if value != DEFAULTS.get(name)
    ]
    if assignments:
        return f"Settings: {', '.join(assignments)}; otherwise the defaults."
    return "Settings: the defaults."


def _render_table(
    headings: list[str], rows: list[list[Text]], width: int, show_lines: bool = False
) -> str:
    """Render a label column and value columns. Cells are `Text`, so no markup is parsed."""
    # The table exceeds `width` if necessary, so that a long number is never split or cropped.
    max_word_length = max(len(word) for row in rows for cell in row for word in cell.plain.split())
    value_count = len(headings) - 1
    value_width = max((width - _LABEL_COLUMN_WIDTH) // value_count - _GUTTER_WIDTH, max_word_length)
    table = Table(
        box=_TABLE_BOX,
        header_style=None,
        padding=(0, 1, 0, 0),
        pad_edge=False,
        show_edge=False,
        show_lines=show_lines,
    )
    column_widths = [_LABEL_COLUMN_WIDTH] + [value_width] * value_count
    for heading, column_width in zip(headings, column_widths, strict=True):
        table.add_column(Text(heading), width=column_width)
    for row in rows:
        table.add_row(*row)
    buffer = StringIO()
    # Styles are always rendered here; `print_text` removes them unless stdout is a terminal.
    console = Console(
        file=buffer,
        width=sum(column_widths) + value_count * _GUTTER_WIDTH,
        color_system="standard",
        force_terminal=False,
        legacy_windows=False,
    )
    console.print(table)
    return "\n".join(line.rstrip() for line in buffer.getvalue().splitlines())


def _wrap_paragraphs(paragraphs: Iterable[str], width: int) -> str:
    """Escape and wrap `paragraphs`. A number, path or `--set NAME=VALUE` is never split."""
    wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    # NUL stands for a non-breaking space: it cannot occur in the escaped text.
    texts = (escape_control_characters(text).replace("--set ", "--set\0") for text in paragraphs)
    return "\n".join(map(wrapper.fill, texts)).replace("\0", " ")
