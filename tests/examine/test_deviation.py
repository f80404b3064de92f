import numpy as np
import pytest

from generator.examine.deviation import HIGHLIGHT_THRESHOLD, compute_point_deviations
from generator.matching import alignment
from generator.matching.matchers import get_matchers
from tests.support.examination import GENUINE, KNOWN


@pytest.mark.parametrize(
    ("name", "max_points"), [("motion", 1024), ("tuned", 1024), ("dtw", 1024), ("dtw", 25)]
)
def test_compute_point_deviations_exceeds_threshold_only_on_altered_stroke(
    monkeypatch, name, max_points
):
    monkeypatch.setattr(alignment, "MOTION_MAX_POINTS", max_points)
    *unaltered, last = GENUINE["strokes"]
    reversed_stroke = last | {column: last[column][::-1] for column in "xy"}
    questioned = GENUINE | {"strokes": [*unaltered, reversed_stroke]}
    ratios = compute_point_deviations(questioned, KNOWN, *get_matchers([name]))
    assert len(ratios) == sum(len(stroke["x"]) for stroke in GENUINE["strokes"])
    assert (
        np.median(ratios[-len(last["x"]) :])
        > HIGHLIGHT_THRESHOLD
        > np.median(ratios[: len(unaltered[0]["x"])])
    )


@pytest.mark.parametrize("name", ["motion", "dtw", "sc-dtw"])
def test_align_series_costs_are_proportional_to_matcher_distance(name):
    (matcher,) = get_matchers([name])
    distances = matcher.compute_matrix([matcher.extract_features(trace) for trace in KNOWN])[0, 1:]
    first, *others = (alignment.extract_alignable_series(trace, matcher) for trace in KNOWN)
    totals = [
        alignment.align_series(first, other, matcher.name).costs.sum() / np.sqrt(len(other))
        for other in others
    ]
    assert totals / totals[0] == pytest.approx(distances / distances[0], rel=1e-4)
