"""The champion's measures and behaviours against a scripted server, and then in play."""

import math

import pytest

import ebnlang
from ebnlang.agent import Vector
from ebnlang.shooter.bot.measures.enemy import quiet_for
from ebnlang.shooter.bot.measures.guns import firepower
from ebnlang.shooter.bot.measures.supplies import best_offer
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.vector import Rotation
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.match.local import LocalMatch, line_up
from ebnlang.shooter.match.open_game import open_game
from tests.shooter.bot.scripted import AHEAD, ScriptedServer


class Server(ScriptedServer):
    def __init__(self, action="Stand", *carried, clear_ways=True):
        text = f"Goal condition Done endGoal Module action {action} effects Done endModule"
        super().__init__(ebnlang.loads(text), clear_ways)
        self.pending = [m.InventoryAdded(name, name) for name in ("Enforcer", *carried)]

    def choice(self, kind):
        item = best_offer(self.bot, kind).item
        return item and item.id


def item(name, x, y=0.0, z=0.0):
    return m.ItemSeen(name, Vector(x, y, z), name, reachable=True)


def foe(distance):
    return m.PlayerSeen("foe", Vector(distance, 0.0, 0.0), AHEAD)


@pytest.mark.parametrize(
    ("distance", "gun"), [(100, "UT_FlakCannon"), (400, "UT_FlakCannon"), (1500, "ShockRifle")]
)
def test_the_gun_suits_the_range(distance, gun):
    server = Server("ShootByRange", "UT_FlakCannon", "ShockRifle", "UT_Eightball")
    assert server.batch(foe(distance))[c.ChangeWeapon].id == gun


@pytest.mark.parametrize(
    ("health", "armor", "gun"),
    [(100, 0, "UT_Eightball"), (50, 50, "UT_Eightball"), (50, 0, "Enforcer")],
)
def test_rockets_are_for_a_bot_that_would_survive_their_blast(health, armor, gun):
    server = Server("ShootByRange", "UT_Eightball")
    sent = server.batch(foe(400), weapon="ImpactHammer", health=health, armor=armor)
    assert sent[c.ChangeWeapon].id == gun


@pytest.mark.parametrize(("last_seen", "left"), [(1, 0), (2, 2)])
def test_a_gun_that_the_server_puts_away_with_its_last_round_is_empty(last_seen, left):
    server = Server()
    server.batch(ammo=last_seen)
    server.batch(weapon="ImpactHammer", ammo=0)
    assert server.bot.weapons["Enforcer"] == left


def test_rockets_are_put_away_at_close_quarters():
    server = Server("ShootByRange", "UT_Eightball")
    assert server.batch(foe(100), weapon="UT_Eightball")[c.ChangeWeapon].id == "Enforcer"


def test_a_gun_is_not_changed_for_one_that_is_little_better_or_empty():
    server = Server("ShootByRange", "UT_FlakCannon", "ShockRifle")
    assert c.ChangeWeapon not in server.batch(foe(600), weapon="ShockRifle")
    commands = server.batch(foe(100), weapon="UT_FlakCannon", ammo=0)
    assert commands[c.ChangeWeapon].id == "ShockRifle"


def test_bullets_are_sprayed_only_at_close_quarters():
    server = Server("ShootByRange")
    assert [server.batch(foe(distance))[c.Shoot].alt for distance in (200, 600)] == [True, False]
    assert c.StopShoot in server.batch()


def test_firepower_falls_as_the_gun_runs_dry():
    server, powers = Server(), []
    for ammo in (30, 20, 3, 0):
        server.batch(ammo=ammo)
        powers.append(firepower(server.bot))
    assert powers[0] == powers[1] > powers[2] > powers[3] == 0


def test_the_best_buy_weighs_worth_against_distance_and_height():
    server = Server()
    server.batch(item("MedBox", 300), item("HealthPack", 600), health=40)
    assert server.choice("health") == "HealthPack"
    server.batch(item("HealthPack", 600, z=200), health=40)
    assert server.choice("health") == "MedBox"


