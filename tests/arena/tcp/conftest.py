import pytest

from ebnlang.arena.tcp import host, peer, server


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(server, "TICK_SECONDS", 0.004)
    monkeypatch.setattr(host, "UT99_GREETING_DELAY", 0.0)
    monkeypatch.setattr(peer, "LINGER_SECONDS", 0.3)
