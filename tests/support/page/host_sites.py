"""Builds a host's site from its files."""

from html import unescape

from tests.support.cli_runner import run_cli

SVG_IMAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>'


def write_site(directory, files):
    """Write `files` (text or bytes, by relative path), and an empty configuration if none."""
    for name, content in ({"unrepeatable.toml": ""} | files).items():
        path = directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def build_site(directory, files, *arguments):
    """Write `files`, build the site, and return the path of its page."""
    write_site(directory, files)
    result = run_cli(directory, "build", *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return directory / "build" / "index.html"


def read_markup(path):
    """Return the page at `path` up to its script, with character references decoded."""
    return unescape(path.read_text(encoding="utf-8").partition("<script>")[0])
