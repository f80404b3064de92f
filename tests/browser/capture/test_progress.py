"""The drawing progress that the pads report to the essay."""

from tests.support.page.pad_actions import draw_line, press_button


def test_pad_with_fewer_strokes_is_unfinished_for_four_idle_seconds_then_flagged(open_page):
    driver = open_page(reduced_motion="reduce")
    draw_line(draw_line(driver, "a"), "a", 60).wait_until_idle()
    driver.page.clock.install()
    driver.page.clock.pause_at(driver.page.evaluate("() => Date.now() / 1000 + 5"))
    stage = driver.page.locator('[data-say="page.stage"]').first
    flag = driver.page.locator('[data-say="page.may_be_unfinished"]').first
    draw_line(driver, "b").page.clock.run_for(3900)
    assert "stroke 1 of 2" in stage.text_content()
    assert flag.text_content() == ""
    driver.page.clock.run_for(200)
    assert stage.text_content() == ""
    assert flag.text_content().startswith("B ")
    assert draw_line(driver, "b", 60).get_report() is not None
    assert flag.text_content() == ""
    assert "stroke 1 of 2" in press_button(driver, "undo").get_text('[data-say="page.stage"]')
