"""What a level's graph joins, and what it leaves cut off."""

from collections import Counter
from typing import NamedTuple

from ebnlang.shooter.common.body import HALF_HEIGHT
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.entities import ORIGIN_HEIGHT, SCALE
from ebnlang.shooter.level.graph import EdgeKind
from ebnlang.shooter.level.level import Level
from ebnlang.shooter.level.places import Item, Places, Point
from ebnlang.source.wording import MOST_QUOTED, printable

KINDS = Places._fields


class Connectivity(NamedTuple):
    kind: str  # one of KINDS
    name: str
    location: Vector
    fault: str | None  # why it is cut off from the main part, in which each can reach every other

    @property
    def origin(self) -> str:
        """Where it is in the editor's units."""
        x, y, z = (self.location - Vector(0, 0, HALF_HEIGHT)) / SCALE
        return f"{round(x)} {round(y)} {round(z) + ORIGIN_HEIGHT}"


def connectivity_of(level: Level) -> list[Connectivity]:
    parts = level.parts
    statuses = []
    for node, place in enumerate(parts.places.every()):
        if parts.connected[node]:
            fault = None
        elif parts.leads_in[node]:
            fault = "there is a way from it, but none to it"
        elif parts.led_to[node]:
            fault = "there is a way to it, but none back"
        else:
            fault = "there is no way to it or from it"
        kind = type(place).__name__.lower()
        name = place.pickup if isinstance(place, Item) else kind
        if isinstance(place, Point) and place.name:
            name += f" {printable(place.name[:MOST_QUOTED])}"
        statuses.append(Connectivity(f"{kind}s", name, place.location, fault))
    return statuses


def count_connected(statuses: list[Connectivity], kind: str) -> dict[str, int]:
    faults = [status.fault for status in statuses if status.kind == kind]
    return {"total": len(faults), "connected": faults.count(None)}


def edges_by_kind(level: Level) -> dict[EdgeKind, int]:
    counts = Counter(level.graph.edges[:, 2].tolist())
    return {kind: counts[kind] for kind in EdgeKind if counts[kind]}


def summary_of(level: Level) -> dict[str, object]:
    statuses = connectivity_of(level)
    return {
        "brushes": level.parts.brushes,
        "nodes": len(level.graph.locations),
        "edges": len(level.graph.edges),
        "spawns": count_connected(statuses, "spawns"),
        "items": count_connected(statuses, "items"),
    }
