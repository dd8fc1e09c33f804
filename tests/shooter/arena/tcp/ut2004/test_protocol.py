"""The arena's UT2004, a tick at a time and with no socket."""

import pytest

from ebnlang.shooter.arena.tcp.ut2004.map_info import MapInfo
from ebnlang.shooter.arena.tcp.ut2004.protocol import Ut2004ServerProtocol
from ebnlang.shooter.arena.tcp.ut2004.rays import MOST_RAYS
from ebnlang.shooter.common.scene import PlayerView, ThingView
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.lines import parse
from tests.shooter.arena.tcp.fake_game import HOME, KIT, NODES, FakeGame
from tests.shooter.arena.tcp.ut2004 import strict

ME = "DM-Fake.RemoteBot0"
LONE_GUN = ThingView("DM-Fake.ShockRifle0", "ShockRifle", Vector(0, 900, 20), False, 255)


class Talk:
    def __init__(self, game):
        self.game, self.lines = game, []
        self.protocol = Ut2004ServerProtocol(game, MapInfo(game), None, is_full=bool)
        self.protocol.greet()
        self.opening = self.play("READY", "INIT {Name Me}")
        self.orders = game.obeyed[ME]

    def play(self, *commands, events=(), ticks=1):
        """The fields of the lines that follow, by kind."""
        for command in commands:
            self.protocol.hear(command)
        self.game.events[ME] += events
        for _ in range(ticks):
            self.game.tick()
            self.protocol.report(ME)
        lines, by_kind = self.protocol.outgoing.decode().split("\r\n")[:-1], {}
        self.protocol.outgoing.clear()
        self.lines += lines
        for kind, fields in map(parse, lines):
            by_kind.setdefault(kind, []).append(fields)
        return by_kind


@pytest.fixture
def talk():
    yield (talk := Talk(FakeGame(things=(KIT, LONE_GUN))))
    strict.check(talk.lines)


def test_the_handshake_refers_only_to_what_it_lists(talk):
    nodes = {node["id"]: node for node in talk.opening["NAV"] if "location" in node}
    assert {edge["id"] for edge in talk.opening["INGP"]} <= nodes.keys()
    items = [item for item in talk.opening["INV"] if "navpointid" in item]
    assert [nodes[item["navpointid"]]["item"] for item in items] == [KIT.id, LONE_GUN.id]
    described = {each["pickuptype"] for each in talk.opening["ITC"]}
    assert {each["type"] for each in items + talk.opening["IPK"]} <= described


@pytest.mark.parametrize(("asked", "batches"), [("", 8), ("0.05", 40), ("1", 2), ("0.01", 8)])
def test_the_rate_of_batches_is_the_clients_to_choose(talk, asked, batches):
    heard = talk.play(f"CONF {{VisionTime {asked}}}", ticks=40)
    assert (len(heard["END"]), len(heard["UPD"]), len(heard["CONFCH"])) == (batches, 40, 1)
    assert len(heard.get("PLS", ())) == batches // 5


def test_a_dead_bot_gets_no_batch_and_no_reach_until_it_spawns(talk):
    talk.game.dead.add(ME)
    [(kind, [death])] = talk.play(events=[m.Died()]).items()
    assert (kind, death["killer"]) == ("DIE", "None")
    assert talk.play("CHECKREACH {Id q} {Location 1,2,3}", "CMOVE", "SHOOT", ticks=9) == {}
    talk.game.dead.clear()
    heard = talk.play()
    assert list(heard)[:3] == ["SPW", "VCH", "BEG"] and heard["SLF"][0]["shooting"] == "False"


def test_a_weapon_is_added_once_and_picked_up_every_time(talk):
    heard = talk.play(events=[m.InventoryAdded("gun7", "ShockRifle")] * 2)
    assert [each["id"] for each in heard["AIN"]] == ["DM-Fake.ShockRifle"]
    assert [each["inventoryid"] for each in heard["IPK"]] == ["DM-Fake.ShockRifle"] * 2
    changed = m.WeaponChanged("gun7", "ShockRifle")
    heard = talk.play("CHANGEWEAPON {Id DM-Fake.ShockRifle}", events=[changed])
    assert talk.orders == [c.ChangeWeapon("gun7")]
    assert [(each["id"], each["primaryammo"]) for each in heard["WUP"]] == [
        (talk.opening["SLF"][0]["weapon"], "30")
    ]


