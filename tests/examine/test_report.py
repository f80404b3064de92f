import re

import pytest

import generator
from generator.examine.report.charts import create_score_chart
from generator.examine.report.ink import draw_stroke_order
from generator.examine.report.text import format_percent
from tests.support.examination import GENUINE, KNOWN, scale_size, scale_time
from tests.support.study_samples import make_trace


@pytest.fixture
def render_text(tmp_path):
    """Return a function that gives the visible text of a report."""

    def render_report_text(questioned, **options):
        path = tmp_path / "report.html"
        generator.examine_sample(questioned, KNOWN, output_path=path, **options)
        return re.sub(r"<[^>]*>", "", path.read_text(encoding="utf-8").partition("<main")[2])

    return render_report_text


@pytest.mark.parametrize(
    ("value", "expected"),
    [(0, "under 1%"), (0.6, "under 1%"), (12.4, "12%"), (99.4, "over 99%"), (100, "over 99%")],
)
def test_format_percent_never_gives_0_or_100(value, expected):
    assert format_percent(value) == expected


@pytest.mark.parametrize("tempo", [1, 40])
def test_report_states_corpus_and_limits_without_certainty(render_text, tempo):
    text = render_text(scale_time(GENUINE, tempo))
    for expected in (
        "SVC2004",
        "against 5 known samples from an earlier",
        "not a verdict",
        "Limits",
    ):
        assert expected in text
    assert not re.search(r"\b(0|100)%", text)


def test_report_leads_with_replay_and_omits_placement(render_text):
    text = render_text(scale_size(KNOWN[1], 2))
    assert "1. Result\nThe questioned sample is a replay of known[1]" in text
    assert "SVC2004" not in text


def test_report_escapes_case_details(render_text):
    text = render_text(GENUINE, case="<i>1", examiner="<i>2", notes="<i>3")
    assert all(f"&lt;i&gt;{number}" in text for number in "123")


def test_create_score_chart_uses_log_axis_and_clips_score():
    histogram = {"min": 0.25, "max": 4, "counts": {"later": [1, 2]}}
    charts = [create_score_chart(histogram, score) for score in (0, 1, 9)]
    assert [(chart.score_x, chart.is_clipped) for chart in charts] == [
        (0, True),
        (50, False),
        (100, True),
    ]


def test_draw_stroke_order_follows_time_and_direction():
    first, second = draw_stroke_order(make_trace([(9, 0), (0, 0)], [(0, 0), (0, 9)]), 60)
    assert first.start[0] > second.start[0]
    assert first.timeline + second.timeline == pytest.approx([17, 61.3, 105.7, 150])
