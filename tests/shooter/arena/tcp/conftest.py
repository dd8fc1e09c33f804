import pytest

from ebnlang.shooter.arena.tcp import peer, server, ut99


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(server, "TICK_SECONDS", 0.004)
    monkeypatch.setattr(ut99, "GREETING_DELAY", 0.0)
    monkeypatch.setattr(peer, "LINGER_SECONDS", 0.3)
