"""The alignment section's figures agree with the Python reference."""

import re
from itertools import product

import numpy as np
import pytest

import generator
from generator.core.placeholders import format_value
from generator.core.settings import WINDOWS
from generator.method.warping import compute_accumulated_costs
from generator.precompute import TOY_SERIES
from tests.support.traces import VECTOR_TRACES, make_scribble

A, B = VECTOR_TRACES["three"], VECTOR_TRACES["three2"]


def compute_weighted_result(a=A, b=B, **settings):
    return generator.compare(a, b, **settings)["scores"]["weighted"]["b"]


def format_result(result):
    return "no path" if result["no_path"] else format_value(result["score"], "score")


def get_path_vertices(driver, selector):
    path_data = driver.page.locator(selector).first.get_attribute("d")
    return np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", path_data), dtype=float)


def get_matrix_vertices(driver, selector, n, m):
    """Return the vertices of a path in the `n` by `m` matrix, as (row, column)."""
    frame = driver.page.locator(".matrix .frame")
    left, top, width, height = (
        float(frame.get_attribute(a)) for a in ("x", "y", "width", "height")
    )
    x, y = get_path_vertices(driver, f".matrix {selector}").T
    return np.c_[(y - top) * n / height, (x - left) * m / width]


@pytest.mark.parametrize("b", [B, VECTOR_TRACES["loop2"]], ids=["with-a-path", "relaxed"])
def test_alignment_path_matches_python(open_page, b):
    result = compute_weighted_result(b=b)
    actual = get_matrix_vertices(open_page().open_traces(A, b), ".route", 128, 128) - 0.5
    assert actual == pytest.approx(np.array((result["relaxed"] or result)["path"]), abs=0.02)


def test_alignment_hatches_cells_outside_the_window_and_stroke_blocks(open_page):
    a, b, window = make_scribble(0, 2, samples=10), make_scribble(1, 2, samples=13), 2
    driver = open_page().open_traces(a, b, window=window, resampling="raw")
    n, m = 20, 26
    left, right = np.split(get_matrix_vertices(driver, ".forbidden", n, m).round(1), 2)
    for i in range(n):
        allowed = [j for j in range(m) if -window <= j - i <= window + m - n and j // 13 == i // 10]
        assert (left[1 + 2 * i][1], right[1 + 2 * i][1]) == (allowed[0], allowed[-1] + 1)


def test_alignment_selection_is_shared_by_both_plots(open_page):
    driver, path = open_page().open_traces(A, B), compute_weighted_result()["path"]
    matrix, traces_plot = driver.page.locator('[data-figure="alignment"] .plot').all()
    traces_plot.press("Home")
    traces_plot.press("PageUp")
    traces_plot.press("ArrowRight")
    assert get_matrix_vertices(driver, ".cursor-ends", 128, 128)[0] - 0.5 == pytest.approx(
        path[11], abs=0.02
    )
    before = traces_plot.locator(".cursor").get_attribute("d")
    x, y = get_path_vertices(driver, ".matrix .route")[60]
    matrix.hover(position={"x": x, "y": y})
    i, j = path[int(traces_plot.get_attribute("aria-valuenow"))]
    assert [i, j] == pytest.approx(path[60], abs=1)
    assert f"Point {i + 1} of A is paired with point {j + 1} of B" in driver.get_text("#alignment")
    assert traces_plot.locator(".cursor").get_attribute("d") != before


def open_cost_attribution(driver):
    driver.page.get_by_text("Where on the ink the cost arose").click()
    driver.page.locator('[data-figure="blame"] .ink').wait_for()
    return driver


def test_matrix_arrow_keys_move_the_way_they_point(open_page):
    matrix = open_page().page.locator(".matrix")
    index = int(matrix.get_attribute("aria-valuenow"))
    matrix.press("ArrowDown")
    assert int(matrix.get_attribute("aria-valuenow")) == index + 1


def test_lockstep_caption_gives_a_miss_that_the_shape_path_contains(open_page):
    a, b = make_scribble(0), make_scribble(5)
    path = generator.compare(a, b)["scores"]["shape"]["b"]["path"]
    caption = open_page().open_traces(a, b).get_text('[data-figure="lockstep"] figcaption')
    miss = int(re.search(r"up to (\d+) point", caption)[1])
    assert 0 < miss <= max(abs(i - j) for i, j in path)


def test_channel_bars_match_the_python_split(open_page):
    driver = open_cost_attribution(open_page().open_traces(A, B, pressure=1))
    result = compute_weighted_result(pressure=1)
    for channel, share in result["split"].items():
        track, bar = driver.page.locator(f'[data-channel="{channel}"] rect').all()
        actual = float(bar.get_attribute("width")) / float(track.get_attribute("width"))
        assert actual == pytest.approx(share / result["score"])


def test_cost_attribution_circles_each_spike(open_page):
    a = make_scribble(0)
    times = a["strokes"][0]["t"]
    times[19:] = [times[19], times[19] + 1.5, *(t - times[21] + times[19] + 3 for t in times[21:])]
    result = compute_weighted_result(a, make_scribble(1))
    assert "speed-spike" in result["cautions"]
    driver = open_cost_attribution(open_page().open_traces(a, make_scribble(1)))
    ring_count = driver.page.locator(".spike").count()
    assert ring_count == len({result["path"][k][0] for k in result["spikes"]})


def test_window_table_matches_python(open_page):
    driver = open_page().open_traces(A, B)
    for window in WINDOWS:
        scores = generator.compare(A, B, window=window)["scores"]
        for row, side in product(("shape", "weighted"), ("b", "probe")):
            table_row = f'#alignment [data-window="{format_value(window)}"]'
            selector = f'{table_row} [data-cell="{row}.{side}"] .number'
            assert driver.get_text(selector) == format_result(scores[row][side])
    assert "too narrow for these strokes" in driver.get_text('#alignment [data-window="1"]')


def test_window_sweep_is_zero_for_resampled_points_and_matches_python_for_raw(open_page):
    a, b = make_scribble(0), make_scribble(1)
    driver = open_page().open_traces(a, b)
    baseline = get_path_vertices(driver, '[data-figure="blindness"] .arc .series')[:, 1]
    heights = baseline - get_path_vertices(driver, '[data-figure="blindness"] .raw .series')[:, 1]
    scores = [
        generator.compare(a, b, resampling="raw", window=window)["scores"]["shape"]["probe"][
            "score"
        ]
        for window in (None, 64, 32, 16, 8, 4, 2, 1)
    ]
    assert len(set(baseline)) == 1
    assert heights / heights[-1] == pytest.approx(np.array(scores) / scores[-1], abs=1e-3)


def test_recurrence_shows_the_accumulated_costs(open_page):
    driver = open_page()
    driver.page.get_by_text("How the cheapest path is found").click()
    driver.click_button("Finish")
    totals = compute_accumulated_costs(np.subtract.outer(TOY_SERIES["a"], TOY_SERIES["b"]) ** 2.0)[
        1:, 1:
    ]
    actual = driver.page.locator('[data-figure="recurrence"] .total').all_text_contents()
    assert list(map(float, actual)) == totals.ravel().tolist()
