import copy
import json
import random

import pytest

from generator.cli.main import main
from generator.core.messages import ERROR_MESSAGES
from generator.formats.reading import parse_file
from tests.support.invalid_files import ERROR_CODES, INVALID_FILES, POINT, STROKE, TRACE
from tests.support.page.js_modules import call_js_function, call_python_function
from tests.support.traces import make_scribble, make_trace_file

POINTS = [{"x": 1, "y": 2, "time": 100}, {"x": "3.5", "y": 4, "time": 116}, POINT | {"time": 130}]
COLUMNS = {"x": [1, 3.5, 1], "y": [2, 4, 2], "t": [100, 116, 130]}


def add_pressures(*pressures):
    return [point | {"pressure": value} for point, value in zip(POINTS, pressures, strict=True)]


#: By version: the stored data, and the expected input type and extra columns.
SIGNATURE_PAD = {
    2: ([[point | {"color": "black"} for point in POINTS]], "unknown", {}),
    3: ([{"color": "black", "points": POINTS}, {"points": []}], "unknown", {}),
    4: (
        [{"dotSize": 0, "points": add_pressures(0.5, 0.5, 0)}],
        "unknown",
        {"pressure": [0.5, 0.5, 0]},
    ),
    5: (
        [{"compositeOperation": "input_type-over", "points": add_pressures(0.2, 0, 0.7)}],
        "pen",
        {"pressure": [0.2, 0, 0.7]},
    ),
}


def parse_in_python(name, text):
    """Return the traces and settings. The page's readers have no warnings to compare."""
    file = parse_file(name, text.encode())
    return {"traces": file["traces"], "settings": file["settings"]}


def parse_in_javascript(browser, directory, name, texts):
    return call_js_function(
        browser,
        directory,
        'import { parseFile } from "./formats/trace-json.js";',
        "(name, text) => parseFile(name, new TextEncoder().encode(text))",
        [[name, text] for text in texts],
    )


def parse_in_both_languages(browser, directory, contents):
    texts = [json.dumps(content) for content in contents]
    js_results = parse_in_javascript(browser, directory, "a.json", texts)
    return js_results, [call_python_function(parse_in_python, "a.json", text) for text in texts]


def corrupt_value(rng, content):
    """Return a copy of `content` with one value, at any depth, replaced or removed."""
    content = parent = copy.deepcopy(content)
    while True:
        key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (parent[key] and isinstance(parent[key], dict | list)) or rng.random() < 0.15:
            break
        parent = parent[key]
    parent[key] = rng.choice(
        [None, True, 0, 1, 2, -0.5, 1e16, "", "7", "pen", [], [[]], [0, 1], {}]
    )
    if rng.random() < 0.2:
        del parent[key]
    return content


def test_invalid_files_cover_every_json_error_code():
    assert ERROR_MESSAGES.keys() - ERROR_CODES == {
        "other-format",
        "unknown-setting",
        "constant-time",
        "not-milliseconds",
        "picture-file",
        "bad-references",
        "few-references",
        "bad-questioned",
    }


@pytest.mark.parametrize("name", INVALID_FILES)
def test_compare_command_rejects_invalid_file_in_one_line(name, tmp_path, monkeypatch, capsys):
    data, message = INVALID_FILES[name]
    (tmp_path / "marks.json").write_bytes(data)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["unrepeatable", "compare", "marks.json"])
    with pytest.raises(SystemExit, match=r"^2$"):
        main()
    assert capsys.readouterr() == ("", f"marks.json: {message}\n")


def test_page_shows_python_error_message_and_keeps_its_traces(open_page):
    driver = open_page(fragment="#window=8").draw_trace("a", make_scribble(samples=9))
    before = driver.draw_trace("b", make_scribble(1, samples=9)).get_file(), driver.get_report()
    for name, (data, message) in INVALID_FILES.items():
        assert driver.open_bytes(data).get_text("[role=alert]") == f"marks.json: {message}", name
        assert (driver.get_file(), driver.get_report()) == before, name


