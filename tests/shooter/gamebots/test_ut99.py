import pytest

from ebnlang.shooter.common.vector import ZERO, Rotation, Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots import ut99
from ebnlang.shooter.gamebots.lines import LONGEST_LINE, LineSplitter
from ebnlang.shooter.gamebots.protocol import Ut99ClientProtocol
from tests.shooter.gamebots.examples import COMMANDS, FACING, HERE, MESSAGES
from tests.shooter.gamebots.reading import byte_by_byte, read_all

WAYS = [
    (MESSAGES, ut99.write_messages, ut99.read_message),
    (COMMANDS, ut99.write_commands, ut99.read_command),
]


@pytest.mark.parametrize(("module", "examples"), [(m, MESSAGES), (c, COMMANDS)])
def test_the_examples_leave_out_no_record(module, examples):
    base = m.Message if module is m else c.Command
    records = {each for each in vars(module).values() if isinstance(each, type)}
    assert set(map(type, examples.values())) == {r for r in records if base in r.__mro__[1:]}


@pytest.mark.parametrize(("examples", "write", "read"), WAYS)
def test_each_record_has_its_line(examples, write, read):
    for line, record in examples.items():
        assert write([record]) == line.encode() + b"\r\n"
        assert read(line) == record


@pytest.mark.parametrize(("examples", "write", "read"), WAYS)
def test_a_stream_reads_the_same_however_it_is_cut(examples, write, read):
    records = list(examples.values())
    data = write(records)
    assert read_all(read, data) == records
    assert read_all(read, *byte_by_byte(data)) == records
    assert read_all(read, data.replace(b"\r", b"")) == records
    assert read_all(read, data + data[:12]) == records


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("Init  {Team 0}  {Name JBot}", c.Init("JBot", 0)),
        ("init {Team red}", c.Init()),
        ("TurnTo  {Rotation 0 -5461 0}", c.TurnTo(rotation=Rotation(0, -5461))),
        ("TURNTO {Pitch 0} {Yaw 16384} {Roll 0}", c.TurnTo(rotation=FACING)),
        ("RunTo  {Target DM-Deck.PathNode3}", c.RunTo(target="DM-Deck.PathNode3")),
        ("RunTo  {Location 1.5 -2.0 3.9E1}", c.RunTo(HERE)),
        ("runto {x 1.5} {Y -2} {Z 39}", c.RunTo(HERE)),
        ("RUNTO {Location 1e-320,0,0}", c.RunTo(Vector(0, 0, 0))),
        ("Shoot", c.Shoot()),
        ("Shoot  {Alt False}  {Target p}", c.Shoot(target="p")),
        ("ROTATE  {Amount 1638.4}", c.Rotate(1638.4)),
        ("SETWALK {Walk nope}", c.SetWalk(False)),
        ("MESSAGE  {Text Hello}  {Global True}", c.Say("Hello", False)),
        ("MESSAGE {String Hello}", c.Say("Hello", True)),
        ("DANCE {Step 2}", None),
    ],
)
def test_commands_as_real_clients_write_them(line, command):
    assert ut99.read_command(line) == command


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nav {ID x} {location 1.5,-2,39} {REACHABLE true} {Hue 3}", m.NodeSeen("x", HERE, True)),
        ("INV {Id x} {Location 1.5,-2,39} {Class BOTPACK.medbox}", m.ItemSeen("x", HERE, "MedBox")),
        ("FLG {Id x} {Location 1.5,-2,39} {State Droped}", m.FlagSeen("x", HERE, state="Dropped")),
        ("GAM {PlayerScore {a 2.000000} {b 5}}", m.GameState((("a", 2), ("b", 5)))),
        ("GAM {PlayerScores }", m.GameState()),
        ("DIE {Killer None}", m.Died()),
        ("HRN {SourceClass Botpack.enforcer}", m.NoiseHeard(None, "Enforcer")),
        ("HRP", m.PickupHeard()),
        ("DAM {Damage 5}", m.Damaged(5)),
        ("WAL {Normal 1.5,-2,39}", m.WallHit("", HERE, ZERO)),
        ("BMP {Id p}", m.Bumped("p", ZERO)),
        ("FAL {Fell True}", m.LedgeMet(True, ZERO)),
        (
            "PLR {Id p} {Location 1.5,-2,39} {Firing True} {Weapon DM-Deck.UT_Eightball2}",
            m.PlayerSeen("p", HERE, Rotation(0, 0), weapon="UT_Eightball", firing=True),
        ),
        ("PTH {ID q}", m.PathFound("q")),
        ("FIN", m.GameOver()),
        ("XYZ {Id 1}", None),
    ],
)
def test_messages_as_other_servers_may_write_them(line, message):
    assert ut99.read_message(line) == message


