"""Files that could be misread without an error."""

import json

import pytest

import generator
from generator.formats.checks.consistency import reconcile_files
from generator.formats.pair import read_pair
from tests.support.cli_runner import run_cli
from tests.support.sample_files import (
    CASES_DIRECTORY,
    get_read_error,
    read_channel,
    read_sample_file,
    read_traces,
    read_warnings,
)
from tests.support.traces import make_trace_file

PLAIN_PATH = CASES_DIRECTORY / "plain.csv"
SVC_PATH = CASES_DIRECTORY / "in-air-rows.svc"


def build_table(header, *columns):
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    return "\n".join([header, *rows])


def build_timed_table(heading, values):
    """Return evenly spaced samples, with `values` in further columns."""
    indices = range(len(values))
    return build_table(f"x,y,t_ms,{heading}", indices, indices, [10 * k for k in indices], values)


def read_stroke_lengths(text, **options):
    return list(map(len, read_channel("a.csv", text, "x", **options)))


@pytest.mark.parametrize(
    "fourth", ["1110001110", "0001000100", "1112223334", "0001112223", "9" * 10]
)
def test_four_columns_after_a_count_are_not_svc2004_without_its_button(fourth):
    text = "10\n" + "".join(f"{k} {k} {10 * k} {value}\n" for k, value in enumerate(fourth))
    assert "`columns=" in get_read_error("a.txt", text)


@pytest.mark.parametrize(
    ("gap", "jump", "expected"), [(200, 50, [6, 6]), (200, 0, [12]), (0, 50, [12])]
)
def test_gap_is_a_pen_lift_only_with_a_jump(gap, jump, expected):
    x, t = (
        [step * k + extra * (k > 5) for k in range(12)] for step, extra in ((1, jump), (10, gap))
    )
    text = build_table("x,y,t_ms", x, x, t)
    assert read_stroke_lengths(text) == expected
    assert list(read_warnings("a.csv", text)) == ["pen-lifts-from-gaps"] * (len(expected) - 1)
    assert read_stroke_lengths(build_table("x,y,t_ms,stroke", x, x, t, [1] * 12)) == [12]


@pytest.mark.parametrize(
    ("heading", "values", "expected_count"),
    [
        ("forged", ["", "", "yes", "yes"], 2),
        ("forged", ["yes", "yes", "", ""], 2),
        ("forged", ["yes", "", "", ""], 1),
        ("forged", ["no", "NO", "0", "false"], 1),
        ("input,tool", ["pen,pen", "pen,touch"], 2),
        ("tool", ["pen", "Stylus"], 1),
        ("device", ["\u00e9", "e\u0301"], 1),
        ("session", ["1", "2"], 2),
    ],
)
def test_change_of_metadata_starts_a_trace(heading, values, expected_count):
    assert len(read_traces("a.csv", build_timed_table(heading, values))) == expected_count


def test_bare_f_in_forged_column_is_an_error():
    assert '"F" in column "forged"' in get_read_error("a.csv", build_timed_table("forged", "FF"))


def test_stroke_numbers_may_decrease_on_a_running_clock_but_not_recur():
    assert read_stroke_lengths(build_timed_table("stroke", "332211")) == [2, 2, 2]
    assert read_stroke_lengths(build_timed_table("stroke", [1, "", "", 2, ""])) == [3, 2]
    assert "Line 6: the stroke number" in get_read_error(
        "a.csv", build_timed_table("stroke", "11221")
    )


def test_pen_flag_may_disagree_with_pressure_in_a_few_rows():
    rows = (["1,0"] + ["1,0.5"] * 8 + ["0,0.1"]) * 3
    assert read_stroke_lengths(build_timed_table("down,pressure", rows)) == [9, 9, 9]
    inverted = build_timed_table("down,pressure", (["0,0.5"] * 8 + ["1,0"] * 3) * 3)
    assert "contradicts the pressure" in get_read_error("a.csv", inverted)


