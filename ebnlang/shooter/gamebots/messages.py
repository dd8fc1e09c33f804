"""What a server tells a bot, whatever the dialect. Each names its UT99 message.

Nothing changes a message once it is made. They are not frozen only because a match makes a
million of them, and frozen ones take three times as long to build.

Classes and weapons are spelled as `common.pickups.class_name` spells them.
"""

from dataclasses import dataclass, field

from ebnlang.shooter.common.body import NO_TEAM
from ebnlang.shooter.common.vector import ZERO, Rotation, Vector


class Message:
    __slots__ = ()


@dataclass(slots=True)
class Begin(Message):
    """BEG: opens a batch, which describes one instant."""

    time: float


@dataclass(slots=True)
class End(Message):
    """END"""

    time: float


@dataclass(slots=True)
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


@dataclass(slots=True)
class GameState(Message):
    """GAM"""

    player_scores: tuple[tuple[str, int], ...] = ()
    team_scores: tuple[tuple[int, int], ...] = ()
    point_owners: tuple[tuple[str, int], ...] = ()
    have_flag: int | None = None  # the team whose flag the bot carries
    enemy_has_flag: bool = False


@dataclass(slots=True)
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


@dataclass(slots=True)
class NodeSeen(Message):
    """NAV"""

    id: str
    location: Vector
    reachable: bool = False


@dataclass(slots=True)
class MoverSeen(Message):
    """MOV: a door or a lift."""

    id: str
    location: Vector
    reachable: bool = False
    opens_when_shot: bool = False
    class_name: str = "Mover"


@dataclass(slots=True)
class PointSeen(Message):
    """DOM"""

    id: str
    location: Vector
    reachable: bool = False
    controller: int = NO_TEAM


@dataclass(slots=True)
class FlagSeen(Message):
    """FLG"""

    id: str
    location: Vector
    team: int = NO_TEAM
    reachable: bool = False
    state: str = "Home"  # or "Held", or "Dropped"
    holder: str | None = None


@dataclass(slots=True)
class ItemSeen(Message):
    """INV"""

    id: str
    location: Vector
    class_name: str
    reachable: bool = False


@dataclass(slots=True)
class GameInfo(Message):
    """NFO: the first of the messages that come between batches, as all below do."""

    game_type: str = "BotDeathMatchPlus"  # or BotTeamGame, BotCTFGame or BotDomination
    level: str = ""
    time_limit: int = 0
    frag_limit: int | None = None
    goal_team_score: int | None = None
    max_teams: int | None = None
    max_team_size: int | None = None


@dataclass(slots=True)
class InventoryAdded(Message):
    """AIN: the bot picked something up, or was born with it."""

    id: str
    class_name: str


@dataclass(slots=True)
class WeaponChanged(Message):
    """CWP"""

    id: str
    class_name: str


@dataclass(slots=True)
class ChatHeard(Message):
    """VMS, or VMT for the team alone."""

    text: str
    team_only: bool = False
    sender: str | None = field(default=None, compare=False)  # an id, which only UT2004 carries


@dataclass(slots=True)
class VoiceHeard(Message):
    """VMG: a phrase from the voice menu."""

    sender: str
    kind: str
    id: str


@dataclass(slots=True)
class ZoneChanged(Message):
    """ZCF, ZCH or ZCB."""

    part: str  # "feet", "head" or "body"
    id: str


@dataclass(slots=True)
class WallHit(Message):
    """WAL"""

    id: str
    normal: Vector
    location: Vector


@dataclass(slots=True)
class LedgeMet(Message):
    """FAL"""

    fell: bool
    location: Vector


@dataclass(slots=True)
class Bumped(Message):
    """BMP"""

    id: str
    location: Vector


@dataclass(slots=True)
class PickupHeard(Message):
    """HRP"""

    player: str


@dataclass(slots=True)
class NoiseHeard(Message):
    """HRN"""

    source: str
    source_class: str = ""


@dataclass(slots=True)
class PlayerGlimpsed(PlayerSeen):
    """SEE: a sighting between batches."""


@dataclass(slots=True)
class ProjectileComing(Message):
    """PRJ"""

    seconds_left: float
    direction: Rotation  # where it comes from


@dataclass(slots=True)
class Killed(Message):
    """KIL: another player died."""

    id: str
    killer: str | None = None
    damage_type: str = ""


@dataclass(slots=True)
class Died(Message):
    """DIE"""

    killer: str | None = None
    damage_type: str = ""


@dataclass(slots=True)
class Damaged(Message):
    """DAM"""

    damage: int
    damage_type: str = ""
    instigator: str | None = None


@dataclass(slots=True)
class Hit(Message):
    """HIT: the bot hurt another player."""

    id: str
    damage: int
    damage_type: str = ""


@dataclass(slots=True)
class PathFound(Message):
    """PTH: empty when the goal is close, or when there is no way to it."""

    id: str
    nodes: tuple[tuple[str, Vector], ...] = ()


@dataclass(slots=True)
class ReachChecked(Message):
    """RCH"""

    id: str
    reachable: bool
    origin: Vector = ZERO


@dataclass(slots=True)
class Pong(Message):
    """PONG"""


@dataclass(slots=True)
class GameOver(Message):
    """FIN"""


MOST_PATH_NODES = 16  # a longer trip asks again
