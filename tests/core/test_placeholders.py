import pytest

from generator.core.placeholders import format_value, render_placeholders


@pytest.mark.parametrize(
    ("value", "format_spec", "expected"),
    [
        (0.5, "0", "1"),
        (2.5, "0", "3"),
        (0.125, "2", "0.13"),
        (1.005, "2", "1.00"),
        (-0.004, "2", "0.00"),
        (1e21, "1", "1000000000000000000000.0"),
        (1234567.5, "count", "1,234,568"),
        (1250, "seconds", "1.25"),
        (0, "score", "0"),
        (0.0004, "score", "0.000400"),
        (0.0876, "score", "0.088"),
        (4.126, "score", "4.13"),
        (409.4, "score", "409"),
        (82836572.9, "score", "82,836,573"),
        (1, "stroke", "1 stroke"),
        (2000, "stroke", "2,000 strokes"),
        (100.0, None, "100"),
        (0.1 + 0.2, None, "0.3"),
        (None, "6", "none"),
        (True, None, "true"),
        ("arc", "2", "arc"),
    ],
)
def test_format_value_rounds_half_up(value, format_spec, expected):
    assert format_value(value, format_spec) == expected


def test_render_placeholders_resolves_paths_and_ignores_other_braces():
    context = {"a": {"b": 0.25, "c": None}}
    assert render_placeholders("{a.b:1}, {a.c.d}, {} {A}", context) == "0.3, none, {} {A}"
