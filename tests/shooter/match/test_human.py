"""A person's player, driven by controls and judged by the sight that its page would get."""

import pytest

from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.arena.builtin.turning import TURN_PER_TICK
from ebnlang.shooter.common.body import RUN_SPEED
from ebnlang.shooter.common.vector import HALF_TURN
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.level.loading import level_from_bytes
from ebnlang.shooter.match.human import Controls, Human
from ebnlang.shooter.view.human_sight import fixtures_of, sight_of
from tests.shooter.arena.builtin.conftest import at, draw_yard
from tools.blueprint import Blueprint


def seated(*place, level=None, mode="dm", team=None):
    human = Human(BuiltinGame(level or level_from_bytes("yard", draw_yard()), mode), team)
    human.game.place(human.id, at(*place))
    play(human, 0.05)
    return human


def play(human, seconds, *held, pressed=(), **others):
    """Gives the sight of each tick."""
    sights = []
    for _ in range(round(seconds * 20)):
        human.obey(Controls(frozenset(held), frozenset(pressed), **others))
        human.game.tick()
        human.listen()
        sights.append(sight_of(human))
        pressed = ()
    return sights


def rival(human, *place, yaw=0):
    id = human.game.join(c.Init("rival"))
    human.game.place(id, at(*place), yaw)
    return id


@pytest.mark.parametrize(
    ("keys", "way"),
    [(["east"], (1, 0)), (["south"], (0, -1)), (["north", "west"], (-(0.5**0.5), 0.5**0.5))],
)
def test_it_runs_as_fast_as_a_bot_and_stops_when_the_keys_are_let_go(keys, way):
    human = seated(0, 0)
    play(human, 0.5, *keys)
    assert human.known.me.velocity[:2] == pytest.approx([RUN_SPEED * n for n in way], abs=0.1)
    play(human, 0.2)
    assert human.known.me.velocity == (0, 0, 0)


def test_it_turns_no_faster_than_a_bot_even_while_it_runs():
    sights = play(seated(0, 0), 1, "south", yaw=30_000)
    yaws = [sight["me"]["yaw"] for sight in sights]
    assert yaws[:3] == [TURN_PER_TICK, 2 * TURN_PER_TICK, 3 * TURN_PER_TICK]
    assert yaws[-1] == 30_000


def test_a_tap_between_two_ticks_counts():
    tap = Controls(frozenset({"fire"}), frozenset({"fire"}), weapon="Enforcer").then(Controls())
    assert (tap.held, tap.pressed, tap.weapon) == (set(), {"fire"}, "Enforcer")
    sights = play(seated(0, 0), 1, pressed=["fire"])
    assert sights[-1]["weapons"][1] == ("Enforcer", 29, True, "Enforcer")


def test_a_running_jump_keeps_its_speed():
    human = seated(-400, 0)
    play(human, 0.4, "east")
    sights = play(human, 0.6, "east", pressed=["jump"])
    assert max(sight["me"]["at"][2] for sight in sights) > 39 + 50
    assert human.known.me.velocity.x == RUN_SPEED


def test_it_drops_from_a_terrace_but_does_not_walk_into_a_pit():
    human = seated(-700, 800, 120)
    assert play(human, 1.5, "east")[-1]["me"]["at"][2] == 39
    human = seated(0, -600)
    assert play(human, 2, "south")[-1]["me"]["health"] == 100


def test_the_jump_key_swims_out_of_water():
    human = seated(-750, -750, -200)
    assert play(human, 3, "east")[-1]["me"]["at"][2] < -100
    play(human, 2, "east", "jump")
    assert play(human, 1)[-1]["me"]["at"][2] == 39


