"""The multiverse agrees with Python, and its selection changes only when the reader selects."""

from itertools import combinations, product

import pytest

import generator
from generator.core.placeholders import format_value
from generator.core.settings import MULTIVERSE
from tests.support.traces import make_scribble

PLOT = '[data-figure="multiverse"] .plot'


def get_weighted_score(report):
    return report["scores"]["weighted"]["b"]["score"]


def list_colliding_labels(driver):
    labels = driver.page.locator(f"{PLOT} text").evaluate_all(
        """labels => labels.filter((label) => label.textContent).map((label) =>
          ({ text: label.textContent, ...label.getBoundingClientRect().toJSON() }))"""
    )
    return [
        (first["text"], second["text"])
        for first, second in combinations(labels, 2)
        if max(first["left"], second["left"]) < min(first["right"], second["right"])
        and max(first["top"], second["top"]) < min(first["bottom"], second["bottom"])
    ]


def test_multiverse_matches_python_and_adopts_the_clicked_column(open_page, ledger_url):
    a, b = make_scribble(0, 2, samples=12), make_scribble(3, 3, samples=15)
    reports = [
        generator.compare(a, b, **{k: v for change in changes for k, v in change.items()})
        for changes in product(*MULTIVERSE.values())
    ]
    scores = sorted(score for score in map(get_weighted_score, reports) if score is not None)
    paces = sorted(report["finding"]["pace_percent"] for report in reports)
    code = generator.compare(a, b)["finding"]["code"]
    same_count = sum(report["finding"]["code"] == code for report in reports)

    driver = open_page(ledger_url, width=1440).open_traces(a, b)
    summary = driver.get_text("#multiverse-summary")
    assert f"{same_count} of the 640 combinations" in summary
    assert f"from {format_value(paces[0], '1')}% to {format_value(paces[-1], '1')}%" in summary
    assert f"There is no path in {640 - len(scores)}." in summary
    assert "The choice that matters most is" in summary
    assert list_colliding_labels(driver) == []

    plot, initial_report = driver.page.locator(PLOT), driver.get_report()
    plot.click(position={"x": 400, "y": 80})
    index = plot.get_attribute("aria-valuenow")
    plot.hover(position={"x": 250, "y": 300})
    driver.page.mouse.wheel(0, 60)
    assert driver.get_report() == initial_report
    driver.click_button("Adopt these choices")
    assert get_weighted_score(driver.get_report()) == pytest.approx(scores[int(index)])
    driver.choose_setting("window", 32)
    assert driver.wait_until_idle().page.get_attribute(PLOT, "aria-valuenow") == index
    plot.press("Home")
    plot.press("Enter")
    assert get_weighted_score(driver.get_report()) == pytest.approx(scores[0])


def test_labels_do_not_collide_on_a_phone(open_page, ledger_url):
    driver = open_page(ledger_url, width=390)
    driver.open_traces(make_scribble(0, 2, samples=12), make_scribble(3, 3, samples=15))
    assert "no path" in driver.page.text_content(PLOT)
    assert list_colliding_labels(driver) == []


def test_setting_change_cancels_pending_jobs(open_page, ledger_url):
    driver = open_page(ledger_url)
    selector = '[data-say="multiverse.score.kind"]'
    texts = driver.page.evaluate(
        """async (selector) => {
          const summary = document.querySelector(selector);
          const texts = [];
          const observer = new MutationObserver(() => texts.push(summary.textContent));
          observer.observe(summary, { childList: true });
          document.querySelector('[name="speed"][value="2"]').click();
          await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
          document.querySelector('[name="speed"][value="0"]').click();
          while (document.documentElement.hasAttribute("data-busy")) {
            await new Promise(requestAnimationFrame);
          }
          return texts;
        }""",
        selector,
    )
    assert texts == [open_page(ledger_url, "#speed=0").get_text(selector)]
