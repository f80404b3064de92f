import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from base64 import b64encode
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import pytest
from playwright.sync_api import expect

from generator.core.paths import SITE_SOURCE_DIRECTORY
from tests.support.page.host_sites import write_site
from tests.support.sample_files import CSV
from tests.support.traces import make_scribble, make_trace_file

pytestmark = pytest.mark.slow

TIMEOUT_SECONDS = 90
PAGE_ARGUMENTS = (
    *("--pair=a.json", "--pair=b.csv", "--time-unit=ms", "--pressure-range=2"),
    *("--title=-Prévue", "--author=Ann", "--url=https://example.org/"),
)


class ServerDriver:
    """Drives a running `serve` process. Every blocking call has a timeout."""

    def __init__(self, process, directory, environment):
        self.process, self.directory, self.environment = process, directory, environment
        self.output_lines = SimpleQueue()
        Thread(target=self._read_output, daemon=True).start()
        match = re.search(r"http://\S+:(\d+)/", self.wait_for_output("Previewing"))
        self.url, self.port = match[0], int(match[1])

    def _read_output(self):
        for line in self.process.stdout:
            self.output_lines.put(line)
        self.output_lines.put(None)

    def wait_for_output(self, text):
        """Return the next line of stdout that contains `text`."""
        while line := self.output_lines.get(timeout=TIMEOUT_SECONDS):
            if text in line:
                return line
        pytest.fail(f"serve exited before printing {text!r}: {self.process.stderr.read()}")

    def fetch_path(self, path, host=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("GET", path, headers={"Host": host} if host else {})
            response = connection.getresponse()
            return response.status, response.read()

    def edit_file(self, name, transform):
        """Save by renaming a temporary file over the original, as many editors do."""
        path, temporary_path = self.directory / name, self.directory / "edit.tmp"
        temporary_path.write_text(transform(path.read_text(encoding="utf-8")), encoding="utf-8")
        temporary_path.replace(path)

    def stop_process(self, signal_number):
        """Send the signal, and return the exit status and stderr."""
        self.process.send_signal(signal_number)
        return self.process.wait(TIMEOUT_SECONDS), self.process.stderr.read()


@contextmanager
def start_server(directory, environment, *arguments):
    with subprocess.Popen(
        [Path(sys.executable).with_name("unrepeatable"), "serve", "--port=0", *arguments],
        cwd=directory,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job ignores SIGINT, and the child would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            driver = ServerDriver(process, directory, environment)
            driver.wait_for_output("Built")
            yield driver
        finally:
            process.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`serve`, running from a copy of the sources that tests may edit."""
    directory = tmp_path_factory.mktemp("serve")
    for name in ("generator", "site_src"):
        shutil.copytree(SITE_SOURCE_DIRECTORY.parent / name, directory / "sources" / name)
    (directory / "a.json").write_text(json.dumps(make_trace_file(make_scribble(strokes=2))))
    (directory / "b.csv").write_text(CSV.replace("t (ms)", "t"))
    environment = os.environ | {"PYTHONPATH": str(directory / "sources")}
    with start_server(directory, environment, *PAGE_ARGUMENTS) as driver:
        yield driver
        assert driver.stop_process(signal.SIGINT) == (0, "")


def open_preview(open_page, server, fragment=""):
    """Return the wrapper page and a locator for its iframe."""
    wrapper = open_page(server.url, fragment).page
    frame = wrapper.frame_locator("iframe")
    frame.locator("[data-pad=a] canvas").wait_for()
    return wrapper, frame


def test_serve_returns_the_same_bytes_as_build(server, unrepeatable):
    result = unrepeatable("build", *PAGE_ARGUMENTS, cwd=server.directory, env=server.environment)
    result.check_returncode()
    expected_page = (server.directory / "build/index.html").read_bytes()
    assert server.fetch_path("/index.html") == (200, expected_page)


@pytest.mark.parametrize(
    "path", ["/a.json", "/../a.json", "/%2e%2e/a.json", "/sources/", "/js/main.js", "/build/"]
)
def test_serve_returns_404_for_other_paths(server, path):
    assert server.fetch_path(path)[0] == 404


@pytest.mark.parametrize(
    ("host", "expected_status"),
    [("localhost:9000", 200), ("example.org", 403), ("localhost.example.org", 403)],
)
def test_serve_accepts_only_loopback_host_headers(server, host, expected_status):
    statuses = {server.fetch_path(path, host)[0] for path in ("/", "/index.html", "/state")}
    assert statuses == {expected_status}


@pytest.mark.skipif(sys.platform != "linux", reason="requires a second loopback address")
def test_serve_binds_only_one_address(server):
    # This raises OSError if the server is bound to the wildcard address.
    socket.create_server(("127.0.0.2", server.port)).close()


def test_serve_rejects_a_port_in_use(server, unrepeatable):
    result = unrepeatable("serve", "--port", server.port, timeout=TIMEOUT_SECONDS)
    assert result.returncode == 2
    assert re.fullmatch(rf"Port {server.port}: .*in use\. .*--port\.\n", result.stderr)


@pytest.mark.parametrize(
    ("option", "expected_cause"),
    [("--port=65536", "--port"), ("--pair=absent.json", "absent.json")],
)
def test_serve_rejects_invalid_options_before_listening(unrepeatable, option, expected_cause):
    result = unrepeatable("serve", "--port=0", option, timeout=TIMEOUT_SECONDS)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert expected_cause in result.stderr


def test_serve_reports_sigterm_in_its_exit_status(tmp_path):
    with start_server(tmp_path, os.environ) as driver:
        assert driver.stop_process(signal.SIGTERM) == (128 + signal.SIGTERM, "")


def test_preview_synchronizes_the_fragment_in_both_directions(server, open_page):
    wrapper, frame = open_preview(open_page, server, "#window=8")
    expect(frame.locator("[name=window][value='8']").first).to_be_checked()
    frame.locator("[name=window][value='4']").first.check()
    wrapper.wait_for_url("**/#window=4")
    wrapper.evaluate("() => { location.hash = 'window=1' }")
    frame.locator("[name=window][value='1']:checked").first.wait_for(state="attached")
    assert wrapper.title() == "-Prévue"


@pytest.mark.parametrize(
    ("name", "old_text", "new_text"),
    [
        ("sources/site_src/templates/page.html", "</main>", "<p>Edited template</p></main>"),
        ("a.json", '"input"', '"credit": "Edited pair", "input"'),
    ],
)
def test_preview_reloads_after_a_change_with_no_audited_request(
    server, open_page, name, old_text, new_text
):
    _, frame = open_preview(open_page, server, "#window=8")
    server.edit_file(name, lambda text: text.replace(old_text, new_text))
    frame.get_by_text(re.search(r"Edited \w+", new_text)[0]).wait_for(state="attached")
    frame.locator("[name=window][value='8']:checked").first.wait_for(state="attached")
    frame.locator("html:not([data-busy])").wait_for()
    assert set(frame.locator("[data-audit-count]").all_text_contents()) == {"0"}


def test_preview_displays_a_build_error_as_text_until_a_build_succeeds(server, open_page):
    name, failing_code = "sources/generator/site/page.py", "raise ValueError('<img src=x>')\n"
    wrapper, frame = open_preview(open_page, server)
    previous_response = server.fetch_path("/index.html")
    server.edit_file(name, lambda text: text + failing_code)
    wrapper.get_by_role("alert").get_by_text("ValueError: <img src=x>").wait_for()
    assert server.wait_for_output("ValueError: ") == "ValueError: <img src=x>\n"
    assert server.fetch_path("/index.html") == previous_response

    valid_code = "\n_render = render_page\nrender_page = lambda *args: _render(*args) + 'Rebuilt'\n"
    server.edit_file(name, lambda text: text.replace(failing_code, valid_code))
    frame.locator("body", has_text="Rebuilt").wait_for()
    expect(wrapper.get_by_role("alert")).to_be_hidden()


def test_preview_shows_the_page_with_scripts_off(server, open_page):
    page = open_page(server.url, java_script_enabled=False).page
    expect(page.locator("h1")).to_have_text("-Prévue")


def test_preview_prints_as_many_sheets_as_the_page(server, open_page):
    wrapper, frame = open_preview(open_page, server)
    frame.locator("html:not([data-busy])").wait_for()
    actual, expected = (
        len(re.findall(rb"/Type /Page\b", page.pdf()))
        for page in (wrapper, open_page(server.url + "index.html").page)
    )
    assert expected > 5
    assert abs(actual - expected) <= 1
    expect(frame.locator("h1")).to_be_visible()


def test_serve_rebuilds_when_a_file_of_the_site_is_created_or_changed(tmp_path):
    write_site(tmp_path, {"unrepeatable.toml": 'sections = ["draw"]', "a.svg": "before"})
    with start_server(tmp_path, os.environ) as driver:
        for name, text, expected in (
            ("content/intro.md", "Week four ![](../a.svg)", b"Week four"),
            ("a.svg", "after", b64encode(b"after")),
            ("style.css", ":root { --a: teal }", b"--a: teal"),
        ):
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
            while expected not in driver.fetch_path("/index.html")[1]:
                driver.wait_for_output("Built")
