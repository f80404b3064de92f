"""Layout and accessibility across widths and colour schemes, with and without scripts."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

import generator
from generator.core.placeholders import format_value
from generator.core.settings import WINDOWS
from generator.site.page import SECTIONS
from generator.synthesis import generate_shipped_pair
from tests.support.traces import VECTOR_TRACES, make_scribble, make_straight_line

TRACING = make_scribble(2) | {"label": "tracing"}
STATES = {
    "example": None,
    "no-path": (make_scribble(0, 4), make_scribble(1, 3), TRACING),
    "cautioned": (VECTOR_TRACES["steady"], VECTOR_TRACES["late"], TRACING),
    "flick": (make_straight_line(30), make_scribble(1), TRACING),
}


def load_state_and_expand_details(driver, state):
    if STATES[state]:
        driver.open_traces(*STATES[state])
    driver.page.evaluate("() => document.querySelectorAll('details').forEach(d => d.open = true)")
    return driver.wait_until_idle()


@pytest.mark.parametrize(
    ("scheme", "width", "state"),
    [
        ("light", 1280, "example"),
        ("dark", 1280, "no-path"),
        ("light", 390, "cautioned"),
        ("dark", 390, "flick"),
    ],
)
def test_axe_finds_no_violation(open_page, scheme, width, state):
    results = Axe().run(
        load_state_and_expand_details(open_page(width=width, color_scheme=scheme), state).page
    )
    assert results.violations_count == 0, results.generate_report()


@pytest.mark.parametrize("state", STATES)
def test_page_has_no_horizontal_overflow_or_unrendered_value(open_page, state):
    driver = load_state_and_expand_details(open_page(width=320), state)
    for width in (320, 600, 820):
        driver.page.set_viewport_size({"width": width, "height": 700})
        assert (
            driver.wait_until_idle().page.evaluate("() => document.documentElement.scrollWidth")
            == width
        )
    assert not re.search(
        r"NaN|Infinity|undefined|null|[{}…]|none (s|ms)\b|none%", driver.get_text("main")
    )
    svg_sources = driver.page.evaluate(
        "() => [...document.querySelectorAll('svg')].map(s => s.outerHTML)"
    )
    assert not re.search("NaN|Infinity|undefined", "".join(svg_sources))


def test_prose_never_claims_to_identify_a_person(built_page):
    prose = built_page.read_text(encoding="utf-8")
    prose = prose[prose.index("<body>") : prose.rindex("<script")]
    assert not re.search(r"\bmatch|same person", prose, re.IGNORECASE)


def test_phone_viewport_shows_both_pads_and_the_lead_with_scroll_margins(open_page):
    page = open_page(width=390, height=660).page
    lead, pad = page.locator(".lead").bounding_box(), page.locator('[data-pad="a"]').bounding_box()
    assert lead["y"] + lead["height"] <= 660
    assert min(pad["x"], 390 - pad["x"] - pad["width"]) >= 24


@pytest.mark.parametrize("width", [390, 1280])
def test_drawing_does_not_shift_the_pad(open_page, width):
    driver = open_page(width=width)
    for pad, trace in (
        ("a", make_scribble(0, 2, 6)),
        ("b", make_scribble(1, 3, 6)),
        *((pad, make_scribble(2, 2, 6)) for pad in ("forgery", "repeat", "attempt")),
    ):
        before = driver.focus_pad(pad)
        assert (
            driver.draw_trace(pad, trace).page.locator(f'[data-pad="{pad}"]').bounding_box()
            == before
        ), pad


@pytest.mark.parametrize(("width", "height"), [(390, 660), (1280, 720)])
@pytest.mark.parametrize(("name", "value"), [("resampling", "raw"), ("speed", 0), ("window", 1)])
def test_setting_change_keeps_the_control_position_and_updates_visible_scores(
    open_page, width, height, name, value
):
    driver = open_page(width=width, height=height)
    option = driver.page.locator(f'[name="{name}"][value="{value}"]')
    score = driver.page.locator('.panel [data-score="weighted.b"]')
    option.evaluate("input => input.scrollIntoView({ block: 'center' })")
    initial_box, initial_score = option.bounding_box(), score.inner_text()
    option.check()
    driver.wait_until_idle()
    assert option.bounding_box()["y"] == pytest.approx(initial_box["y"], abs=1)
    assert score.inner_text() != initial_score
    assert 0 <= score.bounding_box()["y"] < height - 20


def test_page_without_scripts_shows_prose_ledger_traces_and_scores(open_page):
    driver = open_page(java_script_enabled=False)
    page, example = driver.page, generate_shipped_pair()
    assert page.locator("h2:visible").count() == len(SECTIONS) - 1
    assert page.locator("[data-choice]:visible").count() == 22
    assert page.locator("[data-pad] svg path:visible").count() == 2
    assert page.locator("button:visible, input:visible, .plot:visible").count() == 0
    assert "…" not in driver.get_text("main")
    for row, results in generator.compare(*example)["scores"].items():
        for side, result in results.items():
            assert (
                driver.get_text(f'#probe [data-score="{row}.{side}"]') == f"{result['score']:.6f}"
            )
    for window in WINDOWS:
        score = generator.compare(*example, window=window)["scores"]["weighted"]["b"]["score"]
        selector = f'#alignment [data-window="{format_value(window)}"] [data-cell="weighted.b"]'
        assert driver.get_text(selector) == format_value(score, "score")


def test_essay_has_at_most_2200_visible_words(open_page):
    driver = open_page()
    essay = [driver.get_text(f"#{anchor}") for anchor in SECTIONS[: SECTIONS.index("ledger")]]
    assert len(" ".join(essay).split()) <= 2200


@pytest.mark.parametrize("state", STATES)
def test_ruler_labels_neither_overlap_nor_leave_the_plot(open_page, state):
    driver = load_state_and_expand_details(open_page(width=320), state)
    problems = driver.page.locator('[data-figure$="ruler"] svg').evaluate_all(
        """(plots) => plots.flatMap((plot) => {
          const frame = plot.getBoundingClientRect();
          const labels = [...plot.querySelectorAll("text")];
          return labels.filter((label, k) => {
            const a = label.getBoundingClientRect();
            return a.left < frame.left - 1 || a.right > frame.right + 1
              || labels.slice(k + 1).map((other) => other.getBoundingClientRect()).some((b) =>
                a.left < b.right && b.left < a.right
                && a.top < b.bottom - 2 && b.top < a.bottom - 2);
          }).map((label) => label.textContent);
        })"""
    )
    assert problems == []


@pytest.mark.parametrize("width", [320, 390])
@pytest.mark.parametrize("state", STATES)
def test_no_word_breaks_across_lines(open_page, state, width):
    driver = load_state_and_expand_details(open_page(width=width), state)
    broken_words = driver.page.evaluate(
        """() => {
          const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
          const range = new Range();
          const words = [];
          while (walker.nextNode()) {
            const node = walker.currentNode;
            if (node.parentElement.closest("script, svg")) continue;
            for (const match of node.data.matchAll(/[A-Za-z]{2,}/g)) {
              range.setStart(node, match.index);
              range.setEnd(node, match.index + match[0].length);
              const tops = [...range.getClientRects()].map(({ top }) => top);
              if (new Set(tops).size > 1) words.push(match[0]);
            }
          }
          return [...new Set(words)];
        }"""
    )
    assert broken_words == []
