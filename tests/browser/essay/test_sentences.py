"""Every conditional sentence of the essay, over a sweep of pairs and settings, against Python."""

import math
import re

import pytest

import generator
from generator.core.settings import DEFAULTS
from tests.support.corpora import load_mobisig
from tests.support.page.essay_claims import GET_CONDITIONAL_SENTENCES, list_true_fragments
from tests.support.traces import VECTOR_TRACES, add_pause, make_scribble, make_straight_line


def make_closed_curve(get_radius):
    angles = [2 * math.pi * k / 80 for k in range(81)]
    x, y = ([70 + get_radius(a) * project(a) for a in angles] for project in (math.cos, math.sin))
    return {"input": "touch", "strokes": [{"x": x, "y": y, "t": [16 * k for k in range(81)]}]}


CIRCLE = make_closed_curve(lambda angle: 50)
SQUARE = make_closed_curve(lambda angle: 50 / max(abs(math.cos(angle)), abs(math.sin(angle))))
PAIRS = {
    "repeat": (make_scribble(0), make_scribble(1)),
    "loose": (make_straight_line(1000), make_straight_line(1500)),
    "slow": (make_straight_line(1000), make_straight_line(3000)),
    "copy": (make_scribble(0), make_scribble(0)),
    "circle-square": (CIRCLE, SQUARE),
    "unrelated": (make_scribble(0), VECTOR_TRACES["pause"]),
    "steady": (VECTOR_TRACES["steady"], VECTOR_TRACES["late"]),
    "paused": (add_pause(make_straight_line(1000)), make_straight_line(1000)),
    "flick": (make_straight_line(40), make_straight_line(90)),
    "unequal-strokes": (make_scribble(0, 9, samples=12), make_scribble(1, 3)),
    "three-strokes": (VECTOR_TRACES["three"], VECTOR_TRACES["three2"]),
}
SETTINGS = [
    {"resampling": "raw", "window": 1, "scale": False},
    {"points": 16, "speed": 0, "pressure": 1},
    {"window": 1, "stroke_constraint": False, "smoothing": True},
]


def assert_sentences_are_true(driver, a, b, repeats=(), tracing=None, attempt=None, **settings):
    fragments = list_true_fragments(a, b, repeats, tracing, attempt, settings)
    sentences = driver.page.evaluate(GET_CONDITIONAL_SENTENCES)
    assert len(sentences) > 8
    assert [text for text in sentences if not any(part in text for part in fragments)] == []
    assert not re.search(r"NaN|Infinity|undefined|null|[{}…]|none%", driver.get_text("main"))


@pytest.mark.parametrize("name", PAIRS)
def test_every_conditional_sentence_is_true(open_page, name):
    a, b = PAIRS[name]
    driver = open_page().open_traces(a, b)
    assert_sentences_are_true(driver, a, b)
    extras = [(make_scribble(2), a), (b, make_scribble(4)), (a, make_straight_line(30))]
    for repeat_count, (settings, (tracing, attempt)) in enumerate(
        zip(SETTINGS, extras, strict=True)
    ):
        repeats = [make_scribble(3 + k) for k in range(repeat_count)]
        labelled = [("tracing", tracing), ("attempt", attempt), *(("repeat", r) for r in repeats)]
        traces = [trace | {"label": label} for label, trace in labelled]
        driver.open_traces(a, b, *traces, **DEFAULTS | settings)
        assert_sentences_are_true(driver, a, b, repeats, tracing, attempt, **settings)


def fit_to_pad(trace):
    """Return `trace` scaled into the smallest pad, with its times starting at 0."""
    strokes = trace["strokes"]
    (left, right), (top, bottom) = (
        (min(min(s[axis]) for s in strokes), max(max(s[axis]) for s in strokes)) for axis in "xy"
    )
    scale = min(440 / (right - left), 200 / (bottom - top))
    return {
        "strokes": [
            {
                "x": [20 + scale * (x - left) for x in stroke["x"]],
                "y": [20 + scale * (y - top) for y in stroke["y"]],
                "t": [t - strokes[0]["t"][0] for t in stroke["t"]],
            }
            for stroke in strokes
        ]
    }


def test_real_signatures_replayed_through_the_pads_are_scored_as_python_scores_the_saved_file(
    open_page, tmp_path
):
    genuine, forged = load_mobisig(writer=2)
    driver = open_page(has_touch=True)
    pads = {"a": genuine[0], "b": genuine[1], "forgery": forged[0], "attempt": genuine[2]}
    for pad, trace in pads.items():
        driver.draw_trace(pad, fit_to_pad(trace), pointer="touch")
    driver.page.get_by_text("Your attempt scores").wait_for()
    saved = {trace["label"]: trace for trace in generator.read(driver.save_file(tmp_path))}
    assert_sentences_are_true(
        driver, saved["A"], saved["B"], (), saved["tracing"], saved["attempt"]
    )
    assert "For pace, it is further" in driver.get_text("#forgery")
    assert re.search(r"attempt scores \S+ Of skilled forgeries", driver.get_text("#corpus"))
    assert re.search(
        r"tracing scores \S+ (Of real repeats|That is loose)", driver.get_text("#corpus")
    )
