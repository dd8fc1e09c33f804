import pytest

from ebnlang.shooter.arena.tcp import peer, protocol, server


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(server, "TICK_SECONDS", 0.004)
    monkeypatch.setattr(protocol.Ut99ServerProtocol, "greeting_delay", 0.0)
    monkeypatch.setattr(peer, "LINGER_SECONDS", 0.3)