@pytest.mark.parametrize("bad", ["nan,0,0", "0,inf,0", "1e300,0,0", "1,2", "1,2,3,4", "a,b,c"])
def test_a_bad_place_is_refused(bad):
    with pytest.raises(ValueError):
        ut99.read_message(f"NAV {{Id x}} {{Location {bad}}}")
    with pytest.raises(ValueError):
        ut99.read_command(f"RUNTO {{Location {bad}}}")


def test_text_cannot_forge_a_message():
    forged = "hi}\r\nDIE {Killer you}\u2028"
    data = ut99.write_messages([m.ChatHeard(forged), m.Bumped(forged, Vector(0, 0, 0))])
    chat, bump = read_all(ut99.read_message, data)
    assert chat.text == bump.id == "hi)  DIE (Killer you) "


def test_a_line_over_the_limit_is_skipped_and_the_next_is_read():
    splitter = LineSplitter(8)
    assert splitter.feed(b"12345678\n") == ["12345678"] and not splitter.overflowed
    assert [splitter.feed(b"x" * 5) for _ in range(100)] == [[]] * 100
    assert splitter.feed(b"\nPING\n") == ["PING"] and splitter.overflowed


def joined(*lines):
    protocol = Ut99ClientProtocol(c.Init())
    heard = [message for line in ("NFO", *lines) for message in protocol.hear(line)]
    protocol.outgoing.clear()
    return protocol, heard


def holding(weapon):
    return f"SLF {{Id me}} {{Location 0,0,0}} {{Rotation 0,0,0}} {{Weapon {weapon}}}"


@pytest.mark.parametrize(
    ("written", "weapon"),
    [
        ("DM-Deck16][.enforcer12", "Enforcer"),
        ("DM-Deck.minigun20", "Minigun2"),
        ("DM-Deck.minigun2213", "Minigun2"),
        ("Botpack.minigun2", "Minigun2"),
        ("ImpactHammer", "ImpactHammer"),
        ("DM-Deck.PulseGun3", "PulseGun"),
        ("w17", "ShockRifle"),
        ("None", ""),
    ],
)
def test_the_weapon_in_hand_may_be_a_class_or_an_objects_id(written, weapon):
    _, heard = joined("AIN {Id w17} {Class Botpack.ShockRifle}", holding(written))
    assert heard[-1].weapon == weapon


def test_a_weapon_that_only_slf_named_is_asked_for_by_that_id():
    protocol, heard = joined(holding("DM-Deck.enforcer3"), "AIN {Id DM-Deck.ShockRifle1}")
    protocol.say([c.ChangeWeapon("Enforcer"), c.ChangeWeapon("Best")])
    assert protocol.outgoing == b"CHANGEWEAPON {Id DM-Deck.enforcer3}\r\nCHANGEWEAPON {Id Best}\r\n"
    assert heard[-1] == m.InventoryAdded("DM-Deck.ShockRifle1", "ShockRifle")


def test_no_chat_is_too_long_for_its_reader():
    assert len(ut99.write_commands([c.Say("\U0001f600" * LONGEST_LINE)])) < LONGEST_LINE
    assert ut99.write_messages([m.ChatHeard("x" * 300)]) == b"VMS {String %s}\r\n" % (b"x" * 255)