def test_time_unit_replaces_a_file_s_unit_only_where_that_is_implausible():
    def build_timestamps(interval):
        return build_table("x,y,t_ms", range(11), range(11), [k * interval for k in range(11)])

    expected = [list(range(0, 110, 10))]
    assert read_channel("a.csv", build_timestamps(10), "t", time_unit="s") == expected
    assert read_channel("a.csv", build_timestamps(10_000), "t", time_unit="us") == expected
    assert "is 10,000 ms" in get_read_error("a.csv", build_timestamps(10_000), time_unit="s")


def test_trace_file_is_exempt_from_the_plausibility_check():
    trace = {"input": "pen", "strokes": [{"x": list(range(20)), "y": [0] * 20, "t": [0] * 20}]}
    assert read_traces("a.json", json.dumps(make_trace_file(trace))) == [trace]


def test_minutes_and_seconds_wrap_after_an_hour_and_need_more_than_tenths():
    text = build_table("x,y,time", "01", "01", ["59:59.990", "00:00.010"])
    assert read_channel("a.csv", text, "t") == [[0, 20]]
    tenths = build_table("x,y,time", range(20), range(20), [f"00:01.{k // 10}" for k in range(20)])
    assert "lost its last digits" in get_read_error("a.csv", tenths)


@pytest.fixture
def mirrored_path(tmp_path):
    header, *rows = (line.split(",") for line in PLAIN_PATH.read_text().splitlines())
    lines = [header, *([stroke, x, f"-{y}", t] for stroke, x, y, t in rows)]
    (tmp_path / "mirrored.csv").write_text("\n".join(map(",".join, lines)))
    return tmp_path / "mirrored.csv"


def test_mirror_image_stops_until_y_axis_is_given(tmp_path, mirrored_path):
    for command in (
        ["compare", SVC_PATH, mirrored_path],
        ["convert", mirrored_path, SVC_PATH, "a.csv"],
    ):
        result = run_cli(tmp_path, *command)
        assert result.returncode == 2
        assert result.stderr.startswith(f"{mirrored_path}: ")
        assert "--y-axis up" in result.stderr
    for y_axis in ("up", "down"):
        result = run_cli(tmp_path, "compare", SVC_PATH, mirrored_path, "--y-axis", y_axis)
        assert result.returncode == 0
    for paths in ([SVC_PATH, PLAIN_PATH], [mirrored_path, PLAIN_PATH]):
        assert len(read_pair(paths)["traces"]) == 2


def test_traces_of_different_items_are_not_mirror_images():
    def read_corner(item, y_heading, y):
        text = build_table(f"x,{y_heading},t_ms,item", "012", y, (0, 9, 18), [item] * 3)
        return read_sample_file("a.csv", text)

    v = read_corner("v", "y (down)", "010")
    assert reconcile_files({"a": v, "b": read_corner("caret", "y", "101")}) == []
    with pytest.raises(generator.InputError, match=r"^b: .* mirror image of one in a\."):
        reconcile_files({"a": v, "b": read_corner("v", "y", "101")})


@pytest.mark.parametrize("converted_name", [None, "a.json", "a.csv", "a.inkml"])
def test_pressure_of_unknown_range_never_meets_a_known_range(tmp_path, converted_name):
    path, known_path = SVC_PATH, tmp_path / "known.json"
    run_cli(tmp_path, "convert", SVC_PATH, known_path, "--pressure-range", 1023)
    if converted_name:
        run_cli(tmp_path, "convert", SVC_PATH, path := tmp_path / converted_name)
    for other_path, expected in ((known_path, False), (SVC_PATH, True)):
        pair = read_pair([path, other_path])
        assert ("pressure" in pair["traces"][0]["strokes"][0]) == expected
        assert (
            "pressure-dropped" not in [warning.code for warning in pair["warnings"]]
        ) == expected


def test_pressure_range_of_levels_does_not_rescale_fractions():
    text = build_timed_table("pressure", [0.25, 0.5])
    assert read_channel("a.csv", text, "pressure", pressure_range=(0, 1023)) == [[0.25, 0.5]]
