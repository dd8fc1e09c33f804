"""One of every UT99 message and command, beside its line. They are made up, not recorded."""

from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m

HERE, FACING = Vector(1.5, -2.0, 39.0), Rotation(0, 16384)
AT = "1.500000,-2.000000,39.000000"
BODY = f"{{Rotation 0,16384,0}} {{Location {AT}}} {{Velocity 0.000000,0.000000,0.000000}}"
SEEN = f"{{Id x}} {{Location {AT}}} {{Reachable True}}"
PLAYER = (
    f"{{Id p}} {BODY} {{Name Al}} {{Team 1}} {{Weapon Botpack.minigun2}} {{AltFiring 0}} "
    "{Reachable True} {Firing 1}"
)
_PLAYER = {"name": "Al", "team": 1, "reachable": True, "weapon": "Minigun2", "firing": True}

MESSAGES = {
    "NFO {Gametype BotDeathMatchPlus} {Level DM-Deck} {TimeLimit 20} {FragLimit 30}": m.GameInfo(
        level="DM-Deck", time_limit=20, frag_limit=30
    ),
    "BEG {Time 1.250000}": m.Begin(1.25),
    f"SLF {{Id me}} {BODY} {{Name Bo}} {{Team 255}} {{Weapon Botpack.enforcer}} "
    "{AltFiring 0} {Health 80} {Armor 5} {CurrentAmmo 30}": m.SelfState(
        "me", HERE, FACING, name="Bo", health=80, armor=5, weapon="Enforcer", ammo=30
    ),
    "GAM {PlayerScores {me 6.000000} {p -1.000000}} {TeamScores {0 3.000000} {1 0.000000}} "
    "{DomPoints {d 1}} {HaveFlag 0} {EnemyHasFlag True}": m.GameState(
        (("me", 6), ("p", -1)), ((0, 3), (1, 0)), (("d", 1),), 0, True
    ),
    f"PLR {PLAYER}": m.PlayerSeen("p", HERE, FACING, **_PLAYER),
    f"NAV {SEEN}": m.NodeSeen("x", HERE, True),
    f"MOV {SEEN} {{DamageTrig True}} {{Class Mover}}": m.MoverSeen("x", HERE, True, True),
    f"DOM {SEEN} {{Controller 1}}": m.PointSeen("x", HERE, True, 1),
    f"FLG {SEEN} {{Team 0}} {{State Held}} {{Holder p}}": m.FlagSeen(
        "x", HERE, 0, True, "Held", "p"
    ),
    f"INV {SEEN} {{Class Botpack.MedBox}}": m.ItemSeen("x", HERE, "MedBox", True),
    "END {Time 1.250000}": m.End(1.25),
    "AIN {Id w} {Class Botpack.ShockRifle}": m.InventoryAdded("w", "ShockRifle"),
    "CWP {Id w} {Class Botpack.ShockRifle}": m.WeaponChanged("w", "ShockRifle"),
    "VMS {String Attack the base!}": m.ChatHeard("Attack the base!"),
    "VMT {String Déjà vu}": m.ChatHeard("Déjà vu", True),
    "VMG {Sender p} {Type Taunt} {Id 3}": m.VoiceHeard("p", "Taunt", "3"),
    "ZCF {Id z}": m.ZoneChanged("feet", "z"),
    "ZCH {Id z}": m.ZoneChanged("head", "z"),
    "ZCB {Id z}": m.ZoneChanged("body", "z"),
    f"WAL {{Id l}} {{Normal {AT}}} {{Location {AT}}}": m.WallHit("l", HERE, HERE),
    f"FAL {{Fell True}} {{Location {AT}}}": m.LedgeMet(True, HERE),
    f"BMP {{Id p}} {{Location {AT}}}": m.Bumped("p", HERE),
    "HRP {Player p}": m.PickupHeard("p"),
    "HRN {Source p} {SourceClass Bot}": m.NoiseHeard("p", "Bot"),
    f"SEE {PLAYER}": m.PlayerGlimpsed("p", HERE, FACING, **_PLAYER),
    "PRJ {Time 0.500000} {Direction 0,16384,0}": m.ProjectileComing(0.5, FACING),
    "KIL {Id p} {Killer me} {DamageType shot}": m.Killed("p", "me", "shot"),
    "DIE {DamageType Fell}": m.Died(None, "Fell"),
    "DAM {Damage 17} {DamageType shot} {Instigator p}": m.Damaged(17, "shot", "p"),
    "HIT {Id p} {Damage 17} {DamageType shot}": m.Hit("p", 17, "shot"),
    f"PTH {{ID q}} {{0 a {AT}}} {{1 b {AT}}}": m.PathFound("q", (("a", HERE), ("b", HERE))),
    f"RCH {{ID q}} {{Reachable False}} {{From {AT}}}": m.ReachChecked("q", False, HERE),
    "PONG ": m.Pong(),
    "MAPCHANGE {MapName DM-Next}": m.MapChanging("DM-Next"),
    "FIN ": m.GameOver(),
}

COMMANDS = {
    "INIT {Name Bo} {Team 1}": c.Init("Bo", 1),
    "SETWALK {Walk True}": c.SetWalk(True),
    "STOP": c.Stop(),
    "JUMP": c.Jump(),
    "RUNTO {Location 1.5,-2.0,39.0}": c.RunTo(HERE),
    "STRAFE {Location 1.5,-2.0,39.0} {Target p}": c.Strafe(HERE, "p"),
    "TURNTO {Rotation 0,16384,0}": c.TurnTo(rotation=FACING),
    "ROTATE {Amount -500.0} {Axis Vertical}": c.Rotate(-500, True),
    "SHOOT {Location 1.5,-2.0,39.0} {Target p} {Alt True}": c.Shoot(HERE, "p", True),
    "STOPSHOOT": c.StopShoot(),
    "CHANGEWEAPON {Id Best}": c.ChangeWeapon("Best"),
    "CHECKREACH {Id q} {Target p}": c.CheckReach("q", target="p"),
    "GETPATH {Id q} {Location 1.5,-2.0,39.0}": c.GetPath("q", HERE),
    "MESSAGE {String Hello all} {Global True}": c.Say("Hello all", False),
    "PING": c.Ping(),
}
