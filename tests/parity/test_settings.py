import json

from generator.core.placeholders import format_value
from generator.core.settings import SETTINGS, parse_settings, validate_settings
from tests.support.page.js_modules import call_js_function, call_python_function

NAMES = [*SETTINGS, "colour", "constructor"]


def test_validate_settings_and_parse_setting_match_python(browser, tmp_path):
    values = [None, True, False, 0, 0.5, 1, 4, -1, 15, 16, 20.5, 1024, 1025, "1", "raw", [], {}]
    texts = [
        *map(format_value, values[:-2]),
        "",
        "None",
        "TRUE",
        "1.0",
        "008",
        ".5",
        "1e2",
        "+4",
        "٤",
    ]
    actual = call_js_function(
        browser,
        tmp_path,
        'import { validateSettings, parseSetting } from "./core/settings.js";',
        "(key, text) => (text === undefined ? validateSettings(key) : parseSetting(key, text))",
        [[{name: value}] for name in NAMES for value in values]
        + [[name, text] for name in NAMES for text in texts],
    )
    expected = [
        call_python_function(validate_settings, {name: value}) for name in NAMES for value in values
    ]
    expected += [
        call_python_function(parse_settings, [f"{name}={text}"]) for name in NAMES for text in texts
    ]
    assert list(map(json.dumps, actual)) == list(map(json.dumps, expected))