def test_a_pickup_has_the_id_that_it_had_on_the_ground(talk):
    talk.game.location = KIT.location
    talk.play()
    assert talk.play(events=[m.InventoryAdded("other", "MedBox")])["IPK"][0]["id"] == KIT.id


def test_sounds_and_rockets_wait_for_a_batch(talk):
    talk.game.bodies = [PlayerView("p", "Al", 255, NODES[0].location, 0, 100, 0, "Enforcer", 0)]
    events = [m.NoiseHeard("p"), m.PickupHeard("p"), m.ProjectileComing(0.5, Rotation(0, 0))]
    assert list(talk.play(events=[*events, m.ZoneChanged("head", "z")])) == ["UPD"]
    heard = talk.play(ticks=4)
    assert (heard["HRN"][0]["source"], heard["HRN"][0]["distance"]) == ("p", "200.00")
    assert (heard["HRP"][0]["source"], heard["HRP"][0]["type"]) == (KIT.id, "XPickups.HealthPack")
    assert heard["PRJ"][0]["location"] == "450.00,0.00,39.00"


def test_others_are_named_as_they_come_speak_and_go(talk):
    other = talk.game.join(c.Init("Al"))
    talk.game.obey(other, c.Say("hi", team_only=False))
    heard = talk.play(ticks=5)
    assert heard["VMS"] == [{"id": other, "name": "Al", "text": "hi"}]
    talk.game.leave(other)
    assert heard["JOIN"] == talk.play(ticks=5)["LEFT"] == [{"id": other, "name": "Al"}]


def test_a_move_goes_on_to_its_second_location(talk):
    talk.game.location = Vector(100, 0, 239)  # on the floor above
    talk.play("MOVE {FirstLocation 100,0,39} {SecondLocation 100,200,39} {FocusTarget p}", ticks=3)
    assert talk.orders == [c.Strafe(Vector(100, 0, 39), "p")]
    talk.game.location = Vector(80, 0, 39)
    talk.play(ticks=3)
    assert talk.orders[1:] == [c.Strafe(Vector(100, 200, 39), "p")]


def test_a_continuous_move_is_steered_by_turning_until_stopped(talk):
    talk.play("CMOVE")
    assert talk.orders[-1] == c.RunTo(HOME + Vector(500, 0, 0))
    for turn, way in [("ROTATE {Amount 16384}", 500), ("TURNTO {Location 0,-9,0}", -500)]:
        talk.play(turn)
        assert talk.orders[-1].location == pytest.approx(HOME + Vector(0, way, 0))
    talk.play("STOP", ticks=3)
    assert talk.orders[-1] == c.Stop()


def test_a_bot_dodges_at_most_once_a_second(talk):
    talk.play("DODGE {Direction 0,1,0}", "DODGE {Direction 0,-1,0}")
    strafe, jump = talk.orders
    assert (strafe.location, jump) == (HOME + Vector(0, 250, 0), c.Jump())


def test_a_node_may_be_named_and_a_path_to_nowhere_is_empty(talk):
    talk.play(f"GETPATH {{Id q}} {{Target {NODES[1].id}}}", f"TURNTO {{Target {NODES[2].id}}}")
    assert talk.orders == [c.GetPath("q", NODES[1].location), c.TurnTo(NODES[2].location)]
    heard = talk.play("GETPATH {Id r} {Target nowhere}")
    assert heard["SPTH"] == [{"messageid": "r"}] and "IPTH" not in heard


