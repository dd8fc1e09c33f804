import pytest

from benchmarks.walker import Walker, seeded_pairs
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.connectivity import connectivity_of
from ebnlang.shooter.level.loading import load_level
from ebnlang.source.bundled import bundled_levels
from tools.build_levels import LEVELS

WEST, EAST = Vector(-400.0, 0.0, 39.1), Vector(400.0, 0.0, 39.1)


@pytest.mark.parametrize("draw", LEVELS)
def test_a_bundled_level_is_what_its_script_draws(draw):
    assert bundled_levels()[draw.__name__].read_text() == draw().text()


@pytest.mark.parametrize("name", bundled_levels())
def test_all_of_a_bundled_level_is_joined(name):
    level = load_level(name)
    assert level.warnings == []
    assert [verdict for verdict in connectivity_of(level) if verdict.fault] == []
    for start, goal in seeded_pairs(level, 10, seed=1):
        assert Walker(level, start).travel(goal)[:2] == (True, 0)


def test_waypoints_are_few_and_on_both_floors():
    level = load_level("gallery")
    heights = [level.nodes[node].location.z for node in level.waypoints]
    assert 10 < len(heights) < len(level.nodes) / 3
    assert max(heights) - min(heights) > 150


def test_open_ground_needs_no_crumb(hall, built):
    level = built(hall)
    assert level.reachable(WEST, EAST)
    assert level.path(WEST, EAST) == []


def test_a_path_round_a_wall_is_short_and_turns_seldom(hall, built):
    hall.box((0, 16), (-160, 64), (0, 640))
    level = built(hall)
    assert not level.reachable(WEST, EAST)
    crumbs = [WEST, *(level.nodes[node].location for node in level.path(WEST, EAST)), EAST]
    assert len(crumbs) <= 4
    assert sum(map(Vector.distance_to, crumbs, crumbs[1:])) < 1.15 * WEST.distance_to(EAST)


def test_a_hill_costs_more_than_the_flat_beside_it(hall, built):
    hall.box((-200, 200), (-8, 8), (0, 640))
    hall.stairs((-200, 0), (8, 160), (0, 160), "x")
    hall.stairs((200, 0), (8, 160), (0, 160), "x")
    level = built(hall)
    nearer_the_hill = Vector(0.0, 40.0, 0.0)
    path = level.path(WEST + nearer_the_hill, EAST + nearer_the_hill)
    assert path
    assert all(level.nodes[node].location.z < 40 for node in path)


def test_the_roof_and_the_outside_have_no_nodes(hall, built):
    level = built(hall)
    assert {round(node.location.z) for node in level.nodes} == {39}
    assert level.path(WEST, Vector(9000.0, 0.0, 39.0)) is None
    assert level.locate(Vector(9000.0, 0.0, 39.0)) == -1


def test_floors_outline_the_ground_and_the_liquids(hall, built):
    hall.box((200, 400), (-160, 160), (0, 8), "*water")
    ground, water = built(hall).floors()
    assert (ground.kind, ground.height, water.kind, water.height) == ("ground", 0, "water", 10)
    assert sorted(ground.rings[0]) == [(-500, -200), (-500, 200), (500, -200), (500, 200)]
