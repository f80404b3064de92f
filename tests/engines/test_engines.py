import json
from functools import partial

import pytest

import generator
from tests.engines.drivers import (
    ENGINE_LAUNCHERS,
    draw_trace,
    evaluate_function,
    load_page,
    wait_until,
    wait_until_idle,
)
from tests.support import sweep
from tests.support.page.essay_claims import GET_CONDITIONAL_SENTENCES, list_true_fragments
from tests.support.page.parity import assert_parity, assert_same_report, assert_scores_on_screen
from tests.support.traces import make_scribble

GET_AUDIT_COUNT_SCRIPT = "() => document.querySelector('[data-audit-count]').textContent"
RECORD_ERRORS_SCRIPT = """() => {
  window.uncaughtErrors = [];
  addEventListener("error", (event) => uncaughtErrors.push(event.message));
  addEventListener("unhandledrejection", (event) => uncaughtErrors.push(`${event.reason}`));
}"""


@pytest.fixture(scope="module", params=ENGINE_LAUNCHERS)
def engine(request):
    with ENGINE_LAUNCHERS[request.param]() as driver:
        yield driver


@pytest.fixture
def page(engine, built_page):
    """The loaded page. Teardown fails if it raised an uncaught error after loading."""
    load_page(engine, built_page)
    evaluate_function(engine, RECORD_ERRORS_SCRIPT)
    yield engine
    assert evaluate_function(engine, "() => window.uncaughtErrors") == []


def test_compare_matches_python_on_seeded_sweep(page):
    cases = [
        case
        for batch_index in range(sweep.BATCH_COUNT)
        for case in sweep.generate_cases(batch_index)
    ]
    assert_parity(partial(evaluate_function, page), cases)


def test_drawn_pair_is_captured_and_report_matches_python(page):
    sent_traces = [
        draw_trace(page, pad, make_scribble(k, strokes=2, samples=18)) for k, pad in enumerate("ab")
    ]
    trace_file, report = json.loads(
        evaluate_function(
            page, "() => JSON.stringify([unrepeatable.file(), unrepeatable.report()])"
        )
    )
    for trace, strokes in zip(trace_file["traces"], sent_traces, strict=True):
        assert trace["input"] == "mouse"
        for actual, positions in zip(trace["strokes"], strokes, strict=True):
            assert actual["x"] == pytest.approx([x for x, _ in positions], abs=0.011)
            assert actual["y"] == pytest.approx([y for _, y in positions], abs=0.011)
            assert actual["t"] == sorted(actual["t"])
            assert actual["t"][-1] > actual["t"][0]
    expected = generator.compare(*trace_file["traces"], **trace_file["settings"])
    assert_same_report(report, expected)
    assert_scores_on_screen(partial(evaluate_function, page), expected)


def test_self_test_passes_without_network_attempts(page):
    wait_until(page, "() => !document.querySelector('[data-check][data-state=running]')")
    states = evaluate_function(
        page,
        """() => [...document.querySelectorAll("[data-check]")].map(
          ({ dataset }) => [dataset.check, dataset.state])""",
    )
    assert states
    assert [name for name, state in states if state != "pass"] == []
    assert evaluate_function(page, GET_AUDIT_COUNT_SCRIPT) == "0"


def test_audit_counts_proof_request_separately_from_network_attempts(page):
    evaluate_function(page, "() => document.querySelector('[data-action=prove]').click()")
    # One count for the API call, and one for the Content Security Policy violation.
    wait_until(page, "() => document.querySelector('[data-audit-proof]').textContent === '2'")
    assert evaluate_function(page, GET_AUDIT_COUNT_SCRIPT) == "0"


def get_saved_traces(page):
    return json.loads(evaluate_function(page, "() => JSON.stringify(unrepeatable.file().traces)"))


def click_element(page, selector):
    evaluate_function(page, "(selector) => document.querySelector(selector).click()", selector)
    wait_until_idle(page)


def test_undo_and_redo_restore_every_step(page):
    states = [get_saved_traces(page)]
    for variant, pad in enumerate(("a", "b", "forgery")):
        draw_trace(page, pad, make_scribble(variant, samples=10))
        states.append(get_saved_traces(page))
    assert [len(traces) for traces in states] == [2, 1, 2, 3]
    for action, expected_states in (("undo", states[-2::-1]), ("redo", states[1:])):
        for expected in expected_states:
            click_element(page, f'[data-action="{action}"]')
            assert get_saved_traces(page) == expected


def test_every_figure_is_drawn_and_every_sentence_is_true_of_drawn_traces(page):
    for variant, pad in enumerate(("a", "b", "forgery", "repeat", "attempt")):
        draw_trace(page, pad, make_scribble(variant, samples=18))
    click_element(page, '[data-action="guess"]')
    traces = {trace["label"]: trace for trace in get_saved_traces(page)}
    fragments = list_true_fragments(
        traces["A"], traces["B"], [traces["repeat"]], traces["tracing"], traces["attempt"], {}
    )
    sentences = evaluate_function(page, GET_CONDITIONAL_SENTENCES)
    assert any("Your attempt scores" in text for text in sentences)
    assert [text for text in sentences if not any(part in text for part in fragments)] == []
    empty_figures = evaluate_function(
        page,
        """() => [...document.querySelectorAll("[data-figure]")]
          .filter((figure) => !figure.closest("details") && !figure.querySelector("svg path"))
          .map((figure) => figure.dataset.figure)""",
    )
    assert empty_figures == []