def test_rays_feel_the_walls(talk):
    def ray(id, direction="2,0,0"):
        return f"ADDRAY {{Id {id}}} {{Direction {direction}}} {{Length 400}}"

    assert "ATR" not in talk.play(ray("ahead"), ray("aside", "0,1,0"), ticks=5)
    ahead, aside = talk.play("CONF {AutoTrace True}", ticks=5)["ATR"]
    assert (ahead["hitlocation"], aside["result"]) == ("300.00,0.00,39.00", "False")
    heard = talk.play("REMOVERAY {Id All}", "TRACE {To 400,0,39}", "FTRACE {To 9,0,39}", ticks=5)
    assert "ATR" not in heard
    assert (heard["TRC"][0]["hitnormal"], heard["FTR"][0]["result"]) == ("-1.00,0.00,0.00", "False")
    with pytest.raises(ValueError, match="too many"):
        talk.play(*map(ray, range(MOST_RAYS + 1)))


def test_flag_bases_are_nodes_and_flags_and_points_are_in_every_batch():
    flags = [ThingView(f"flag{team}", "Flag", Vector(team, 0, 0), True, team) for team in (0, 1)]
    point = ThingView("point", "Point", Vector(5, 5, 5), True, 255)
    talk = Talk(FakeGame(things=(*flags, point), info=m.GameInfo("BotCTFGame", "CTF-Fake")))
    talk.game.state = m.GameState((), ((0, 1), (1, 0)), (("point", 1),), have_flag=1)
    nodes = {node["id"].lower(): node.get("location") for node in talk.opening["NAV"]}
    for colour, place in [("red", "0.00,0.00,0.00"), ("blue", "1.00,0.00,0.00")]:
        [base] = (id for id in nodes if f"{colour}flagbase" in id)
        assert nodes[base] == place
        assert base in (edge["id"].lower() for edge in talk.opening["INGP"])
    heard = talk.play(ticks=25)
    assert [(flag["state"], flag.get("holder")) for flag in heard["FLG"][:2]] == [
        ("Home", None),
        ("Held", ME),
    ]
    assert heard["NAV"][0]["dompointcontroller"] == "1" and len(heard["TES"]) == 2
    strict.check(talk.lines)


def test_spawns_are_marked_with_their_teams(talk):
    starts = [node for node in talk.opening["NAV"] if node.get("playerstart") == "True"]
    assert [(node["id"], node["teamnumber"]) for node in starts] == [(NODES[2].id, "1")]


@pytest.mark.parametrize(
    ("kind", "attacker", "traits"),
    [
        ("shot", "p", {"bullethit", "directdamage"}),
        ("shredded", "p", {"bullethit", "directdamage"}),
        ("RocketDeath", ME, {"directdamage"}),
        ("", None, {"directdamage"}),
        ("Burned", None, {"causedbyworld"}),
        ("Fell", None, {"causedbyworld"}),
    ],
)
def test_damage_says_what_did_it(talk, kind, attacker, traits):
    events = [m.Damaged(9, kind, attacker), m.Killed("q", attacker, kind)]
    events += [m.Hit("q", 9, kind)] * bool(attacker)
    heard = talk.play(events=events)
    for [fields] in (heard[each] for each in heard.keys() - {"UPD"}):
        assert {key for key, value in fields.items() if value == "True"} == traits
    assert heard["DAM"][0].keys() > {"bullethit", "directdamage", "causedbyworld"}


def test_water_and_lava_are_volumes(talk):
    zones = ("WaterZone0", "LavaZone0", "LevelInfo0")
    heard = talk.play(events=[m.ZoneChanged("feet", f"DM-Fake.{zone}") for zone in zones])
    assert [(v["watervolume"], v["paincausing"], v["damagepersec"]) for v in heard["VCH"]] == [
        ("True", "False", "0.00"),
        ("False", "True", "40.00"),
        ("False", "False", "0.00"),
    ]


def test_a_long_id_is_cut_before_it_comes_back_in_every_batch(talk):
    ray = f"ADDRAY {{Id {'r' * 60_000}}} {{Direction 1,0,0}} {{Length 9}}"
    assert talk.play(ray, "CONF {AutoTrace True}", ticks=5)["ATR"][0]["id"] == "r" * 255
