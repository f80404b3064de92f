"""What the pads display: all scored ink, in every colour mode, and the opening replay."""

import pytest

from tests.support.page.pad_actions import count_painted_pixels, draw_line, wait_for_frames

#: Returns the painted area's distances from the left, top, right and bottom of pad A.
MEASURE_INK_MARGINS_SCRIPT = """() => {
  const canvas = document.querySelector("[data-pad=a] canvas");
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const margins = [width, height, width, height];
  for (let i = 0; i < width * height; i++) {
    if (!data[4 * i + 3]) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    [x, y, width - 1 - x, height - 1 - y].forEach((distance, side) => {
      margins[side] = Math.min(margins[side], distance);
    });
  }
  return margins;
}"""
HOLD_FRAMES_SCRIPT = """
  const requestFrame = requestAnimationFrame;
  window.frameTime = 0;
  window.requestAnimationFrame = (callback) => requestFrame(() => callback(frameTime));
"""


def test_ink_past_the_edge_is_scaled_into_view_and_later_strokes_follow_the_view(open_page):
    driver = open_page()
    driver.dispatch_untrusted_events(
        "a", ("down", -80, -50, {}), ("move", 900, 500, {}), ("up", 900, 500, {})
    )
    assert driver.get_strokes()[0]["x"] == pytest.approx([-80, 900], abs=0.1)
    assert min(driver.page.evaluate(MEASURE_INK_MARGINS_SCRIPT)) > 0
    driver.dispatch_untrusted_events("a", ("down", 1, 100, {}), ("up", 1, 100, {}))
    assert driver.get_strokes()[1]["x"][0] < -80


def test_ink_added_in_landscape_is_visible_after_rotating_back(open_page):
    driver = draw_line(open_page(width=320, height=660), "a")
    driver.page.set_viewport_size({"width": 1200, "height": 500})
    x = driver.focus_pad("a")["width"] - 10
    driver.dispatch_untrusted_events(
        "a", ("down", 50, 60, {}), ("move", x, 60, {}), ("up", x, 60, {})
    )
    expected = driver.get_file()
    driver.page.set_viewport_size({"width": 320, "height": 660})
    wait_for_frames(driver)
    assert x > driver.focus_pad("a")["width"]
    assert min(driver.page.evaluate(MEASURE_INK_MARGINS_SCRIPT)) > 0
    assert driver.get_file() == expected


def test_pad_keeps_its_outline_and_ink_when_colours_are_forced(open_page):
    driver = open_page(reduced_motion="reduce", color_scheme="dark")
    driver.page.emulate_media(forced_colors="active")
    wait_for_frames(driver)
    outline_color, text_color, ink_color = driver.page.evaluate(
        """() => {
          const pad = document.querySelector("[data-pad=a]");
          const { outlineColor, outlineStyle, color } = getComputedStyle(pad);
          const { strokeStyle } = pad.querySelector("canvas").getContext("2d");
          return [outlineStyle === "solid" && outlineColor, color, strokeStyle];
        }"""
    )
    assert (outline_color, text_color, ink_color) == ("rgb(255, 255, 255)",) * 2 + ("#ffffff",)


def test_pad_redraws_a_restored_canvas(open_page):
    driver = open_page(reduced_motion="reduce")
    expected = count_painted_pixels(driver)
    canvas = driver.page.locator("[data-pad=a] canvas")
    canvas.evaluate("(canvas) => canvas.getContext('2d').reset()")
    assert count_painted_pixels(driver) == 0
    canvas.dispatch_event("contextrestored")
    assert count_painted_pixels(driver) == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("end_event", [None, "pointerdown", "beforeprint"])
def test_replay_draws_the_example_until_it_ends_or_is_interrupted(open_page, end_event):
    driver = open_page(reduced_motion="reduce")
    full_count = count_painted_pixels(driver, "b")
    duration = driver.get_report()["traces"]["b"]["duration_ms"]
    driver.page.emulate_media(reduced_motion="no-preference")
    driver.page.add_init_script(HOLD_FRAMES_SCRIPT)
    driver.page.reload()
    driver.wait_until_idle().page.evaluate("(time) => { frameTime = time; }", duration / 2)
    wait_for_frames(driver)
    assert 0.2 < count_painted_pixels(driver, "b") / full_count < 0.8
    if end_event:
        driver.page.dispatch_event("h1", end_event)
    else:
        driver.page.evaluate("(time) => { frameTime = time; }", duration * 2)
        wait_for_frames(driver)
    assert count_painted_pixels(driver, "b") == pytest.approx(full_count, rel=0.05)
