"""Serves the page of a match in play, on loopback only and never to another site's page."""

import re
import sys
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Event, Thread
from typing import Any, Self
from uuid import uuid4

from ebnlang.trace.lines import encode
from ebnlang.trace.writing import RecordingError
from ebnlang.viewer.page import page_of
from ebnlang.viewer.replay import Replay

# A page that polled this recently is taken to be open, and gets this long for a last poll on exit.
LAST_POLL_SECONDS = 1.5

# Another site can point a name of its own at 127.0.0.1, but the browser then sends that name.
# Any port is accepted, so that a tunnel may forward it.
_OUR_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_NEWS = re.compile(r"/news\?step=(\d{1,12})&drawing=(\d{1,12})", re.ASCII)
_SECURITY_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class LiveView(ThreadingTCPServer):
    """Listens from entry to exit, on a port that the system chooses."""

    daemon_threads = True

    def __init__(self, replay: Replay, requests: "type[PageRequest] | None" = None) -> None:
        """`requests` is a subclass with more routes."""
        try:
            super().__init__(("127.0.0.1", 0), requests or PageRequest)
        except OSError as error:
            raise RecordingError(f"cannot serve the live page: {error.strerror}") from error
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.notice = self.warning = ""  # shown across the top of the page, in red and in amber
        self.id = str(uuid4())  # a page that reconnects may find another match on its port
        self.replay = replay
        self.is_over = False
        self.polled_at = -LAST_POLL_SECONDS
        self.has_sent_the_end = Event()

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.is_over = True
        if time.monotonic() - self.polled_at < LAST_POLL_SECONDS:
            self.has_sent_the_end.wait(LAST_POLL_SECONDS)
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a page may be closed in mid-answer
            super().handle_error(request, client_address)


class PageRequest(BaseHTTPRequestHandler):
    server: LiveView
    timeout = 10

    def do_GET(self) -> None:
        view = self.server
        if not self.is_ours():
            self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {view.url} itself")
        elif self.path == "/":
            self.answer("text/html", page_of(view.replay, {"live": view.id}).encode())
        elif query := _NEWS.fullmatch(self.path):
            view.polled_at = time.monotonic()
            state = {"over": view.is_over, "notice": view.notice, "warning": view.warning}
            news = state | {"live": view.id} | view.replay.since(int(query[1]), int(query[2]))
            self.answer("application/json", encode(news))
            if state["over"]:
                view.has_sent_the_end.set()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def is_ours(self) -> bool:
        host = self.headers.get("Host", "")
        own = f"http://{host}"
        return bool(_OUR_HOST.fullmatch(host)) and self.headers.get("Origin", own) == own

    def answer(self, kind: str, body: bytes) -> None:
        about = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        self.begin_answer(about)
        self.wfile.write(body)

    def begin_answer(self, headers: dict[str, str]) -> None:
        self.send_response(HTTPStatus.OK)
        for name, value in (headers | _SECURITY_HEADERS).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Silent, since a line for each of twenty requests a second would hide the diagnostics."""
