import os

import pytest

import generator
from generator.formats.table.writer import serialize_table
from generator.output.files import write_html_page
from tests.support.cli_runner import build_page, run_cli, write_pair_files
from tests.support.sample_files import CSV, ISO, SVC, XML
from tests.support.traces import DOT, make_scribble, make_trace_file

pytestmark = pytest.mark.slow

TRACE_A, TRACE_B = make_scribble(), make_scribble(1)


def convert_to_signature_pad(trace):
    (stroke,) = trace["strokes"]
    samples = zip(stroke["x"], stroke["y"], stroke["t"], strict=True)
    return [{"points": [{"x": x, "y": y, "time": 1.7e12 + t} for x, y, t in samples]}]


@pytest.mark.parametrize(
    "files",
    [
        {"both.csv": serialize_table([TRACE_A, TRACE_B])},
        {"U1S1.TXT": SVC, "log.xml": XML},
        {"record.sdi": ISO, "pad.json": convert_to_signature_pad(TRACE_B)},
    ],
    ids=" ".join,
)
def test_build_reads_a_pair_from_one_or_two_files_of_any_format(tmp_path, files):
    result = run_cli(tmp_path, "build", *write_pair_files(tmp_path, files))
    assert "These marks will be public" in result.stdout
    traces = [trace for name in files for trace in generator.read(tmp_path / name)]
    expected = generator.compare(*traces)["scores"]["weighted"]["b"]
    html = (tmp_path / "build/index.html").read_text(encoding="utf-8")
    main_element = html[html.index("<main") : html.index("</main>")]
    assert f"{(expected['relaxed'] or expected)['score']:.6f}" in main_element


def test_build_omits_identifying_metadata(tmp_path):
    metadata = {key: f"zqx-{key}" for key in ("writer", "device", "label", "item", "repetition")}
    epoch_strokes = [
        stroke | {"t": [t + 1712345600000 for t in stroke["t"]]} for stroke in TRACE_A["strokes"]
    ]
    pair = make_trace_file(
        TRACE_A | metadata | {"strokes": epoch_strokes},
        TRACE_B | metadata | {"device": "zqx-other", "note": "zqx"},
    )
    html = build_page(tmp_path, {"zqx.json": pair}).read_text(encoding="utf-8")
    assert ("zqx" in html, "17123456" in html) == (False, False)


def test_build_prints_reader_warnings(tmp_path):
    files = {"a.csv": CSV.replace("t (ms)", "t"), "b.json": make_trace_file(TRACE_A, TRACE_B)}
    result = run_cli(tmp_path, "build", *write_pair_files(tmp_path, files), "--time-unit=ms")
    (warning,) = (line for line in result.stdout.splitlines() if "b.json: " in line)
    assert "1 trace" in warning


@pytest.mark.parametrize(
    "files",
    [{}, {"pair.json": make_trace_file(TRACE_A | {"credit": "Zoë"}, TRACE_B | {"credit": "永"})}],
    ids=["default pair", "custom pair"],
)
def test_build_is_independent_of_locale_hash_seed_and_directory(unrepeatable, tmp_path, files):
    arguments = ["build", *write_pair_files(tmp_path, files)]
    utf8_environment = os.environ | {"PYTHONHASHSEED": "1", "LC_ALL": "C.UTF-8"}
    unrepeatable(*arguments, env=utf8_environment, cwd=tmp_path).check_returncode()
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ascii_environment = os.environ | ascii_locale | {"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo"}
    directory = tmp_path / "build"
    unrepeatable(*arguments, "--out=again", env=ascii_environment, cwd=directory).check_returncode()
    assert (directory / "again/index.html").read_bytes() == (directory / "index.html").read_bytes()


@pytest.mark.parametrize(
    ("files", "arguments", "expected_cause"),
    [
        ({"one.json": make_trace_file(TRACE_A)}, [], "one.json"),
        ({"dots.json": make_trace_file(TRACE_A, DOT)}, [], "only dots"),
        ({"cut.json": "{"}, [], "JSON"),
        ({"wide.json": make_trace_file(TRACE_A, TRACE_B, window=-1)}, [], "window"),
        ({}, ["--url=javascript:alert(1)"], "--url"),
        ({}, ["--title= "], "--title"),
        ({}, ["--pressure-range=high"], "--pressure-range"),
        ({}, ["--out=build/index.html"], "Expected a directory at build/index.html"),
        ({"a.json": make_trace_file(TRACE_A)}, ["b.json"], "--pair A --pair B"),
    ],
)
def test_failed_build_names_the_cause_and_preserves_the_previous_page(
    tmp_path, files, arguments, expected_cause
):
    # The page has the generator tag of `build`, so a successful build would overwrite it.
    page_path = tmp_path / "build/index.html"
    write_html_page(page_path, '<meta charset="utf-8">\nprevious', "build")
    previous_page = page_path.read_bytes()
    assert b'content="unrepeatable build"' in previous_page

    result = run_cli(tmp_path, "build", *write_pair_files(tmp_path, files), *arguments)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "")
    assert expected_cause in line
    assert [path.read_bytes() for path in page_path.parent.iterdir()] == [previous_page]


def test_build_requires_force_only_for_a_page_that_it_did_not_write(tmp_path):
    page_path = tmp_path / "build/index.html"
    page_path.parent.mkdir()
    page_path.write_text("foreign")
    result = run_cli(tmp_path, "build")
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout, "--force" in line) == (2, "", True)
    assert [path.read_text() for path in page_path.parent.iterdir()] == ["foreign"]

    build_page(tmp_path, {}, "--force", "--title=First")
    build_page(tmp_path, {}, "--title=Second")
    assert "<title>Second</title>" in page_path.read_text(encoding="utf-8")
