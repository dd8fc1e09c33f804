"""The agent against a scripted server."""

import pytest

import ebnlang
from ebnlang.agent import Vector, action, measure, travel
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.vector import ZERO, Rotation
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m

AHEAD = Rotation(0, 0)
FAR = Vector(1000.0, 0.0, 0.0)
EAGER = "Goal condition Done endGoal Module action Act effects Done {} endModule"


class Script:
    def __init__(self, behaviour, *measures, module=""):
        self.reports = []
        registry = standard_registry([action("Act")(behaviour), *measures])
        network = ebnlang.loads(EAGER.format(module))
        self.agent = BotAgent(network, registry, report=self.reports.append)
        self.bot = self.agent.bot
        self.time = 0.0

    def batch(self, *seen, before=(), at=ZERO):
        self.time += 0.05
        me = m.SelfState("me", at, AHEAD, team=0, weapon="Enforcer", ammo=30)
        return self.agent.react([*before, m.Begin(self.time), me, *seen, m.End(self.time)])


def idle(_):
    while True:
        yield


def player(id, distance, team=1):
    return m.PlayerSeen(id, Vector(distance, 0.0, 0.0), AHEAD, team=team)


def test_a_command_is_sent_only_when_it_changes_something():
    script = Script(lambda bot: bot.run_to(FAR))
    assert [script.batch() for _ in range(3)] == [[c.RunTo(FAR)], [], []]
    assert script.batch(before=[m.Died()]) == [c.RunTo(FAR)]


def test_a_bot_that_shoots_on_the_run_faces_its_target():
    def run_and_gun(bot):
        bot.run_to((0, 500, 0))
        bot.shoot()

    assert Script(run_and_gun).batch(player("foe", 1000.0)) == [
        c.Strafe(Vector(0, 500, 0), "foe", FAR),
        c.Shoot(FAR, "foe"),
    ]


def test_the_target_is_kept_until_another_is_much_nearer_and_then_forgotten():
    script = Script(idle)
    script.batch(player("a", 600.0), player("b", 700.0))
    script.batch(player("a", 600.0), player("b", 500.0))
    assert script.bot.enemy.id == "a"
    script.batch(player("a", 600.0), player("b", 300.0))
    script.batch()
    assert (script.bot.enemy.id, script.bot.enemy.visible) == ("b", False)
    script.time += 10
    script.batch()
    assert script.bot.enemy is None


@pytest.mark.parametrize(("game", "enemy"), [("BotCTFGame", "foe"), ("BotDeathMatchPlus", "mate")])
def test_teams_count_only_in_a_team_game(game, enemy):
    script = Script(idle)
    script.batch(player("mate", 100.0, team=0), player("foe", 900.0), before=[m.GameInfo(game)])
    assert script.bot.enemy.id == enemy


def test_a_taken_item_is_due_back_after_its_respawn_time():
    script = Script(idle)
    script.batch(m.ItemSeen("kit", Vector(40.0, 0.0, 0.0), "MedBox"))
    script.batch(before=[m.InventoryAdded("x", "MedBox")])
    assert script.bot.items[0].due_at == pytest.approx(20.05)


def test_a_question_is_asked_once_and_is_none_until_answered():
    answers = []
    script = Script(lambda bot: answers.append(bot.can_reach(FAR)))
    [question] = script.batch()
    assert script.batch() == []
    script.batch(before=[m.ReachChecked(question.id, True)])
    assert answers == [None, None, True]


def test_events_wait_for_the_next_batch():
    script = Script(idle)
    script.batch()
    assert script.agent.react([m.Damaged(17), m.Died("foe")]) == []
    script.batch()
    assert [event.kind for event in script.bot.events] == ["damaged", "died"]
    script.batch()
    assert script.bot.events == []


@pytest.mark.parametrize("value", [float("nan"), 2.0, None, "high"])
def test_a_bad_measure_is_reported_once_and_counts_as_false(value):
    script = Script(idle, measure("Ready")(lambda _: value), module="precondition Not Ready")
    script.batch()
    script.batch()
    assert list(script.agent.cycle.states) == ["Act"]
    assert len(script.reports) == 1 and "measure Ready" in script.reports[0]


def test_a_blocked_traveller_avoids_then_jitters_then_gives_up():
    script = Script(lambda bot: travel(bot, FAR))
    states, answers = [], []
    while "GIVE_UP" not in states and script.time < 30:
        asked = [each for each in script.batch(before=answers) if isinstance(each, c.GetPath)]
        answers = [m.PathFound(each.id, (("node", FAR / 2),)) for each in asked]
        states.append(script.agent.cycle.states["Act"])
    assert list(dict.fromkeys(states)) == [
        "WAIT_FOR_PATH",
        "GOING_TO_PATH_POINT",
        "AVOID_OBSTACLE",
        "JITTERING",
        "GIVE_UP",
    ]


def journey_along_a_path():
    script = Script(lambda bot: travel(bot, FAR))
    [question] = script.batch()
    crumb = Vector(500.0, 300.0, 0.0)
    assert script.batch(before=[m.PathFound(question.id, (("n", crumb),))]) == [c.RunTo(crumb)]
    return script


def test_a_journey_asks_the_way_again_after_another_behaviour_moved_the_bot():
    script = journey_along_a_path()
    script.time += 0.5
    commands = script.batch(at=Vector(0.0, -100.0, 0.0))
    assert any(isinstance(command, c.GetPath) for command in commands)


@pytest.mark.parametrize("has_floor_beside", [True, False])
@pytest.mark.parametrize("is_at_a_wall", [True, False])
def test_a_blocked_bot_jumps_only_at_a_wall_and_never_at_a_brink(is_at_a_wall, has_floor_beside):
    script = journey_along_a_path()
    wall = [m.WallHit("w", Vector(-1.0, 0.0, 0.0), ZERO)] * is_at_a_wall
    commands = [command for _ in range(18) for command in script.batch(before=wall)]
    asked = [each for each in commands if isinstance(each, c.CheckReach)]
    commands += script.batch(before=[m.ReachChecked(each.id, has_floor_beside) for each in asked])
    assert script.agent.cycle.states == {"Act": "AVOID_OBSTACLE"}
    assert commands.count(c.Jump()) == (is_at_a_wall and has_floor_beside)


def test_a_goal_that_flickers_in_and_out_of_reach_does_not_hold_the_bot_at_a_corner():
    script = Script(lambda bot: travel(bot, bot.items[0]))
    crumb, heard, runs = Vector(0.0, 500.0, 0.0), [], []
    for tick in range(12):
        kit = m.ItemSeen("kit", FAR, class_name="MedBox", reachable=tick % 3 == 0)
        commands = script.batch(kit, before=heard)
        asked = [each for each in commands if isinstance(each, c.GetPath)]
        heard = [m.PathFound(each.id, (("n", crumb),)) for each in asked]
        runs += [each.location for each in commands if isinstance(each, c.RunTo)]
    assert runs == [FAR, crumb]


@pytest.mark.parametrize(
    ("name", "hints"),
    [
        ("Shock Rifle", ["did you mean ShockRifle?"]),
        ("Banana", ["the arena's are ImpactHammer"]),
        ("shockrifle", []),
    ],
)
def test_a_name_that_is_no_weapon_is_reported_once_and_ignored(name, hints):
    script = Script(lambda bot: bot.select_weapon(name))
    assert script.batch() + script.batch() == []
    assert script.agent.cycle.states == {"Act": "FINISHED"}
    assert all(hint in report for hint, report in zip(hints, script.reports, strict=True))
