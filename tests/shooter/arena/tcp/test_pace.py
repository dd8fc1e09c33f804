"""The server's pace, on a clock that the test keeps."""

from itertools import pairwise
from types import SimpleNamespace

import pytest

from ebnlang.shooter.arena.tcp import server
from tests.shooter.arena.tcp.fake_game import FakeGame


def test_after_a_stall_it_catches_up_without_a_burst(monkeypatch):
    clock, ticks = SimpleNamespace(now=0.0), []

    def wait(seconds):
        clock.now += max(seconds, 0)

    def after_tick():
        ticks.append(clock.now)
        wait(0.2 * (len(ticks) == 3))

    monkeypatch.setattr(server, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(server, "TICK_SECONDS", 0.05)
    with server.Server(FakeGame(), port=0) as serving:
        serving._stopped = SimpleNamespace(wait=wait)
        serving.serve(1, after_tick)
    assert min(later - earlier for earlier, later in pairwise(ticks)) == pytest.approx(0.025)
    assert ticks[-1] == pytest.approx(1.0)
