"""Which contacts and samples are ink."""

import pytest

from tests.support.page.pad_actions import draw_line, press_button


@pytest.fixture
def driver(open_page):
    return open_page(reduced_motion="reduce")


@pytest.mark.parametrize(("action", "pad"), [("undo", None), ("undo-stroke", "a")])
def test_removing_a_lifted_palm_restores_the_pen_input(driver, action, pad):
    expected = draw_line(driver, "a").get_file()
    assert draw_line(driver, "a", 80, "touch").get_file()["traces"][0]["input"] == "unknown"
    assert press_button(driver, action, pad).get_file() == expected


def test_cancelled_touch_after_a_pen_stroke_is_not_ink_on_any_pad(driver):
    expected = draw_line(driver, "a").get_file()
    for pad in "ab":
        assert draw_line(driver, pad, 80, "touch", "cancel").get_file() == expected
    assert driver.get_text("[role=alert]") == ""


def test_pen_replaces_a_palm_that_landed_first(driver):
    touch = {"pointerType": "touch"}
    draw_line(driver, "a", 80, "touch", "cancel")
    driver.dispatch_untrusted_events("a", ("down", 9, 9, touch), ("up", 9, 9, touch))
    assert len(driver.get_strokes()) == 2
    (trace,) = draw_line(driver, "a").get_file()["traces"]
    assert (trace["input"], len(trace["strokes"])) == ("pen", 1)


@pytest.mark.parametrize(
    ("batches", "expected"),
    [
        ([[1, 2, 4], [1, 2, 3, 4], [4, 5]], [0, 1, 2, 4, 5]),
        ([[1], [1], [2, 3], [2, 3], [2], [4, 5]], [0, 1, 2, 3, 4, 5]),
    ],
)
def test_coalesced_samples_that_are_delivered_again_are_stored_once(driver, batches, expected):
    def create_sample(index):
        return 20 + 10 * index, 40, {"timeStamp": 100 + index}

    moves = [("move", 0, 0, {"entries": list(map(create_sample, batch))}) for batch in batches]
    driver.dispatch_untrusted_events(
        "a", ("down", *create_sample(0)), *moves, ("up", *create_sample(5))
    )
    (stroke,) = driver.get_strokes()
    assert stroke["t"] == [100 + index for index in expected]
