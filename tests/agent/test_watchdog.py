"""The watchdog's thread is not started: each test says when it looks, so no time passes."""

import bdb
import itertools
import time

import numba
import pytest

import ebnlang
from ebnlang.agent import action, measure
from ebnlang.agent.watchdog import POLL_SECONDS, Watchdog

NETWORK = "Goal condition Fed endGoal Module precondition Hungry action Eat effects Fed endModule"


class Watched:
    """An agent whose limit is 10 s."""

    def __init__(self, function, mark=None, **options):
        fine = measure("Hungry")(lambda _: 1), action("Eat")(lambda _: None)
        functions = [*fine, (mark or action("Eat"))(function)]
        self.agent = ebnlang.Agent(ebnlang.loads(NETWORK), functions, self, report=pytest.fail)
        self.hangs = []
        self.watchdog = Watchdog(10, self.hangs.append, **options)

    def take(self, seconds):
        for _ in range(round(seconds / POLL_SECONDS)):
            self.watchdog.look()
        return 1

    def culprits(self, steps=1):
        for _ in range(steps):
            self.agent.step()
        self.agent.reset()
        return [str(hang.call) for hang in self.hangs]


def test_a_step_that_does_not_end_is_named_once():
    assert Watched(lambda it: it.take(11)).culprits(steps=2) == ["module Eat"]
    assert Watched(lambda it: it.take(11), measure("Hungry")).culprits() == ["measure Hungry"]


def test_a_clean_up_that_does_not_end_is_named():
    def eat(it):
        try:
            yield
        finally:
            it.take(11)

    assert Watched(eat).culprits() == ["module Eat"]


def test_slow_steps_do_not_add_up():
    def eat(it):
        while True:
            yield it.take(9)

    assert not Watched(eat).culprits(steps=3)
    assert not Watched(lambda it: it.take(9), measure("Hungry")).culprits(steps=3)


@pytest.mark.parametrize(
    ("share", "seconds"),
    [(1, 10), (0.5, 20), (0, 30), (16, 10)],
    ids=["busy", "on a crowded machine", "blocked", "on many cores"],
)
def test_a_step_that_gets_less_of_the_processor_is_given_longer(monkeypatch, share, seconds):
    clock = itertools.count(0, share * POLL_SECONDS)
    monkeypatch.setattr(time, "process_time", clock.__next__)
    assert not Watched(lambda it: it.take(seconds - 1), counts_cpu_time=True).culprits()
    assert Watched(lambda it: it.take(seconds + 1), counts_cpu_time=True).culprits()


def test_a_debuggers_pause_is_no_hang():
    paused = []

    def debugged(it):
        debugger = bdb.Bdb()
        debugger.user_line = lambda _: paused.append(it.take(11))
        debugger.runcall(lambda: None)

    assert not Watched(debugged).culprits()
    assert paused


def test_compiling_a_kernel_is_no_hang():
    def helper(): ...

    @numba.extending.overload(helper)
    def compile_slowly():
        compiled.append(watched.take(11))
        return lambda: None

    compiled, watched = [], Watched(lambda _: numba.njit(lambda: helper())())
    assert not watched.culprits()
    assert compiled
