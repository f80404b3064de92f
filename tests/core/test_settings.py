import json
import math

import pytest

from generator import InputError
from generator.core.placeholders import format_value
from generator.core.settings import (
    MULTIVERSE,
    SETTINGS,
    SettingChanges,
    Settings,
    parse_settings,
    validate_settings,
)


def test_parse_settings_round_trips_every_option():
    for name, setting in SETTINGS.items():
        for option in setting.options:
            assert json.dumps(parse_settings([f" {name} = {format_value(option)} "])) == json.dumps(
                {name: option}
            )


def test_validate_settings_accepts_any_integer_in_span():
    assert (
        json.dumps(validate_settings({"points": 17.0, "window": 1023}))
        == '{"points": 17, "window": 1023}'
    )


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("points=15", "points to be an integer from 16 to 1024, got 15"),
        ("points=1025", "points to be an integer .* got 1025"),
        ("points=20.5", "points to be an integer .* got 20.5"),
        ("window=-1", 'window to be none or an integer from 0 to 1024, got "-1"'),
        ("scale=1", "scale to be true or false, got 1"),
        ("speed=true", 'speed to be 0, 0.5, 1 or 2, got "true"'),
        ("colour=red", 'Unknown setting "colour". Expected one of: duplicate_times, '),
        ("window", "NAME=VALUE"),
    ],
)
def test_parse_settings_reports_expected_and_actual_values(assignment, message):
    with pytest.raises(InputError, match=message):
        parse_settings([assignment])


def test_multiverse_has_640_valid_combinations():
    assert math.prod(map(len, MULTIVERSE.values())) == 640
    assert all(
        validate_settings(change) == change for axis in MULTIVERSE.values() for change in axis
    )


def test_setting_types_list_every_setting():
    assert list(Settings.__annotations__) == list(SETTINGS)
    assert SettingChanges.__annotations__ == Settings.__annotations__
