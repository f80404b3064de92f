"""Pages that `build` generates from a host's own pair and metadata."""

import pytest

import generator
from tests.support.cli_runner import build_page
from tests.support.traces import make_scribble, make_straight_line, make_trace_file

TRACE_A, TRACE_B = make_scribble(), make_scribble(1)
MARKUP = '</script></title>"><img src=x> *a* [b](c) `d` {{ 7 * 7 }} {% x %} {settings.points} &lt;'
GET_BOUND_TEXTS = r"""(elements, knownKeys) => {
  const getBinding = ({ dataset }) => dataset.when ?? dataset.say ?? dataset.text;
  const getKeys = (element) =>
    element.dataset.text?.match(/(?<=\{)\w+/g) ?? [getBinding(element).split(".")[0]];
  const hasKnownKeys = (element) => !element || (
    getKeys(element).every((key) => knownKeys.includes(key))
    && hasKnownKeys(element.parentElement.closest("[data-when]"))
  );
  const getText = (element) => element.dataset.when ? "shown" : element.textContent;
  return elements.filter(hasKnownKeys).map((element) =>
    [getBinding(element), element.closest("[hidden]") ? null : getText(element)]);
}"""


def get_headline_score(report):
    return report["scores"]["weighted"]["b"]["score"]


def get_bound_texts(driver):
    """Return the binding and text of each element whose value Python also computes."""
    known_keys = [*generator.compare(TRACE_A, TRACE_B), "windows", "page"]
    elements = driver.page.locator("[data-text], [data-say], [data-when]")
    return elements.evaluate_all(GET_BOUND_TEXTS, known_keys)


def make_two_stroke_trace(first_width, second_width):
    strokes = [
        {
            "x": [left, left + width / 2, left + width],
            "y": [0, 5, 0],
            "t": [start_time, start_time + 90, start_time + 300],
        }
        for left, width, start_time in ((0, first_width, 0), (first_width + 10, second_width, 500))
    ]
    return {"input": "mouse", "strokes": strokes}


EDGE_CASE_PAIRS = {
    "unequal stroke counts": make_trace_file(make_scribble(strokes=3), make_scribble(1, strokes=2)),
    "unrelated traces": make_trace_file(TRACE_A, make_straight_line(700)),
    "identical traces": make_trace_file(TRACE_A, TRACE_A),
    "constant speed": make_trace_file(make_straight_line(1000), make_straight_line(1003)),
    "raw resampling": make_trace_file(TRACE_A, make_scribble(1, samples=50), resampling="raw"),
    "speed 0": make_trace_file(TRACE_A, TRACE_B, speed=0),
    "no path in window": make_trace_file(
        make_two_stroke_trace(90, 10), make_two_stroke_trace(10, 90), window=1
    ),
    "clamped time steps": make_trace_file(make_straight_line(100), make_straight_line(90)),
}


def test_page_uses_saved_settings_and_ignores_saved_results(tmp_path, open_page):
    settings = {"window": 8, "points": 64, "smoothing": True}
    pair = make_trace_file(TRACE_A, TRACE_B, **settings) | {"scores": 0.987654}
    page_path = build_page(tmp_path, {"pair.json": pair})
    expected_report = generator.compare(TRACE_A, TRACE_B, **settings)
    expected_score = get_headline_score(expected_report)
    assert expected_score != pytest.approx(get_headline_score(generator.compare(TRACE_A, TRACE_B)))
    assert "0.987654" not in page_path.read_text(encoding="utf-8")

    driver = open_page(page_path.as_uri())
    assert driver.get_report()["settings"] == expected_report["settings"]
    assert get_headline_score(driver.get_report()) == pytest.approx(expected_score)
    assert driver.page.locator("[name=window][value='8']").first.is_checked()
    assert "host of this page chose" in driver.page.text_content("[data-choice=example]")
    static_driver = open_page(page_path.as_uri(), java_script_enabled=False)
    assert f"{expected_score:.6f}" in static_driver.page.text_content("main")


def test_page_escapes_title_author_url_and_credit(tmp_path, open_page):
    url = "https://example.org/?" + MARKUP.replace(" ", "")
    credit = f"{MARKUP}\n\n# heading\n\n    <b>code</b>"
    files = {"pair.json": make_trace_file(TRACE_A | {"credit": credit}, TRACE_B)}
    options = (f"--title={MARKUP}", f"--author={MARKUP}", f"--url={url}")
    page_url = build_page(tmp_path, files, *options).as_uri()
    driver = open_page(page_url)
    page = driver.page
    assert page.title() == page.text_content("h1") == MARKUP
    assert page.get_attribute("meta[name=author]", "content") == MARKUP
    assert MARKUP in page.text_content(".byline")
    assert page.get_attribute("link[rel=canonical]", "href") == url
    assert " ".join(credit.split()) in page.text_content("[data-choice=example]")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert driver.requests == [page_url]


@pytest.mark.parametrize("name", EDGE_CASE_PAIRS)
def test_page_has_the_same_text_with_and_without_javascript(tmp_path, open_page, name):
    page_url = build_page(tmp_path, {"pair.json": EDGE_CASE_PAIRS[name]}).as_uri()
    driver = open_page(page_url)
    driver.page.wait_for_function("() => !document.querySelector('[data-state=running]')")
    self_test_states = driver.page.locator("[data-check]").evaluate_all(
        "(elements) => elements.map((element) => element.dataset.state)"
    )
    assert set(self_test_states) == {"pass"}
    static_texts = get_bound_texts(open_page(page_url, java_script_enabled=False))
    assert len(static_texts) > 100
    assert get_bound_texts(driver) == static_texts
