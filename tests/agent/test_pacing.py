from types import SimpleNamespace

import pytest

from ebnlang.agent import pacing


def test_the_pacer_keeps_real_time_and_does_not_race_after_a_stall(monkeypatch):
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(pacing, "time", clock)
    pacer = pacing.Pacer()
    for step in range(41):
        clock.now += 5 if step == 21 else 0.01
        pacer.wait_until(step / 20)
    assert clock.now == pytest.approx(1000.01 + 1 + 5 + 0.95)
