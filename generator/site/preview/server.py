"""An HTTP server for the latest build, unmodified, inside a wrapper page that reloads it."""

import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from string import Template
from threading import Thread

from generator.core.errors import InputError
from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.site.preview.builder import BuildState, run_build
from generator.site.preview.watcher import watch_for_changes

_HOST = "127.0.0.1"
_MAX_PORT = 65535
# Checking the Host header prevents DNS rebinding, by which another site could read the traces.
# Any port is allowed, because a tunnel may change it.
_ALLOWED_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)


def serve_preview(
    port: int,
    build_arguments: Sequence[str],
    list_input_paths: Callable[[], Sequence[Path]],
    log: Callable[[str], None],
) -> None:
    """Serve the page on 127.0.0.1 and rebuild it after each change, until interrupted.

    Args:
        port: The TCP port, or 0 for any free port.
        build_arguments: The command-line arguments of `build`.
        list_input_paths: Returns the paths to watch in addition to the sources.
        log: Receives each status message.

    Raises:
        InputError: `port` is out of range or unavailable.
    """
    with _create_server(port) as server:
        server.wrapper_html = _render_wrapper_page()
        Thread(target=server.serve_forever, daemon=True).start()
        log(f"Previewing at http://{_HOST}:{server.server_address[1]}/ (Ctrl+C stops it)")
        with suppress(KeyboardInterrupt):
            for _ in watch_for_changes(list_input_paths):
                server.build_state = run_build(build_arguments, server.build_state)
                log(server.build_state.message)
        server.shutdown()


class _PreviewServer(ThreadingTCPServer):
    daemon_threads = True
    # On Windows, SO_REUSEADDR would let two servers bind the same port.
    allow_reuse_address = os.name != "nt"

    build_state = BuildState()
    wrapper_html = b""


def _render_wrapper_page() -> bytes:
    """Render without Jinja or the bundler, so that the wrapper works when the sources do not."""
    template, script = (
        (SITE_SOURCE_DIRECTORY / name).read_text(encoding="utf-8")
        for name in ("templates/preview.html", "js/preview/reload.js")
    )
    return Template(template).substitute(script=script).encode()


def _create_server(port: int) -> _PreviewServer:
    if not 0 <= port <= _MAX_PORT:
        raise InputError(f"`port` must be between 0 and {_MAX_PORT}, got {port}.")
    try:
        return _PreviewServer((_HOST, port), _RequestHandler)
    except OSError as error:
        raise InputError(f"Port {port}: {error.strerror}. Choose another with `port`.") from None


class _RequestHandler(BaseHTTPRequestHandler):
    server: _PreviewServer

    def do_GET(self) -> None:
        build_state = self.server.build_state
        path = self.path.partition("?")[0]
        if not _ALLOWED_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, f"Host must be {_HOST} or localhost")
        elif path == "/":
            self._send_content("text/html", self.server.wrapper_html)
        elif path == "/state":
            state = {"buildId": build_state.build_id, "error": build_state.error}
            self._send_content("application/json", json.dumps(state).encode())
        elif path == "/index.html" and build_state.html:
            self._send_content("text/html", build_state.html)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send_content(self, media_type: str, body: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Frame-Options", "SAMEORIGIN")
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        # Closing a tab during a request resets the connection, which is not an error.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Disable the access log, because the wrapper page polls several times a second."""
