import pytest

from ebnlang.shooter.common.vector import ZERO, Rotation, Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.lines import encode
from ebnlang.shooter.gamebots.ut2004.protocol import Ut2004ClientProtocol
from ebnlang.shooter.gamebots.ut2004.reach import MOST_OPEN_QUESTIONS
from tests.shooter.gamebots.reading import byte_by_byte, read_all
from tests.shooter.gamebots.ut2004.transcript import BATCH, EVENTS, HANDSHAKE

NODE, KIT = Vector(300, 20, 0), Vector(200, 50, 0)


def hear(protocol, lines):
    return [message for line in lines for message in protocol.hear(line)]


def said(protocol):
    lines = protocol.outgoing.decode().splitlines()
    protocol.outgoing.clear()
    return lines


def only(kind, messages):
    return [message for message in messages if type(message) is kind]


@pytest.fixture
def protocol():
    protocol = Ut2004ClientProtocol(c.Init("Me"), None)
    hear(protocol, HANDSHAKE)
    said(protocol)
    return protocol


def test_the_handshake_tells_the_bot_only_the_rules():
    protocol = Ut2004ClientProtocol(c.Init("Me", 1), None)
    assert hear(protocol, HANDSHAKE) == [m.GameInfo("BotDeathMatchPlus", "DM-Yard", 20)]
    assert protocol.outgoing == b"READY\r\nINIT {Name Me} {Team 1}\r\nCONF {VisionTime 0.05}\r\n"
    assert protocol.joined


def test_a_batch_looks_like_one_of_ut99(protocol):
    enemy = {"name": "Al", "weapon": "UT_Eightball", "firing": True}
    assert hear(protocol, BATCH) == [
        m.Begin(10),
        m.SelfState("Me0", ZERO, Rotation(0, 0), name="Me", health=90, weapon="Enforcer", ammo=100),
        m.PlayerSeen("Al1", Vector(500, 0, 0), Rotation(0, 32768), **enemy),
        m.ItemSeen("DM-Yard.Kit", KIT, "MedBox"),
        m.ProjectileComing(0.3, Rotation(0, 0)),
        m.NoiseHeard("Al1", "UT_Eightball"),
        m.GameState((("Al1", 3),)),
        m.NodeSeen("DM-Yard.PathNode0", NODE),
        m.End(10),
    ]


def test_events_look_like_those_of_ut99(protocol):
    assert hear(protocol, EVENTS) == [
        m.InventoryAdded("DM-Yard.ShockRifle", "ShockRifle"),
        m.InventoryAdded("Ammo2", "ShockCore"),
        m.InventoryAdded("Vial3", "HealthVial"),
        m.WeaponChanged("DM-Yard.ShockRifle", "ShockRifle"),
        m.PathFound("q1", (("DM-Yard.PathNode0", NODE), ("DM-Yard.PathNode1", Vector(-300, 0, 0)))),
        m.ReachChecked("q2", True),
        m.ChatHeard("Hello", sender="Al1"),
        m.ZoneChanged("feet", "DM-Yard.WaterZone0"),
        m.Killed("Al1", "Me0"),
        m.Died(None, "Engine.Fell"),
    ]


def test_it_reads_the_same_byte_by_byte():
    data = encode([*HANDSHAKE, *BATCH, *EVENTS])
    whole, apart = (
        read_all(Ut2004ClientProtocol(c.Init(), None).hear, *chunks)
        for chunks in ([data], byte_by_byte(data))
    )
    assert whole == apart and any(whole)


def test_scores_outlast_their_batch_and_a_rocket_is_announced_once(protocol):
    hear(protocol, BATCH)
    messages = hear(protocol, [line for line in BATCH if not line.startswith("PLS")])
    assert only(m.GameState, messages) == [m.GameState((("Al1", 3),))]
    assert not only(m.ProjectileComing, messages)


def test_reach_is_asked_for_and_the_answers_are_hidden(protocol):
    hear(protocol, BATCH)
    assert "CHECKREACH {Id reach.DM-Yard.Kit} {Location 200.0,50.0,0.0}" in said(protocol)
    answers = [
        "RCH {Id reach.DM-Yard.Kit} {Reachable True}",
        "RCH {Id reach.Al1} {Reachable False}",
    ]
    assert hear(protocol, answers) == []
    messages = hear(protocol, BATCH)
    assert only(m.ItemSeen, messages)[0].reachable
    assert not only(m.PlayerSeen, messages)[0].reachable


def test_a_crowded_view_does_not_flood_the_server(protocol):
    items = [
        f"INV {{Id i{n}}} {{Location {n},0,0}} {{Type XPickups.HealthPack}}" for n in range(99)
    ]
    for batch in range(10):
        hear(protocol, [BATCH[0], BATCH[2], *items, f"END {{Time {batch / 20}}}"])
    assert len(said(protocol)) == MOST_OPEN_QUESTIONS


def test_a_path_with_a_bad_node_is_no_path(protocol):
    protocol.hear("SPTH {MessageId q}")
    with pytest.raises(ValueError):
        protocol.hear("IPTH {RouteId a} {Location nan,0,0}")
    assert hear(protocol, ["IPTH {RouteId b} {Location 1,2,3}", "EPTH"]) == []


