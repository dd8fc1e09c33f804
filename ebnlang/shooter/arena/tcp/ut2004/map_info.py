"""The level as UT2004's handshake lists it, worked out once for all clients."""

import math
from functools import cached_property

from msgspec.structs import replace

from ebnlang.shooter.arena.game import Game, MapNode
from ebnlang.shooter.arena.tcp.ut2004.descriptions import (
    amount_of,
    describe_item_classes,
    pickup_type,
)
from ebnlang.shooter.common.body import HALF_HEIGHT, RADIUS
from ebnlang.shooter.common.scene import FLAG, POINT, Scene, ThingView
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.lines import compose, encode
from ebnlang.shooter.gamebots.ut2004.forms import MESSAGES, VECTOR

PICKUP_REACH = 50.0  # a bot on a node this near to an item picks the item up
PICKED_UP_WITHIN = 150.0  # of where the player was a tick ago
ENDLESS = 10**9  # seconds; Pogamut takes a TimeLimit of 0 for one that has passed

_WALK = 1  # an edge's flags
_HEIGHT_WEIGHT = 3.0  # so that nothing is linked to a node on another floor
_BASE_KEYS = ("RedBaseLocation", "BlueBaseLocation")
_BASE_NAMES = ("xRedFlagBase0", "xBlueFlagBase0")  # Pogamut looks for these in a node's id
_POINT_KEYS = ("FirstDomPointLocation", "SecondDomPointLocation")


class MapInfo:
    """Pogamut plans over nodes only, so each item, flag base and domination point gets one."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._scene: tuple[float, Scene] | None = None
        self.level = game.info().level
        things = self.scene.things
        self.nodes = {node.id: node for node in game.map_nodes()}
        self.flags = [thing for thing in things if thing.class_name == FLAG]  # at their bases
        self.points = [thing for thing in things if thing.class_name == POINT]
        self.items = [thing for thing in things if thing.class_name not in (FLAG, POINT)]
        self.spots: dict[str, str] = {}  # an item's node, by the item's id
        self._plain_nodes = list(self.nodes.values())
        for flag in self.flags:
            self._add_node(f"{self.level}.{_BASE_NAMES[flag.team]}", flag.location)
        for point in self.points:
            self._add_node(point.id, point.location)
        for item in self.items:
            self.spots[item.id] = self._spot_for(item)
        self.places = {each.id: each.location for each in self.items} | {
            node.id: node.location for node in self.nodes.values()
        }

    @property
    def scene(self) -> Scene:
        if self._scene is None or self._scene[0] != self._game.time:
            self._scene = self._game.time, self._game.scene()
        return self._scene[1]

    def locate_player(self, id: str) -> Vector | None:
        return next((player.location for player in self.scene.players if player.id == id), None)

    def item_at(self, place: Vector, name: str | None = None) -> ThingView | None:
        """The one, of any class or of that one, which a player there has just picked up."""
        alike = (item for item in self.items if name in (None, item.class_name))
        item = min(alike, key=lambda item: place.distance_to(item.location), default=None)
        return item if item and place.distance_to(item.location) < PICKED_UP_WITHIN else None

    def handshake(self, ends_at: float | None) -> bytes:
        players = [
            compose("PLR", Id=id, Name=score.name, Team=score.team)
            for id, score in self._game.scores().items()
        ]
        game = encode(["SHS", self._describe_game(ends_at)])
        return game + self._level + encode(["SPLR", *players, "EPLR", "EHS"])

    @cached_property
    def _level(self) -> bytes:
        items = [
            compose(describe_item(item.id, item.location, item.class_name, False), NavPointId=spot)
            for item, spot in zip(self.items, self.spots.values(), strict=True)
        ]
        return encode(
            [
                *("SMUT", "EMUT"),
                *("SITC", *describe_item_classes(), "EITC"),
                *("SNAV", *self._describe_graph(), "ENAV"),
                *("SMOV", "EMOV", "SINV", *items, "EINV"),
            ]
        )

    def _describe_game(self, ends_at: float | None) -> str:
        """Pogamut's remaining time is TimeLimit less the time of the last batch."""
        info, seconds = self._game.info(), ENDLESS if ends_at is None else math.ceil(ends_at)
        bases = sorted(self.flags, key=lambda flag: flag.team)
        places = [
            *zip(_BASE_KEYS, bases, strict=False),
            *zip(_POINT_KEYS, self.points, strict=False),
        ]
        return compose(
            MESSAGES.write(replace(info, time_limit=info.time_limit or min(seconds, ENDLESS))),
            WeaponStay=False,
            GamePaused=False,
            BotsPaused=False,
            **{key: VECTOR.write(thing.location) for key, thing in places},
        )

    def _describe_graph(self) -> list[str]:
        roles: dict[str, dict[str, object]] = {
            self.spots[item.id]: {
                "InvSpot": True,
                "Item": item.id,
                "ItemClass": pickup_type(item.class_name),
                "ItemSpawned": item.present,
            }
            for item in self.items
        }
        for point in self.points:
            roles[point.id] = {"DomPoint": True, "DomPointController": point.team}
        size = {"CollisionR": round(RADIUS), "CollisionH": round(HALF_HEIGHT)}
        lines = []
        for id, location, neighbours, spawn_team in self.nodes.values():
            place, role = VECTOR.write(location), roles.get(id, {})
            if spawn_team is not None:
                role |= {"PlayerStart": True, "TeamNumber": spawn_team}
            lines += [
                compose("NAV", Id=id, Location=place, Visible=False, **role),
                "SNGP",
                *(compose("INGP", Id=other, Flags=_WALK, **size) for other in neighbours),
                "ENGP",
            ]
        return lines

    def _spot_for(self, item: ThingView) -> str:
        node = self._nearest_node(item.location)
        is_free = node is not None and node.id not in self.spots.values()
        if node is not None and is_free and node.location.distance_to(item.location) < PICKUP_REACH:
            return node.id
        return self._add_node(f"{item.id}Spot", item.location)

    def _add_node(self, id: str, location: Vector) -> str:
        nearest = self._nearest_node(location)
        if id not in self.nodes:
            self.nodes[id] = MapNode(id, location, (nearest.id,) if nearest else ())
            if nearest is not None:
                nearest = self.nodes[nearest.id]
                self.nodes[nearest.id] = nearest._replace(neighbours=(*nearest.neighbours, id))
        return id

    def _nearest_node(self, place: Vector) -> MapNode | None:
        def distance(node: MapNode) -> float:
            x, y, z = node.location
            return math.hypot(x - place.x, y - place.y, _HEIGHT_WEIGHT * (z - place.z))

        return min(self._plain_nodes, key=distance, default=None)


def describe_item(id: str, location: Vector, name: str, visible: bool) -> str:
    return compose(
        "INV",
        Id=id,
        Location=VECTOR.write(location),
        Amount=amount_of(name),
        Visible=visible,
        Dropped=False,
        Type=pickup_type(name),
    )
