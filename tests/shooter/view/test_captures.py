from ebnlang.shooter.common.scene import PlayerView, Scene, ThingView
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.view.captures import captures

HERE, THERE = Vector(0.0, 0.0, 0.0), Vector(900.0, 0.0, 0.0)


def scene(thing, red_score=0):
    players = [
        PlayerView(name, name, team, place, 0, 100, 0, "", 0)
        for name, team, place in [("foe", 1, HERE), ("ann", 0, HERE), ("bob", 0, THERE)]
    ]
    return Scene(players, [thing], [], {0: red_score, 1: 0})


def test_a_flag_is_credited_to_who_carried_it_or_else_to_the_team():
    flag = ThingView("f", "Flag", HERE, True, 1)
    home = flag._replace(location=THERE)
    assert [*captures(scene(flag), scene(home, 1))] == [(0, "ann captured the flag for red")]
    unseen = flag._replace(location=Vector(400.0, 0.0, 0.0))
    assert [*captures(scene(unseen), scene(home, 1))] == [(0, "red captured the flag")]
    assert not [*captures(scene(flag), scene(home))]


def test_a_point_is_taken_once_however_long_it_scores():
    free = ThingView("DOM-Hill.Top", "Point", THERE, True, 255)
    held = free._replace(team=0)
    assert [*captures(scene(free), scene(held))] == [(0, "bob took Top for red")]
    assert not [*captures(scene(held), scene(held, 1))]
    assert not [*captures(scene(held), scene(free))]