@pytest.mark.parametrize(
    ("command", "line"),
    [
        (c.RunTo(KIT), "MOVE {FirstLocation 200.0,50.0,0.0}"),
        (c.RunTo(target="Al1"), "MOVE {FirstLocation 500.0,0.0,0.0}"),
        (c.Strafe(KIT, "Al1"), "MOVE {FirstLocation 200.0,50.0,0.0} {FocusTarget Al1}"),
        (c.TurnTo(rotation=Rotation(0, 0)), "TURNTO {Rotation 0,1,0}"),
        (c.Rotate(5, True), "ROTATE {Amount 5.0} {Axis Vertical}"),
        (c.Say("a {b}"), "MESSAGE {Text a (b)} {Global False} {TeamIndex 255}"),
    ],
)
def test_commands_are_put_in_its_words(protocol, command, line):
    hear(protocol, BATCH)
    said(protocol)
    protocol.say([command])
    assert said(protocol) == [line]


def test_slf_says_whether_the_gun_fires(protocol):
    [me] = protocol.hear(BATCH[2] + " {Shooting False}")
    assert me.shooting is False


def test_a_bot_hears_the_pickups_of_others_and_not_its_own(protocol):
    def sound(distance):
        return f"HRP {{Source Kit}} {{Type XPickups.HealthPack}} {{Distance {distance}}}"

    assert hear(protocol, [sound(40), sound(500)]) == [m.PickupHeard(None)]
    hear(protocol, ["BEG {Time 10}", "IPK {Id Kit} {Type XPickups.HealthPack}", "BEG {Time 10.25}"])
    assert hear(protocol, [sound(150)]) == []
    assert m.PickupHeard(None) in hear(protocol, ["BEG {Time 40}", sound(150)])


@pytest.mark.parametrize(
    ("source", "kind", "distance", "heard"),
    [
        ("Al1", "XGame.Step", 60, [m.NoiseHeard("Al1", "Step")]),
        ("New2", "GameBots2004.GBxPawn", 300, [m.NoiseHeard("New2", "GBxPawn")]),
        ("Me0", "GameBots2004.GBxPawn", 0, []),
        ("DM-Yard.AssaultRifle", "XWeapons.AssaultRifle", 12, []),
        ("DM-Yard.AssaultRifle", "XWeapons.AssaultRifle", 700, [m.NoiseHeard(None, "Enforcer")]),
        ("DM-Yard.Mover3", "Engine.Mover", 50, [m.NoiseHeard(None, "Mover")]),
    ],
)
def test_a_noise_names_only_another_player(protocol, source, kind, distance, heard):
    hear(protocol, BATCH[2:3])
    line = f"HRN {{Source {source}}} {{Type {kind}}} {{Distance {distance}}}"
    assert protocol.hear(line) == heard


def test_volumes_are_the_zones_of_the_feet(protocol):
    def volume(water, pain):
        return f"VCH {{Id DM-Yard.Volume7}} {{WaterVolume {water}}} {{PainCausing {pain}}}"

    air, water, slime = volume(False, False), volume(True, False), volume(True, True)
    heard = hear(protocol, [air, water, water, air, slime, "DIE", air, volume(False, True)])
    assert only(m.ZoneChanged, heard) == [
        m.ZoneChanged("feet", f"DM-Yard.{zone}0")
        for zone in ("WaterZone", "LevelInfo", "LavaZone", "LavaZone")
    ]


def test_damage_names_nobody_out_of_view_but_the_bot_itself(protocol):
    hear(protocol, BATCH)
    heard = hear(protocol, ["DAM {Damage 7}", "DAM {Damage 30}", "HIT {Id Me0} {Damage 30}"])
    assert heard == [m.Damaged(7), m.Damaged(30, instigator="Me0")]


def team_scores_of_double_domination(*owners, sent=()):
    protocol = Ut2004ClientProtocol(c.Init(), None)
    hear(protocol, [line.replace("BotDeathMatch", "BotDoubleDomination") for line in HANDSHAKE])
    for pair in owners:
        points = [
            f"NAV {{Id DM-Yard.PathNode{n}}} {{DomPoint True}} {{DomPointController {team}}}"
            for n, team in enumerate(pair)
        ]
        heard = hear(protocol, [BATCH[0], *sent, BATCH[2], *points, "END {Time 10}"])
    return only(m.GameState, heard)[0].team_scores


def test_double_domination_is_scored_by_its_points_turning_neutral():
    nobody = 255, 255
    assert team_scores_of_double_domination(nobody) == ((0, 0), (1, 0))
    story = nobody, (0, 255), (0, 0), (1, 0), (1, 1), (1, 1), nobody, nobody, (0, 0)
    assert team_scores_of_double_domination(*story) == ((0, 0), (1, 1))
    sent = ["TES {Team 0} {Score 4}", "TES {Team 1} {Score 9}"]
    assert team_scores_of_double_domination(*story[:7], sent=sent) == ((0, 4), (1, 9))
