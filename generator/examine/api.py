"""`generator.examine_sample`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from generator.core.errors import InputError
from generator.core.extras import require_extra
from generator.core.warnings import MessageFormatter, remove_backticks
from generator.examine.analysis import analyse_inputs
from generator.examine.inputs import TraceSource, read_inputs
from generator.examine.report.html import render_examination_report
from generator.examine.schema import CaseDetails, ExaminationSummary
from generator.formats.reading import parse_read_options
from generator.matching.matchers import get_matchers
from generator.output.files import write_html_page


def examine_sample(
    questioned: TraceSource,
    known: TraceSource | Iterable[TraceSource],
    *,
    matcher: str = "motion",
    trace: int | None = None,
    case: str | None = None,
    examiner: str | None = None,
    notes: str | None = None,
    output_path: str | os.PathLike[str] | None = None,
    force: bool = False,
    format_message: MessageFormatter = remove_backticks,
    **read_options: Any,
) -> ExaminationSummary:
    """Measure a questioned sample against a writer's known samples. It gives no verdict.

    Args:
        questioned: A trace, a list of traces, or the path of a file.
        known: Traces or paths, with 3 to 1,000 distinct samples in total. These are excluded: the
            questioned trace, if its file is listed; exact duplicates; and traces that are marked
            `forged` or labelled "tracing" or "attempt".
        matcher: "motion", "tuned", "dtw", "fastdtw" or "sc-dtw". Only a "motion" score is placed
            among the scores of real signatures.
        trace: The 1-based number of the questioned trace. Required if `questioned` has several.
        case: A case reference, recorded in the result and the report.
        examiner: The examiner's name, recorded likewise.
        notes: Free text, recorded likewise.
        output_path: Where to write an HTML report. It must end in .html or .htm.
        force: Whether to overwrite a file that is not such a report.
        format_message: Rewrites the parameter names in the report's warnings.
        **read_options: The options of `generator.read`. They apply to files only.

    Returns:
        What `unrepeatable examine --json` prints, in JSON types. See `docs/examine.md`.

    Raises:
        InputError: An argument or file is invalid, a trace has no length, the number of known
            samples is out of range, the report cannot be written, or Numba is not installed.

    Example:
        result = examine_sample("cheque.json", Path("known").glob("*.json"))
        print(result["score"], result["forged_percent_below"], result["warning_codes"])
    """
    options = parse_read_options(read_options)
    if output_path is not None and Path(output_path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f'`output_path` must end in .html or .htm, got "{output_path}".')
    require_extra("numba")
    (selected_matcher,) = get_matchers([matcher])
    details: CaseDetails = {"reference": case, "examiner": examiner, "notes": notes}
    inputs = read_inputs(questioned, known, options, trace)
    examination = analyse_inputs(inputs, selected_matcher, options, details)
    if output_path is not None:
        html = render_examination_report(examination, format_message)
        write_html_page(Path(output_path), html, "examine", force)
    return examination.summary
