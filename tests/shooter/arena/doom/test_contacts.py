import pytest

from ebnlang.shooter.arena.doom import contacts
from ebnlang.shooter.common.vector import Vector
from tests.shooter.arena.doom.made_up import at, body, client, frame


def test_the_victim_is_the_one_who_bled():
    bodies = {"near": body(1, 200, 0), "far": body(2, 600, 30)}
    assert contacts.victim(frame(wounds=[at(585, 30)]), bodies) == "far"
    assert contacts.victim(frame(), bodies) is None


def test_only_a_missile_that_will_come_close_has_a_time_of_impact():
    coming = Vector(-800, 0, 0)
    assert contacts.seconds_to_impact(body(1, 400, 20, coming), client()) == pytest.approx(0.5)
    assert contacts.seconds_to_impact(body(1, 400, 200, coming), client()) is None
    assert contacts.seconds_to_impact(body(1, 400, 0, -coming), client()) is None
