import json
import re
from types import SimpleNamespace

import pytest

from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.site.host import scaffold
from generator.site.host.config import SiteConfig, load_config
from generator.site.sections import SECTIONS
from tests.support.cli_runner import build_page, run_cli

pytestmark = pytest.mark.slow

WORKFLOW = scaffold.WORKFLOW_NAME


@pytest.fixture(autouse=True)
def set_origin(monkeypatch):
    """Return a function that mocks the installation's `direct_url.json`. It starts empty."""

    def mock_origin(origin):
        package = SimpleNamespace(read_text=lambda _: origin and json.dumps(origin))
        monkeypatch.setattr(scaffold, "distribution", lambda _: package)

    mock_origin(None)
    return mock_origin


def test_init_without_a_source_writes_no_workflow_and_says_why(tmp_path):
    result = run_cli(tmp_path, "init", "site")
    assert [path.name for path in (tmp_path / "site").iterdir()] == ["unrepeatable.toml"]
    assert (result.returncode, "--source" in result.stdout) == (0, True)


def test_init_writes_a_configuration_whose_examples_are_valid(tmp_path):
    run_cli(tmp_path, "init", ".")
    path = tmp_path / "unrepeatable.toml"
    assert load_config(path) == SiteConfig(directory=tmp_path)
    assert all(name in path.read_text() for name in SECTIONS)
    path.write_text(re.sub(r"(?m)^# (?=\w+ = |\[)", "", path.read_text()))
    assert load_config(path).settings == {"window": 8, "stroke_constraint": False}


def test_init_uses_the_installed_commit_and_the_projects_own_actions(tmp_path, set_origin):
    set_origin({"url": "https://example.org/u.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}})
    run_cli(tmp_path, "init", ".")
    workflow, own_workflow = (
        (directory / WORKFLOW).read_text() for directory in (tmp_path, SITE_SOURCE_DIRECTORY.parent)
    )
    assert 'pip install "git+https://example.org/u.git@abc"' in workflow
    assert re.findall("uses: .*", workflow) == re.findall("uses: .*", own_workflow)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("https://example.org/u.git@v1", "git+https://example.org/u.git@v1"),
        ("git+https://example.org/u", "git+https://example.org/u"),
        ("git@example.org:a/u.git", "git+ssh://git@example.org/a/u.git"),
    ],
)
def test_init_accepts_a_git_address(tmp_path, source, expected):
    run_cli(tmp_path, "init", ".", "--source", source)
    assert f'pip install "{expected}"' in (tmp_path / WORKFLOW).read_text()


@pytest.mark.parametrize(
    "source", ["unrepeatable", "", "https://example.org/$HOME", "https://token@example.org/u"]
)
def test_init_rejects_any_other_source(tmp_path, source):
    result = run_cli(tmp_path, "init", "site", "--source", source)
    assert (result.returncode, result.stderr.startswith("--source must")) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_init_copies_content_that_builds_the_stock_page_and_overwrites_nothing(tmp_path):
    stock_page = build_page(tmp_path, {}).read_bytes()
    (tmp_path / "unrepeatable.toml").write_text("# Mine")
    result = run_cli(tmp_path, "init", ".", "--content")
    assert "Kept the existing unrepeatable.toml" in result.stdout
    assert (tmp_path / "unrepeatable.toml").read_text() == "# Mine"
    assert "# Why a file" in (tmp_path / "content/messages.toml").read_text(encoding="utf-8")
    assert (tmp_path / "content/essay/timing.md").exists()
    assert build_page(tmp_path, {}).read_bytes() == stock_page
