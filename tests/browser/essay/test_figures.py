"""The interactive figures of the timing, forgery, probe and corpus sections."""

import re

import pytest

import generator
from generator.core.reference_data import get_reference_corpus
from generator.synthesis import generate_shipped_pair
from tests.support.traces import VECTOR_TRACES, make_scribble, make_straight_line


def test_race_replays_in_real_time(open_page):
    driver = open_page().open_traces(make_straight_line(1000), make_straight_line(4000))
    race = driver.page.locator('[data-figure="race"]')
    assert "At 1.00 s, A is furthest ahead, by 75%" in driver.get_text('[data-figure="race"]')
    race.locator("input").fill("0.1")
    assert [text for text in race.locator("text").all_text_contents() if "%" in text] == [
        "40%",
        "10%",
    ]
    race.get_by_role("button").click()
    race.get_by_text("4.00 s", exact=True).wait_for()


def test_profile_offers_pressure_only_when_both_traces_have_it(open_page):
    driver = open_page()
    pressure = driver.page.locator('[name="plotted"][value="pressure"]')
    pressure.check()
    assert (
        "pressure, from 0 to 1"
        in driver.page.locator('[data-figure="profile"] svg').first.text_content()
    )
    driver.open_traces(VECTOR_TRACES["loop"], VECTOR_TRACES["coarse"])
    assert pressure.is_disabled()
    assert not pressure.is_checked()


@pytest.mark.parametrize(
    ("a", "settings", "cause"),
    [
        (make_straight_line(1000), {}, "A already moves at an even pace"),
        (make_straight_line(40), {}, "steps are too quick to time"),
        (make_scribble(0, 9), {"points": 16}, "with so few points"),
        (make_scribble(0), {"speed": 0}, "neither score can see"),
    ],
)
def test_essay_states_the_cause_of_a_zero_probe_score(open_page, a, settings, cause):
    essay = open_page().open_traces(a, make_scribble(1), **settings).get_text("#probe")
    assert cause in essay
    assert ("A already moves at an even pace" in essay) == ("even pace" in cause)


def test_race_resumes_where_it_was_paused(open_page):
    driver = open_page().open_traces(make_straight_line(1000), make_straight_line(600_000))
    race = driver.page.locator('[data-figure="race"]')
    race.locator("input").fill("0.5")
    for label in ("Resume", "Pause", "Resume", "Pause"):
        race.get_by_role("button", name=label).click()
        assert 0.5 <= float(race.locator("input").input_value()) < 0.6


@pytest.mark.parametrize(("button", "reply"), [("1", "Right."), ("2", "It was 1.")])
def test_guess_reveals_the_forgery_and_keeps_the_focus_in_the_figure(open_page, button, reply):
    driver = open_page(reduced_motion="reduce")
    figure = driver.page.locator('[data-figure="lookalikes"]')
    assert "the forger," not in figure.text_content()
    driver.click_button(f"{button} is the forgery")
    assert reply in figure.locator("figcaption").inner_text()
    assert "1: the forger," in figure.locator("svg").text_content()
    assert figure.locator(":focus").inner_text() == "Replay"


def test_probe_slider_moves_the_pace_gap_but_not_the_ink_or_the_shape_score(open_page):
    figure = open_page().page.locator('[data-figure="probe"]')
    inks, beads, pace_gaps = set(), set(), []
    for position in ("0", "0.5", "1"):
        figure.locator("input").fill(position)
        shape, pace = figure.locator(".meters b").all_inner_texts()
        assert shape == "0.000"
        pace_gaps.append(int(pace.rstrip("%")))
        inks.add(figure.locator(".probe > .ink").get_attribute("d"))
        beads.add(figure.locator(".probe > .dots").get_attribute("d"))
    assert (len(inks), len(beads)) == (1, 3)
    assert 0 == pace_gaps[0] < pace_gaps[1] < pace_gaps[2]


def test_ruler_puts_the_pace_gap_between_the_right_ticks(open_page):
    ruler = open_page().page.locator('[data-figure="pace-ruler"]')
    zero, hundred = (
        float(ruler.get_by_text(tick, exact=True).get_attribute("x")) for tick in ("0%", "100%")
    )
    x = float(re.match(r"M([\d.]+)", ruler.locator("[data-marker] .ink").get_attribute("d"))[1])
    expected = generator.compare(*generate_shipped_pair())["finding"]["pace_percent"]
    assert 100 * (x - zero) / (hundred - zero) == pytest.approx(expected)


@pytest.mark.parametrize("input_type", ["touch", "pen"])
def test_thresholds_give_the_equal_error_rate_of_the_raw_scores(open_page, input_type):
    figure = open_page().page.locator('[data-figure="thresholds"]')
    figure.locator(f'[value="{input_type}"]').check()
    corpus = get_reference_corpus(input_type)
    histograms = {"shape": corpus["shape"], "pace": corpus["pace"], "motion": corpus["motion"]["5"]}
    for measure, histogram in histograms.items():
        rate = histogram["eer_percent"]["repeat"]
        figure.locator("[type=range]").fill(str(round(rate)))
        accepted = figure.locator(f'[data-stage="{measure}"] .route').inner_text()
        assert float(accepted.strip("<%")) == pytest.approx(rate, abs=1.5)


@pytest.mark.parametrize("figure", ["race", "probe", "thresholds"])
def test_slider_follows_a_horizontal_touch_but_not_a_scroll(open_page, figure):
    driver = open_page(width=390, height=660, has_touch=True, is_mobile=True)
    slider = driver.page.locator(f'[data-figure="{figure}"] [type=range]')
    initial_value = slider.input_value()
    for dx, dy in ((0, -12), (3, 0)):
        slider.evaluate("(input) => input.scrollIntoView({ block: 'center' })")
        box = slider.bounding_box()
        x, y = box["x"] + 0.6 * box["width"], box["y"] + box["height"] / 2
        for step, phase in enumerate(["Start", *["Move"] * 10, "End"]):
            points = [] if phase == "End" else [{"x": x + step * dx, "y": y + step * dy}]
            event = {"type": f"touch{phase}", "touchPoints": points}
            driver.devtools.send("Input.dispatchTouchEvent", event)
        # A fling would otherwise still move the slider when the next gesture starts.
        driver.page.wait_for_timeout(1000)
        assert (slider.input_value() == initial_value) == (dx == 0)