def test_what_is_of_no_use_is_not_on_offer():
    server = Server()
    lying = [item(name, 100) for name in ("MedBox", "ThighPads", "RocketPack", "EClip", "Relic")]
    server.batch(*lying, health=100, armor=150, ammo=199)
    assert [server.choice(kind) for kind in ("health", "armor", "ammo", "other")] == [None] * 4
    server.batch(health=50, armor=0, ammo=5)
    offered = [server.choice(kind) for kind in ("health", "armor", "ammo")]
    assert offered == ["MedBox", "ThighPads", "EClip"]


def test_it_sets_out_in_time_to_meet_a_pickup_that_is_due_back():
    server = Server()
    server.batch(item("Armor2", 2000))  # five seconds away
    server.bot.items[0].due_at = 30
    server.batch(after=24)
    assert server.choice("armor") is None
    server.batch(after=1.5)
    assert server.choice("armor") == "Armor2"


@pytest.mark.parametrize(
    ("x", "clear_ways", "given_up"), [(500, True, True), (500, False, False), (-500, True, False)]
)
def test_a_pickup_is_given_up_when_it_should_be_in_sight_and_is_not(x, clear_ways, given_up):
    server = Server("GetArmor", clear_ways=clear_ways)
    assert server.batch(item("Armor2", x))[c.RunTo].location == (x, 0, 0)
    for _ in range(12):
        server.batch()
    assert (server.choice("armor") is None) == given_up


def test_it_turns_round_only_for_a_clearly_better_pickup():
    server = Server("GetArmor")
    server.batch(item("Armor2", 1000))
    for y, goal in ((900, (1000, 0, 0)), (300, (0, 300, 0))):
        for _ in range(3):
            server.batch(item("Armor2", 1000), item("UT_ShieldBelt", 0, y))
        assert server.bot.route == [goal]


@pytest.mark.parametrize(("distance", "inwards"), [(150, False), (1500, True)])
def test_circling_crosses_the_line_of_fire_and_slants_to_the_guns_range(distance, inwards):
    strafe = Server("CircleEnemy").batch(foe(distance))[c.Strafe]
    assert strafe.target == "foe"
    assert (strafe.location.x > 0) == inwards
    assert abs(strafe.location.unit.y) > 0.5


def test_circling_turns_back_from_a_projectile():
    server = Server("CircleEnemy")
    before = server.batch(foe(450))[c.Strafe].location.y
    assert c.Strafe not in server.batch(foe(450), after=0.3)
    server.pending.append(m.ProjectileComing(0.4, AHEAD))
    assert server.batch(foe(450))[c.Strafe].location.y == pytest.approx(-before)


@pytest.mark.parametrize("side", [-1, 1])
def test_it_looks_towards_the_side_that_a_projectile_comes_from(side):
    server = Server("LookBehind")
    server.pending.append(m.ProjectileComing(0.4, Rotation.along(Vector(-1, side, 0))))
    assert server.batch()[c.TurnTo].location.y * side > 0


def test_only_the_noise_of_others_breaks_the_quiet():
    server, quiet = Server(), []
    for heard in ([m.NoiseHeard("me", "Enforcer")], [m.NoiseHeard("foe", "Footstep")], []):
        server.pending += heard
        server.batch(after=1)
        quiet.append(quiet_for(server.bot))
    assert quiet == [math.inf, 0, 1]


@pytest.mark.parametrize("name", ["champion", "reactive-champion"])
@pytest.mark.parametrize("level", ["courtyard", "gallery"])
def test_it_collects_and_beats_the_veteran(name, level):
    entrants = line_up([ebnlang.load(name)], [ebnlang.load("veteran")], "dm")
    match = LocalMatch(
        open_game(level=level, seed=0), entrants, standard_registry(), 0, pytest.fail
    )
    ours, theirs = match.play(120).players
    assert ours.score.frags > theirs.score.frags
    assert {"GetWeapon", "GetArmor", "CircleEnemy", "LookBehind"} <= set(ours.modules)
