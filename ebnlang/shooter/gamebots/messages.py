"""What a server tells a bot, whatever the dialect. Each names its UT99 message.

Classes and weapons are spelled as `common.pickups.class_name` spells them.
"""

from msgspec import Struct

from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import ZERO, Rotation, Vector


class Message(Struct):
    """Games share messages among their players, so a reader must not change one."""


class Begin(Message):
    """BEG: opens a batch, which describes one instant."""

    time: float


class End(Message):
    """END"""

    time: float


class SelfState(Message):
    """SLF"""

    id: str
    location: Vector
    rotation: Rotation
    velocity: Vector = ZERO
    name: str = ""
    team: int = NO_TEAM
    health: int = 100
    armor: int = 0
    weapon: str = ""
    ammo: int = 0
    alt_firing: bool = False
    shooting: bool | None = None  # only UT2004 says


class GameState(Message):
    """GAM"""

    player_scores: tuple[tuple[str, int], ...] = ()
    team_scores: tuple[tuple[int, int], ...] = ()
    point_owners: tuple[tuple[str, int], ...] = ()
    have_flag: int | None = None  # the team whose flag the bot carries
    enemy_has_flag: bool = False


class PlayerSeen(Message):
    """PLR"""

    id: str
    location: Vector
    rotation: Rotation
    velocity: Vector = ZERO
    name: str = ""
    team: int = NO_TEAM
    reachable: bool = False
    weapon: str = ""
    firing: bool = False
    alt_firing: bool = False


class NodeSeen(Message):
    """NAV"""

    id: str
    location: Vector
    reachable: bool = False


class MoverSeen(Message):
    """MOV: a door or a lift."""

    id: str
    location: Vector
    reachable: bool = False
    opens_when_shot: bool = False
    class_name: str = "Mover"


def is_mover(class_name: str) -> bool:
    """The arena's classes, and Unreal's, such as `ElevatorMover`."""
    return class_name in ("Door", "Lift") or class_name.endswith("Mover")


class PointSeen(Message):
    """DOM"""

    id: str
    location: Vector
    reachable: bool = False
    controller: int = NO_TEAM


class FlagSeen(Message):
    """FLG"""

    id: str
    location: Vector
    team: int = NO_TEAM
    reachable: bool = False
    state: str = "Home"  # or "Held", or "Dropped"
    holder: str | None = None


class ItemSeen(Message):
    """INV"""

    id: str
    location: Vector
    class_name: str
    reachable: bool = False


class GameInfo(Message):
    """NFO: the first of the messages that come between batches, as all below do."""

    game_type: str = "BotDeathMatchPlus"  # or BotTeamGame, BotCTFGame or BotDomination
    level: str = ""
    time_limit: int = 0  # minutes in UT99, and seconds in UT2004
    frag_limit: int | None = None
    goal_team_score: int | None = None
    max_teams: int | None = None
    max_team_size: int | None = None


class InventoryAdded(Message):
    """AIN: the bot picked something up, or was born with it."""

    id: str
    class_name: str


class WeaponChanged(Message):
    """CWP"""

    id: str
    class_name: str


class ChatHeard(Message):
    """VMS, or VMT for the team alone."""

    text: str
    team_only: bool = False
    sender: str | None = None  # an id, which only UT2004 carries


class VoiceHeard(Message):
    """VMG: a phrase from the voice menu."""

    sender: str
    kind: str
    id: str


class ZoneChanged(Message):
    """ZCF, ZCH or ZCB."""

    part: str  # "feet", "head" or "body"
    id: str


# A zone's id is the level's name, a dot, one of these and a number.
AIR, WATER, LAVA = "LevelInfo", "WaterZone", "LavaZone"


class WallHit(Message):
    """WAL"""

    id: str
    normal: Vector
    location: Vector


class LedgeMet(Message):
    """FAL"""

    fell: bool
    location: Vector


class Bumped(Message):
    """BMP"""

    id: str
    location: Vector


class PickupHeard(Message):
    """HRP: UT2004 does not say who it was."""

    player: str | None = None


class NoiseHeard(Message):
    """HRN: the source need not be a player, and need not be named."""

    source: str | None = None
    source_class: str = ""


class PlayerGlimpsed(PlayerSeen):
    """SEE: a sighting between batches."""


class ProjectileComing(Message):
    """PRJ"""

    seconds_left: float
    direction: Rotation  # where it comes from


class Killed(Message):
    """KIL: another player died."""

    id: str
    killer: str | None = None
    damage_type: str = ""


class Died(Message):
    """DIE"""

    killer: str | None = None
    damage_type: str = ""


class Damaged(Message):
    """DAM"""

    damage: int
    damage_type: str = ""
    instigator: str | None = None


class Hit(Message):
    """HIT: the bot hurt another player."""

    id: str
    damage: int
    damage_type: str = ""


class PathFound(Message):
    """PTH: empty when the goal is close, or when there is no way to it."""

    id: str
    nodes: tuple[tuple[str, Vector], ...] = ()


class ReachChecked(Message):
    """RCH"""

    id: str
    reachable: bool
    origin: Vector = ZERO


class Pong(Message):
    """PONG"""


class MapChanging(Message):
    """MAPCHANGE: the FIN that follows ends the map, and not the match."""

    level: str = ""


class GameOver(Message):
    """FIN"""


MOST_PATH_NODES = 16  # a longer trip asks again
LONGEST_CHAT = 255  # characters, as in Unreal
