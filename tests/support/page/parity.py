"""Asserts that the page's reports equal Python's, in any browser."""

import json
import re

import generator
from generator.core.placeholders import format_value
from tests.support.assertions import assert_matches

# Strings transfer to the browser much faster than objects. The replacer keeps NaN visible.
COMPARE_ALL = """(text) => JSON.stringify(
  JSON.parse(text).map(([[a, b, third], settings]) => unrepeatable.compare(a, b, settings, third)),
  (_, value) => (typeof value === "number" && !Number.isFinite(value) ? `${value}` : value),
)"""


def compute_page_reports(evaluate, cases):
    """`evaluate(function, argument)` calls a JavaScript function in the page."""
    batches = (json.dumps(cases[start : start + 64]) for start in range(0, len(cases), 64))
    return [report for batch in batches for report in json.loads(evaluate(COMPARE_ALL, batch))]


def assert_parity(evaluate, cases):
    """Assert that both implementations agree on `cases`, and return the page's reports."""
    reports = compute_page_reports(evaluate, cases)
    for index, ((traces, settings), actual) in enumerate(zip(cases, reports, strict=True)):
        assert_same_report(actual, generator.compare(*traces, **settings), f"case {index}: report")
    return reports


def assert_same_report(actual, expected, location="report"):
    json.dumps(expected, allow_nan=False)
    assert actual.keys() == expected.keys()
    metadata = {key: value for key, value in expected.items() if key != "scores"}
    assert_matches(actual, metadata, 1e-9, location)
    for row, cells in expected["scores"].items():
        assert actual["scores"][row].keys() == cells.keys()
        for side, cell in cells.items():
            cautions = _get_path_result(cell)["cautions"]
            is_inflated = any(caution.endswith(("-epsilon", "-narrow")) for caution in cautions)
            tolerance = 1e-6 if is_inflated else 1e-9
            assert_matches(actual["scores"][row][side], cell, tolerance, f"{location}.{row}.{side}")


def assert_scores_on_screen(evaluate, report):
    """Assert that the table cells with six decimals show the four scores of `report`."""
    cells = evaluate(
        """() => [...document.querySelectorAll("table [data-score]")].map(
          (cell) => [cell.dataset.score, cell.innerText])"""
    )
    assert {(name, text) for name, text in cells if re.fullmatch(r"\d+\.\d{6}", text)} == {
        (f"{row}.{side}", format_value(report["scores"][row][side]["score"], "6"))
        for row in ("shape", "weighted")
        for side in ("b", "probe")
    }


def collect_report_codes(report):
    cells = [cell for row in report["scores"].values() for cell in row.values()]
    return {
        report["finding"]["code"],
        *report["adjustments"],
        *(caution for cell in cells for caution in cell["cautions"]),
        *(cell["no_path"] for cell in cells if cell["no_path"]),
    }


def _get_path_result(cell):
    return _get_path_result(cell["relaxed"]) if cell["no_path"] else cell