def test_the_jump_key_rides_a_lift():
    tower = Blueprint("Tower")
    tower.room((-320, 320), (-160, 160), (0, 480))
    tower.box((64, 320), (-160, 160), (0, 240))
    tower.volume("func_plat", (-64, 64), (-64, 64), (224, 240), height=232)
    tower.spawn(-240, 0)
    level = level_from_bytes("tower", tower.text().encode())
    assert [kind for kind, _ in fixtures_of(level)] == ["lift"]
    human = seated(0, 0, 10, level=level)
    assert play(human, 1)[-1]["me"]["at"][2] < 60
    play(human, 3, "jump", pressed=["jump"])
    assert play(human, 0.6, "east")[-1]["me"]["at"][2] == 339


def test_it_changes_only_to_a_weapon_that_it_has():
    human = seated(0, 0)
    assert play(human, 0.1, weapon="Minigun2")[-1]["me"]["weapon"] == "Enforcer"
    assert play(human, 0.1, weapon="ImpactHammer")[-1]["me"]["weapon"] == "ImpactHammer"


def test_it_hits_an_enemy_on_another_floor_but_only_where_the_mouse_points():
    human = seated(-200, 800)
    rival(human, -640, 800, 120)
    assert not any(each["hasHit"] for each in play(human, 2, "fire", yaw=HALF_TURN + 2000))
    assert any(each["hasHit"] for each in play(human, 2, "fire", yaw=HALF_TURN))


@pytest.mark.parametrize(
    ("place", "is_seen"), [((-100, 600), True), ((300, 600), False), ((-550, 500), False)]
)
def test_a_player_behind_a_wall_or_behind_its_back_is_not_sent(place, is_seen):
    human = seated(-400, 600)
    rival(human, *place)
    assert [each["name"] for each in play(human, 0.1)[-1]["players"]] == ["rival"] * is_seen


def test_a_shot_is_sent_only_where_it_is_in_sight():
    human = seated(-400, 800)
    human.game.obey(rival(human, 200, 800, yaw=-HALF_TURN // 2), c.Shoot())
    sights = play(human, 1.5, yaw=-HALF_TURN // 4)
    heights = [piece[1] for sight in sights for piece in sight["shots"]]
    assert heights
    assert max(heights) < 300  # the wall hides the rest, and so the shooter


def test_an_item_is_unknown_until_seen_and_then_remembered():
    human = seated(-300, 200)

    def kit():
        return [each["present"] for each in sight_of(human)["things"] if each["at"][0] == -500]

    assert kit() == []
    play(human, 1, yaw=HALF_TURN)
    assert kit() == [True]
    play(human, 1, yaw=0)
    assert kit() == [False]


def test_the_dead_see_nothing_and_hear_of_it_once():
    human = seated(0, -850, -100)
    sights = play(human, 3, "east")
    dead = [sight for sight in sights if not sight["me"]["health"]]
    assert len(dead) == 20
    assert not any(sight["light"] or sight["players"] for sight in dead)
    lines = [line for sight in sights for line in sight["events"]]
    assert lines == ["You died (Fell)", "You heard a door"]  # the door, in its next life


def test_it_is_told_what_a_bot_is_of_a_rocket_from_behind():
    human = seated(0, 0)
    human.game.give(id := rival(human, -600, 0), "UT_Eightball")
    human.game.give(human.id, "UT_FlakCannon")
    human.game.obey(id, c.Shoot(target=human.id))
    sights = play(human, 0.5)
    [yaw] = [yaw for sight in sights for yaw in sight["incoming"]]
    assert yaw == pytest.approx(HALF_TURN, abs=1000)
    assert {line for sight in sights for line in sight["events"]} == {
        "You picked up Flak Cannon",
        "You saw a projectile coming",
        "You heard rival",
    }


def test_it_carries_a_flag_home():
    human = seated(-700, -250, mode="ctf", team=1)
    assert play(human, 0.3, "west")[-1]["me"]["hasFlag"]
    assert dict(play(human, 5, "east")[-1]["scores"]) == {0: 0, 1: 1}


def test_the_dead_still_have_the_teams_scores():
    sights = play(seated(0, -850, -100, mode="tdm", team=1), 3, "east")
    dead = [dict(sight["scores"]) for sight in sights if not sight["me"]["health"]]
    assert dead[0] == {0: 0, 1: -1}
