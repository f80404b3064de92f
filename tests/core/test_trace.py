import pytest

from generator.core.trace import has_varying_pressure


@pytest.mark.parametrize(
    ("strokes", "expected"),
    [
        ([{}], False),
        ([{"pressure": [0.5, 0.5, 0.5, 0]}], False),
        ([{"pressure": [0.5, 0.4, 0]}], True),
        ([{"pressure": [0.5, 0]}, {}, {"pressure": [0.4]}], True),
    ],
)
def test_has_varying_pressure_requires_three_values_across_strokes(strokes, expected):
    assert has_varying_pressure(strokes) is expected
