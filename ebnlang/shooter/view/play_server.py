"""The live page with a player in it: that player's sight goes out, and its controls come in.

The address that the command opens holds a secret key. A page with the key has the player for as
long as it keeps `/sight` open, and no second page can have it meanwhile.
"""

import re
import secrets
from http import HTTPStatus
from threading import Condition, Event, Lock

from msgspec import DecodeError, json

from ebnlang.shooter.match.human import Controls, Human
from ebnlang.shooter.view.human_sight import fixtures_of, sight_of
from ebnlang.shooter.view.match_view import SCRIPTS, MatchView
from ebnlang.trace.lines import encode
from ebnlang.trace.records import Header
from ebnlang.viewer.live import LiveView, PageRequest
from ebnlang.viewer.replay import Replay

HANDOVER_SECONDS = 1.0  # a page that reloads waits this long for its last self to be found gone
MOST_CONTROL_BYTES = 1000

_PLAYER_ROUTE = re.compile(r"/(sight|controls)\?key=([\w-]+)&page=([\w-]{1,64})", re.ASCII)


class PlayView(MatchView):
    scripts = (*MatchView.scripts, SCRIPTS / "sight.js", SCRIPTS / "play.js")
    styles = (SCRIPTS / "play.css",)


class PlayServer(LiveView):
    def __init__(self, header: Header, human: Human) -> None:
        replay = Replay(header, PlayView)
        replay.setting["fixtures"] = fixtures_of(human.game.level)
        super().__init__(replay, _PlayRequest)
        self.key = secrets.token_urlsafe()
        self.player_url = f"{self.url}#key={self.key}"
        self.was_opened = Event()
        self.seat = Lock()  # held for the page that has the player
        self.page: str | None = None  # the name that this page gave itself
        self._human = human
        self._changed = Condition()
        self._controls = Controls()
        self._sight = b""

    def show(self, _: object) -> None:
        """Call this first after a tick, so that the picture waits for no other observer."""
        self._human.listen()
        if self.page:
            sight = encode(sight_of(self._human))
            with self._changed:
                self._sight = sight
                self._changed.notify_all()

    def steer(self, _: object) -> None:
        """Call this last before a tick, so that the latest controls count."""
        with self._changed:
            controls = self._controls
            self._controls = Controls(controls.held, yaw=controls.yaw)
        self._human.obey(controls)

    def take_controls(self, page: str, controls: Controls) -> bool:
        with self._changed:
            if page == self.page:
                self._controls = self._controls.then(controls)
            return page == self.page

    def give_player_to(self, page: str | None) -> None:
        with self._changed:
            self.page, self._controls, self._sight = page, Controls(), b""

    def next_sight(self) -> bytes | None:
        """None once the match is over."""
        with self._changed:
            self._changed.wait_for(lambda: self._sight or self.is_over)
            sight, self._sight = self._sight, b""
        return sight or None

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self.is_over = True
            self._changed.notify_all()
        super().__exit__()


class _PlayRequest(PageRequest):
    server: PlayServer
    disable_nagle_algorithm = True

    def do_GET(self) -> None:  # noqa: N802
        if not self.path.startswith("/sight"):
            super().do_GET()
        elif not (page := self._page("sight")):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif not self.server.seat.acquire(timeout=HANDOVER_SECONDS):
            self.send_error(HTTPStatus.CONFLICT, explain="Another page has the player")
        else:
            try:
                self.server.give_player_to(page)
                self._stream_sight()
            finally:  # a closed tab ends the stream, since it can no longer be written to
                self.server.give_player_to(None)
                self.server.seat.release()

    def do_POST(self) -> None:  # noqa: N802
        length = self.headers.get("Content-Length", "")
        if not (page := self._page("controls")):
            return self.send_error(HTTPStatus.FORBIDDEN)
        if not re.fullmatch("[0-9]{1,9}", length) or int(length) > MOST_CONTROL_BYTES:
            return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        try:
            controls = json.decode(self.rfile.read(int(length)), type=Controls)
        except (DecodeError, UnicodeError) as error:
            return self.send_error(HTTPStatus.BAD_REQUEST, explain=str(error))
        if not self.server.take_controls(page, controls):
            return self.send_error(
                HTTPStatus.CONFLICT, explain="This page does not have the player"
            )
        return self.answer("text/plain", b"")

    def _page(self, route: str) -> str | None:
        """The page's name, if it has the key."""
        asked = _PLAYER_ROUTE.fullmatch(self.path)
        if not (asked and asked[1] == route and self.is_ours()):
            return None
        return asked[3] if secrets.compare_digest(asked[2], self.server.key) else None

    def _stream_sight(self) -> None:
        self.begin_answer({"Content-Type": "text/event-stream"})
        self.server.was_opened.set()
        while sight := self.server.next_sight():
            self.wfile.write(b"data: " + sight + b"\n\n")
        self.wfile.write(b"event: over\ndata:\n\n")
