"""A touch on a selectable plot either drags its selection or scrolls the page."""

import re


def drag_touch(driver, points):
    events = [("Start", points[:1]), *(("Move", [point]) for point in points[1:]), ("End", [])]
    for phase, touch_points in events:
        driver.devtools.send(
            "Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": touch_points}
        )


def test_steep_drag_scrolls_the_page_only_away_from_the_warping_path(open_page):
    driver = open_page(width=390, has_touch=True)
    matrix = driver.page.locator(".matrix")
    matrix.evaluate("matrix => matrix.scrollIntoView({ block: 'center' })")
    driver.wait_until_idle()
    box = matrix.bounding_box()
    vertices = re.findall(r"([\d.]+),([\d.]+)", matrix.locator(".route").get_attribute("d"))
    x, y = map(float, vertices[len(vertices) // 4])

    drag_touch(driver, [{"x": box["x"] + x + k, "y": box["y"] + y + 20 * k} for k in range(6)])
    index = int(matrix.get_attribute("aria-valuenow"))
    assert index > len(vertices) // 4
    assert matrix.bounding_box() == box

    drag_touch(driver, [{"x": box["x"] + 40, "y": box["y"] + 330 - 20 * k} for k in range(6)])
    assert matrix.bounding_box()["y"] < box["y"]
    assert int(matrix.get_attribute("aria-valuenow")) == index


def test_tap_selects_a_universe_and_touch_scroll_does_not(open_page, ledger_url):
    driver = open_page(ledger_url, width=390, has_touch=True)
    plot = driver.page.locator('[data-figure="multiverse"] .plot')
    initial_index = plot.get_attribute("aria-valuenow")
    plot.tap(position={"x": 340, "y": 80})
    index = plot.get_attribute("aria-valuenow")
    assert index != initial_index

    box = plot.bounding_box()
    drag_touch(driver, [{"x": box["x"] + 120 + k, "y": box["y"] + 300 - 30 * k} for k in range(6)])
    assert plot.bounding_box()["y"] < box["y"]
    assert plot.get_attribute("aria-valuenow") == index
