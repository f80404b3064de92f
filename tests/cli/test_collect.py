import pytest

from generator.output.files import write_html_page
from tests.support.cli_runner import run_cli


def run_collect(directory, *arguments):
    return run_cli(directory, "collect", "--out=c.html", *arguments)


def test_collect_accepts_listed_or_repeated_prompts(tmp_path):
    result = run_collect(tmp_path, "--prompt", "a", "b c", "d", "--repetitions", 3)
    assert result.stdout.splitlines() == ["Wrote c.html", "  3 x a", "  3 x b c", "  3 x d"]
    expected_page = (tmp_path / "c.html").read_bytes()
    arguments = ("--prompt=a", "--prompt=b c", "--prompt=d", "--repetitions=3")
    run_collect(tmp_path, *arguments).check_returncode()
    assert (tmp_path / "c.html").read_bytes() == expected_page


@pytest.mark.parametrize(
    ("arguments", "expected_cause"),
    [
        (["--prompt", "a", "b", "--prompt", "c"], '"b" has no --prompt'),
        (["--prompt", "a", " a "], '"a"'),
        (["--prompt", " "], "1,000"),
        (["--prompt", "a" * 1001], "1,000"),
        (["--prompt=a", "--repetitions=0"], "--repetitions"),
        (["--prompt=a", "--title="], "--title"),
        (["--prompt=a", "--consent= "], "--consent"),
        (["--prompt=a", "--instructions="], "--instructions"),
        (["--prompt=a", "--input=quill"], "--input must be one of pen, touch, mouse"),
    ],
)
def test_collect_rejects_invalid_options_in_one_line(tmp_path, arguments, expected_cause):
    result = run_collect(tmp_path, *arguments)
    (line,) = result.stderr.splitlines()
    assert expected_cause in line
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])


def test_collect_requires_force_only_for_a_page_that_it_did_not_write(tmp_path):
    page_path = tmp_path / "c.html"
    write_html_page(page_path, '<meta charset="utf-8">\n', "build")
    foreign_page = page_path.read_bytes()
    result = run_collect(tmp_path, "--prompt=first")
    assert (result.returncode, "--force" in result.stderr) == (2, True)
    assert page_path.read_bytes() == foreign_page
    run_collect(tmp_path, "--prompt=first", "--force").check_returncode()
    run_collect(tmp_path, "--prompt=another word").check_returncode()
    assert b"another word" in page_path.read_bytes()