def test_page_suggests_convert_for_other_formats(open_page):
    driver = open_page().open_bytes(b"x,y,t\n0,0,0\n", "marks.csv")
    assert driver.get_text("[role=alert]") == f"marks.csv: {ERROR_MESSAGES['other-format']}"


def test_parse_file_detects_json_as_python_does(browser, tmp_path):
    valid = json.dumps(make_trace_file(TRACE))
    json_texts = [valid, f"\ufeff{valid}", " " * 2000 + valid, "{}", '{\n"a"', "[ ]", "[[", "[\t{"]
    other_texts = ["[Session 1]\nx,y,t\n", "{x},{y},{t}\n", "[1, 2]", "[", "\xa0{}", 'x\n{"a": 1}']
    results = parse_in_javascript(browser, tmp_path, "a.txt", json_texts + other_texts)
    for text, actual in zip(json_texts + other_texts, results, strict=True):
        as_text, as_json = (
            call_python_function(parse_in_python, name, text) for name in ("a.txt", "a.json")
        )
        if text in json_texts:
            assert actual == as_text == as_json, text
        else:
            assert actual == ERROR_MESSAGES["other-format"], text
            assert as_text != as_json, text


def test_parse_file_reads_signature_pad_2_to_5_in_both_languages(browser, tmp_path):
    expected = [
        {"traces": [{"input": input_type, "strokes": [COLUMNS | extra_columns]}], "settings": {}}
        for _, input_type, extra_columns in SIGNATURE_PAD.values()
    ]
    stored = [groups for groups, _, _ in SIGNATURE_PAD.values()]
    assert parse_in_both_languages(browser, tmp_path, stored) == (expected, expected)


def test_parse_file_drops_repeated_point_of_signature_pad_2_3(browser, tmp_path):
    strokes = [[0], [0, 1], [0, 1, 0], [0, 1, 2, 0], [0, 1, 2, 3, 4, 2], [0, 0, 0], [0, 1, 2, 3, 0]]
    groups = [[{"x": k, "y": 0, "time": 16 * k} for k in stroke] for stroke in strokes]
    js_results, python_results = parse_in_both_languages(browser, tmp_path, [groups])
    assert js_results == python_results
    actual = [stroke["x"] for stroke in js_results[0]["traces"][0]["strokes"]]
    assert actual == [[0], [0, 1], [0, 1], [0, 1, 2], [0, 1, 2, 3, 4], [0, 0, 0], [0, 1, 2, 3, 0]]


def test_parse_file_rejects_same_signature_pad_times_in_both_languages(browser, tmp_path):
    cases = [(11, 0), (11, 0.016), (11, 16_000), (11, 0.06), (11, 1000), (10, 0.016)]
    contents = [
        [[{"x": k, "y": 0, "time": k * interval} for k in range(count)]]
        for count, interval in cases
    ]
    js_results, python_results = parse_in_both_languages(browser, tmp_path, contents)
    assert js_results[3:] == python_results[3:]
    assert {type(result) for result in js_results[3:]} == {dict}
    for results, expected_texts in (
        (js_results, ["never changes", "--time-unit s ", "--time-unit us "]),
        (python_results, ["never changes", "`time_unit`", "`time_unit`"]),
    ):
        for message, expected in zip(results, expected_texts, strict=False):
            assert expected in message


def test_parse_file_matches_python_on_corrupted_files(browser, tmp_path):
    full_trace = TRACE | {"label": "A", "forged": False, "strokes": [STROKE | {"pressure": [0, 1]}]}
    valid_files = [
        make_trace_file(full_trace, TRACE, window=8, scale=True),
        SIGNATURE_PAD[2][0],
        SIGNATURE_PAD[5][0],
    ]
    rng = random.Random(0)
    corrupted_once = [corrupt_value(rng, rng.choice(valid_files)) for _ in range(2000)]
    corrupted_twice = [corrupt_value(rng, content) for content in corrupted_once if content]
    js_results, python_results = parse_in_both_languages(
        browser, tmp_path, corrupted_once + corrupted_twice
    )
    for content, actual, expected in zip(
        corrupted_once + corrupted_twice, js_results, python_results, strict=True
    ):
        assert actual == expected, content
    assert {type(value) for value in python_results} == {dict, str}
