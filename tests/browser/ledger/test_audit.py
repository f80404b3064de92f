"""The privacy audit counts attempts on every channel, and normal use makes none."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.support.traces import VECTOR_TRACES, make_scribble


@pytest.fixture
def page_server(built_page):
    """Serve the page on loopback. Yield its URL and the list of requested paths."""
    requested_paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(built_page.read_bytes() if self.path == "/" else b"")

        def log_request(self, *_):
            requested_paths.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}).start()
        yield f"http://127.0.0.1:{server.server_port}/", requested_paths
        server.shutdown()


def get_audit_count(driver):
    return int(driver.get_text("[data-audit-count]"))


CREATE_FORM = (
    "document.body.appendChild(Object.assign(document.createElement('form'), {action: url}))"
)
CALLS_BY_CHANNEL = {
    "fetch": "fetch(url).catch(() => {})",
    "XMLHttpRequest.open": "new XMLHttpRequest().open('GET', url)",
    "XMLHttpRequest.send": "const r = new XMLHttpRequest(); r.open('GET', url); r.send()",
    "WebSocket": "new WebSocket(url.replace('http', 'ws'))",
    "EventSource": "new EventSource(url)",
    "sendBeacon": "navigator.sendBeacon(url)",
    "form submission": f"{CREATE_FORM}.submit()",
    "form submission by request": f"{CREATE_FORM}.requestSubmit()",
    "service worker": "navigator.serviceWorker.register(url).catch(() => {})",
    "RTCPeerConnection": "new RTCPeerConnection().close()",
    "window.open": "window.open(url)?.close()",
}


@pytest.mark.parametrize("channel", CALLS_BY_CHANNEL)
def test_audit_counts_a_call_on_each_channel(open_page, page_server, channel):
    url, _ = page_server
    driver = open_page(url)
    # Read in the same task, before a policy violation event can increment the counter.
    attempt_count, latest = driver.page.evaluate(
        f"""url => {{
          {CALLS_BY_CHANNEL[channel]};
          const getText = (selector) => document.querySelector(selector).textContent;
          return [Number(getText("[data-audit-count]")), getText("[data-audit-last=real]")];
        }}""",
        f"{url}leak",
    )
    assert attempt_count == (2 if channel == "XMLHttpRequest.send" else 1)
    assert channel.removesuffix(" by request") in latest
    driver.page.close()
    driver.errors.clear()


def test_audit_counts_a_blocked_image_as_a_violation_and_a_resource(open_page, page_server):
    url, requested_paths = page_server
    driver = open_page(url)
    driver.page.evaluate("url => { new Image().src = url }", f"{url}leak")
    driver.page.wait_for_function(
        "() => document.querySelector('[data-audit-count]').textContent === '2'"
    )
    assert requested_paths == ["/"]
    driver.errors.clear()


def test_audit_counts_the_test_request_separately(open_page, page_server):
    url, requested_paths = page_server
    driver = open_page(url)
    driver.click_button("Prove that it counts")
    driver.page.wait_for_function(
        "() => document.querySelector('[data-audit-proof]').textContent === '2'"
    )
    assert get_audit_count(driver) == 0
    assert requested_paths == ["/"]
    driver.errors.clear()


def test_full_session_makes_one_request_and_stores_nothing(open_page, page_server):
    url, requested_paths = page_server
    driver = (
        open_page(url)
        .draw_trace("a", make_scribble(0, samples=8))
        .draw_trace("b", make_scribble(1, samples=8))
    )
    driver.draw_trace("forgery", make_scribble(2, samples=8), "mouse").choose_setting("window", 8)
    with driver.page.expect_download():
        driver.click_button("Save")
    driver.open_traces(VECTOR_TRACES["loop"], VECTOR_TRACES["loop2"]).click_button("Run it again")
    assert get_audit_count(driver.wait_until_idle()) == 0
    assert requested_paths == ["/"]
    assert driver.requests == [url]
    assert driver.page.context.storage_state(indexed_db=True) == {"cookies": [], "origins": []}
    assert driver.page.evaluate("() => sessionStorage.length") == 0
