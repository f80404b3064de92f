"""The undo and redo history, and the further traces that belong to an A."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.page.pad_actions import draw_line, get_labels, is_button_enabled, press_button
from tests.support.traces import make_scribble

PAD_NAMES = ("a", "b", "forgery", "repeat", "attempt")


@pytest.fixture
def driver(open_page):
    return open_page(reduced_motion="reduce")


def draw_lines(driver, *pads):
    for index, pad in enumerate(pads):
        draw_line(driver, pad, 30 + 5 * index)
    return driver


def run_random_edit(driver, generator):
    pad = generator.choice(PAD_NAMES)
    edit = generator.choice(["draw"] * 5 + ["clear", "undo-stroke", "example", "open"])
    if edit == "draw":
        draw_line(driver, pad, generator.randrange(10, 90), generator.choice(["pen", "touch"]))
    elif edit == "open":
        traces = [make_scribble(generator.randrange(9), samples=5) for _ in range(2)]
        driver.open_traces(*traces[: generator.randint(1, 2)], points=generator.choice([32, 64]))
    else:
        press_button(driver, edit, None if edit == "example" else pad)


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_undo_and_redo_follow_a_linear_history(driver, seed):
    generator = random.Random(seed)
    # Some edits change no saved trace, so the model counts the steps that the page reports.
    driver.page.evaluate(
        """() => {
          window.stepCount = 0;
          new MutationObserver((records) => { stepCount += records.length; }).observe(
            document.querySelector("[data-action=undo]"), { attributeFilter: ["aria-disabled"] });
        }"""
    )
    files, index = [driver.get_file()], 0
    for _ in range(45):
        action = generator.choice(["edit", "edit", "edit", "undo", "undo", "redo"])
        if action == "edit":
            step_count = driver.page.evaluate("() => stepCount")
            run_random_edit(driver, generator)
            if driver.page.evaluate("() => stepCount") > step_count:
                index += 1
                files[index:] = [driver.get_file()]
        else:
            press_button(driver, action)
            index = max(index - 1, 0) if action == "undo" else min(index + 1, len(files) - 1)
        assert driver.get_file() == files[index]
        assert is_button_enabled(driver, "redo") == (index < len(files) - 1)
    for expected in reversed(files[:index]):
        assert press_button(driver, "undo").get_file() == expected
    assert not is_button_enabled(driver, "undo")
    for expected in files[1:]:
        assert press_button(driver, "redo").get_file() == expected


def test_pair_is_recoverable_after_undoing_past_a_clear(driver):
    pair = draw_lines(press_button(driver, "clear", "a"), "a", "b").get_file()
    press_button(driver, "clear", "b")
    assert press_button(driver, "undo").get_file() == pair
    press_button(driver, "undo")
    assert press_button(driver, "redo").get_file() == pair


def test_keyboard_shortcuts_undo_and_redo(driver):
    pair = draw_lines(driver, "a", "b").get_file()
    driver.page.keyboard.press("Control+z")
    assert get_labels(driver) == ["A"]
    driver.page.keyboard.press("Control+Shift+z")
    assert driver.get_file() == pair


@pytest.mark.parametrize(("action", "pad"), [("undo", None), ("undo-stroke", "a")])
def test_tracing_survives_a_tap_on_a_and_its_removal(driver, action, pad):
    expected = draw_lines(driver, "a", "b", "forgery").get_file()
    driver.dispatch_untrusted_events("a", ("down", 9, 9, {}), ("up", 9, 9, {}))
    assert get_labels(driver) == ["A", "B", "tracing"]
    assert press_button(driver, action, pad).get_file() == expected


def test_further_traces_belong_to_the_a_that_they_were_drawn_for(driver):
    example_file = draw_lines(driver, "forgery", "repeat").get_file()
    assert get_labels(draw_lines(driver, "a", "b")) == ["A", "B"]
    expect(driver.page.locator("[data-pad=forgery] .earlier-ink")).to_be_visible()

    draw_lines(driver, "attempt")
    assert get_labels(press_button(driver, "clear", "b")) == ["A", "attempt"]
    assert get_labels(draw_lines(driver, "b")) == ["A", "B", "attempt"]
    assert get_labels(draw_lines(press_button(driver, "clear", "a"), "a")) == ["A", "B"]
    assert press_button(driver, "example").get_file() == example_file


def test_repeat_pad_keeps_selects_and_clears_three_repeats(driver):
    def get_heights():
        return [trace["strokes"][0]["y"][0] for trace in driver.get_file()["traces"][2:]]

    for y in (20, 40, 60):
        press_button(draw_line(driver, "repeat", y), "next-repeat")
    assert get_heights() == pytest.approx([20, 40, 60], abs=0.1)
    assert not is_button_enabled(driver, "next-repeat")
    press_button(press_button(driver, "select-repeat", index=1), "clear", "repeat")
    assert get_heights() == pytest.approx([20, 60], abs=0.1)
    press_button(press_button(driver, "select-repeat", index=0), "undo")
    assert get_heights() == pytest.approx([20, 40, 60], abs=0.1)
    assert driver.get_text("[data-action=select-repeat][aria-pressed=true]") == "2"


@pytest.mark.parametrize(("action", "pad"), [("undo", None), ("undo-stroke", "b")])
def test_wait_before_redrawing_an_undone_stroke_does_not_count(driver, action, pad):
    trace = make_scribble(strokes=3, samples=4)
    driver.draw_trace("a", trace).draw_trace("b", trace)
    expected = driver.get_report()["traces"]["b"]["duration_ms"]
    press_button(press_button(driver, action, pad), action, pad)
    driver.start_time += 8000
    driver.draw_trace("b", {"strokes": trace["strokes"][1:]})
    assert driver.get_report()["traces"]["b"]["duration_ms"] == pytest.approx(expected, abs=2)


def test_undo_and_redo_are_in_view_and_finger_sized_on_a_phone(open_page):
    driver = open_page(width=390, height=660)
    driver.click_button("Clear B")
    for action in ("undo", "redo"):
        button = driver.page.locator(f"[data-action={action}]").first
        expect(button).to_be_in_viewport(ratio=1)
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
