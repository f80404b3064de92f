"""The first section: the pads, the lead sentence and the two scores."""

import json

import pytest

import generator
from generator.cli.report_text import format_finding
from generator.synthesis import generate_shipped_pair
from tests.support.traces import DOT, VECTOR_TRACES, add_pause, make_scribble, make_straight_line

WEIGHTED_SCORE = '.headline [data-score="weighted.b"]'


@pytest.mark.parametrize(
    ("a", "b", "expected_text"),
    [
        (make_scribble(0), make_scribble(1), "The shape came back, and the pace differed by"),
        (make_scribble(0), make_scribble(0), "what a copy looks like"),
        (make_scribble(0), VECTOR_TRACES["pause"], "two different shapes"),
        (VECTOR_TRACES["steady"], VECTOR_TRACES["late"], "and so did the pace"),
        (make_straight_line(1000), make_straight_line(3000), "the pace differed by 100%"),
        (make_straight_line(40), make_straight_line(90), "its timing cannot be judged"),
        (
            add_pause(make_straight_line(1000)),
            make_straight_line(1000),
            "A took 2.50 seconds and B took 1.00",
        ),
    ],
    ids=["repeated", "copy", "unrelated", "steady", "steady-slower", "flick", "held"],
)
def test_lead_sentence_describes_the_pair_and_matches_the_cli(open_page, a, b, expected_text):
    lead = open_page().open_traces(a, b).get_text(".lead")
    assert expected_text in lead
    assert lead.startswith(format_finding(generator.compare(a, b)))


def test_weighted_score_lists_every_nonzero_weight(open_page):
    driver = open_page(fragment="#speed=0.5&pressure=2&direction=0")
    assert driver.get_text(".headline .weights") == "speed × 0.5 stroke starts × 4 pressure × 2"


def test_muting_caution_precedes_the_score(open_page):
    driver = open_page().open_traces(VECTOR_TRACES["steady"], VECTOR_TRACES["late"])
    assert driver.get_text(f".headline dd:has({WEIGHTED_SCORE.split()[1]})").startswith(
        "Speed has no spread"
    )


def test_remedy_button_applies_a_point_count_that_can_be_timed(open_page):
    driver = open_page().open_traces(make_straight_line(60), make_straight_line(90))
    driver.click_button("Use 48 points, so that steps can be timed")
    assert driver.get_report()["finding"]["code"] == "timing-differs"


def test_unequal_stroke_counts_show_the_reason_and_the_relaxed_score(open_page):
    a, b = make_scribble(0, 4), make_scribble(1, 3)
    relaxed_score = generator.compare(a, b, stroke_constraint=False)["scores"]["weighted"]["b"][
        "score"
    ]
    driver = open_page().open_traces(a, b)
    assert driver.get_text(WEIGHTED_SCORE) == "4 strokes against 3: no path"
    assert f"with the stroke constraint off: {relaxed_score:.6f}" in driver.get_text(
        "#probe .scores"
    )
    assert driver.page.locator('[data-figure="pace-ruler"] [data-marker]').is_visible()
    for figure in ("alignment", "blame"):
        assert "with the stroke constraint off" in driver.page.text_content(
            f'[data-figure="{figure}"]'
        )
    driver.click_button("Turn the stroke constraint off")
    assert driver.get_text('#probe [data-score="weighted.b"]') == f"{relaxed_score:.6f}"


def test_blocking_window_shows_the_reason_and_can_be_removed(open_page):
    driver = open_page().open_traces(VECTOR_TRACES["three"], VECTOR_TRACES["three2"], window=1)
    assert driver.get_text(WEIGHTED_SCORE) == "window 1 is too narrow for these strokes: no path"
    driver.click_button("Take the window away")
    assert driver.get_report()["scores"]["weighted"]["b"]["no_path"] is None


def test_user_trace_is_never_scored_against_the_example(open_page):
    driver = open_page().draw_trace("b", make_scribble(samples=8))
    assert driver.get_report() is None
    assert len(driver.get_file()["traces"]) == 1
    assert not driver.page.locator(WEIGHTED_SCORE).is_visible()
    assert "again in A" in driver.get_text(".lead")
    assert driver.get_text('[data-figure="overlay"] .source') == "Synthetic example"


def test_tap_keeps_the_example_and_shows_a_notice_on_an_empty_pad(open_page):
    driver = open_page().draw_trace("a", DOT)
    assert driver.get_report()["traces"]["a"]["samples"] == len(
        generate_shipped_pair()[0]["strokes"][0]["x"]
    )
    driver.draw_trace("a", make_scribble(samples=8)).draw_trace("b", DOT)
    assert "B is only dots" in driver.get_text(".lead")


def test_unfinished_trace_shows_its_stroke_count_until_the_idle_timeout(open_page):
    driver = open_page().draw_trace("a", make_scribble(0, 3, samples=6))
    driver.page.clock.install()
    driver.page.clock.pause_at(driver.page.evaluate("() => Date.now() / 1000 + 1"))
    driver.focus_pad("b")
    for kind, x in (("down", 20), ("move", 60), ("up", 60)):
        driver.send_pointer_event(kind, x, x, x)
    driver.page.clock.run_for(3900)
    assert driver.get_text(".lead") == "Keep going: stroke 1 of 3."
    assert not driver.page.locator(WEIGHTED_SCORE).is_visible()
    driver.page.clock.run_for(200)
    assert driver.get_text(WEIGHTED_SCORE) == "3 strokes against 1: no path"
    assert "B has fewer strokes, so it may be unfinished." in driver.get_text(".lead")


def test_dropped_file_opens_and_its_label_is_escaped(open_page):
    label = "<img src=x>{finding.code}"
    file = {
        "format": "unrepeatable",
        "version": 1,
        "traces": [VECTOR_TRACES["loop"] | {"label": label}] * 2,
    }
    driver = open_page()
    transfer = driver.page.evaluate_handle(
        """text => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], "marks.json"));
          return transfer;
        }""",
        json.dumps(file),
    )
    driver.page.dispatch_event('[data-pad="a"]', "drop", {"dataTransfer": transfer})
    driver.page.wait_for_function("() => unrepeatable.report().finding.lead === 'copy'")
    assert driver.get_text(".pad-note") == label


def test_different_input_types_show_a_notice(open_page):
    assert "different inputs" in open_page().open_traces(
        VECTOR_TRACES["loop"], VECTOR_TRACES["coarse"]
    ).get_text(".yardstick")


def test_remedy_for_a_quick_tracing_is_offered_beside_the_tracing_only(open_page):
    tracing = make_straight_line(60) | {"label": "tracing"}
    page = open_page().open_traces(make_scribble(0), make_scribble(1), tracing).page
    page.get_by_text("Your tracing’s scores").click()
    assert page.locator('#forgery [data-action="remedy"]:visible').count() == 1
    assert page.locator('[data-action="remedy"]:visible').count() == 1
