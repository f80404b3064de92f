"""Recursive comparison: numbers within a tolerance, everything else exactly."""


def assert_matches(actual, expected, tolerance=1e-9, location="report"):
    """Assert equality, ignoring extra keys in `actual`.

    `tolerance` is relative, or absolute for magnitudes below 1.
    """
    if actual == expected:
        return
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            assert key in actual, f"{location}.{key} is missing"
            assert_matches(actual[key], value, tolerance, f"{location}.{key}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        for index, value in enumerate(expected):
            assert_matches(actual[index], value, tolerance, f"{location}[{index}]")
    else:
        are_numbers = all(isinstance(value, int | float) for value in (actual, expected))
        is_close = are_numbers and abs(actual - expected) <= tolerance * max(1, abs(expected))
        assert is_close, f"{location}: expected {expected!r}, got {actual!r}"
