import math

import pytest

from generator.core.errors import describe_value


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (None, "no value"),
        (False, "false"),
        (1.5, "1.5"),
        (1 + 1e-12, "about 1"),
        (math.nan, "a non-finite or very large number"),
        (10**400, "a non-finite or very large number"),
        ("stylus", '"stylus"'),
        ("\x1b[2J", "a string"),
        ("x" * 41, "a string"),
        ([], "an empty list"),
        ([1], "a list"),
        ({}, "an object"),
    ],
)
def test_describe_value_is_short_and_printable(value, expected):
    assert describe_value(value) == expected
