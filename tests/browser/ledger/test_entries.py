"""Sweeps pairs and settings, and holds the ledger's visible sentences against Python's report."""

import re

import pytest

import generator
from generator.core.messages import CAUTIONS
from generator.core.placeholders import format_value
from generator.core.settings import DEFAULTS
from tests.support.traces import VECTOR_TRACES, make_scribble, make_straight_line

STEADY = VECTOR_TRACES["steady"]
PAIRS = {
    "repeat": (make_scribble(0), make_scribble(2)),
    "copy": (make_scribble(0) | {"input": "touch"},) * 2,
    "many-strokes": (make_scribble(0, 9, 8), make_scribble(1, 8, 8)),
    "steady": (STEADY, VECTOR_TRACES["late"]),
    "cautioned-relaxed": (STEADY, STEADY | {"strokes": STEADY["strokes"] * 2}),
    "flick": (make_straight_line(30), make_straight_line(40)),
}
SETTING_CHANGES = [
    {},
    {"speed": 0, "scale": False},
    {"resampling": "raw", "speed": 0},
    {"points": 16, "window": 0, "stroke_constraint": False, "duplicate_times": "keep"},
]
READ_ENTRIES_SCRIPT = """() => Object.fromEntries(
  [...document.querySelectorAll("[data-choice], [data-cautions]")].map((element) =>
    [element.dataset.choice ?? `cautions.${element.dataset.cautions}`,
      element.innerText.replace(/\\s+/g, " ")]))"""


def assert_settings_sentences(texts, settings):
    is_raw = settings["resampling"] == "raw"
    expectations = [
        ("time", "mend its duplicates", settings["duplicate_times"] == "spread"),
        ("resampling", "number of points then has no effect", is_raw),
        ("derivatives", "diagonals", settings["scale"]),
        ("derivatives", "pixels", False),
        ("epsilon", "does not follow your settings", True),
        ("stroke-constraint", "only with its counterpart", settings["stroke_constraint"]),
        ("forced-zero", "no weight forces a zero", is_raw),
        ("forced-zero", "Weigh speed again", not is_raw and not settings["speed"]),
        ("probe", "A’s own points", not is_raw),
        ("reference-data", "not at the settings now in force", settings != DEFAULTS),
    ]
    for name, phrase, is_expected in expectations:
        assert (phrase in texts[name]) == is_expected, (name, phrase, settings)


def assert_report_sentences(texts, report):
    a, b, finding = report["traces"]["a"], report["traces"]["b"], report["finding"]
    assert f"Points allocated {a['allocated']} {b['allocated']}" in texts["resampling"]
    assert f"Strokes {a['strokes']} {b['strokes']}" in texts["stroke-constraint"]
    assert f"{a['floored']} of {a['moving']}" in texts["time"]
    assert (
        f"MAD {format_value(report['spreads']['speed']['mad'], 'score')}"
        in texts["standardization"]
    )
    assert f"that scores {format_value(finding['shape'], 'score')}," in texts["finding"]
    assert f"is {format_value(finding['pace_percent'], '1')}%" in texts["finding"]
    assert ("Nobody measured a mouse" in texts["reference-data"]) == (a["input"] == "mouse")
    assert ("the pen’s bands" in texts["reference-data"]) == (a["input"] == "pen")
    headline = report["scores"]["weighted"]["b"]
    quotient = "no path" if headline["no_path"] else f"over {headline['path_length']} cells"
    assert quotient in texts["score"]
    for side, result in report["scores"]["weighted"].items():
        cautions = (result["relaxed"] or result)["cautions"]
        assert [
            code for code, text in CAUTIONS.items() if text in texts[f"cautions.{side}"]
        ] == cautions
        assert ("No caution holds" in texts[f"cautions.{side}"]) == (not cautions)
    assert not re.search(r"NaN|undefined|[{}…]", " ".join(texts.values()))


@pytest.mark.parametrize("pair", PAIRS.values(), ids=PAIRS)
def test_ledger_sentences_agree_with_the_report(open_page, ledger_url, pair):
    driver = open_page(ledger_url)
    for changes in SETTING_CHANGES:
        settings = DEFAULTS | changes
        report = generator.compare(*pair, **settings)
        texts = driver.open_traces(*pair, **settings).page.evaluate(READ_ENTRIES_SCRIPT)
        assert_settings_sentences(texts, settings)
        assert_report_sentences(texts, report)
        rule = driver.page.locator("[data-rule]:has(mark:visible)")
        assert rule.get_attribute("data-rule") == report["finding"]["code"]
        is_raw = settings["resampling"] == "raw"
        assert driver.page.is_disabled('[name="points"][value="32"]') == is_raw
        if not settings["speed"] and not is_raw:
            assert "identical" in report["scores"]["weighted"]["probe"]["cautions"]
