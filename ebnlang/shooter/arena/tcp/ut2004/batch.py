"""Writes one of the game's batches as UT2004's lines."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ebnlang.shooter.arena.tcp.ut2004.catalogue import rounds_of
from ebnlang.shooter.arena.tcp.ut2004.map_info import PICKUP_REACH, MapInfo, describe_item
from ebnlang.shooter.common.body import HALF_HEIGHT
from ebnlang.shooter.common.scene import FLAG, Score
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.lines import compose
from ebnlang.shooter.gamebots.ut2004.forms import MESSAGES, NUMBER, VECTOR

SPOT_REPORTED_WITHIN = 120.0  # an item's node this near is reported whichever way the bot faces


def describe_self(me: m.SelfState, weapon_id: str, shooting: bool, walking: bool) -> str:
    rounds = rounds_of(me.weapon, me.ammo)
    return compose(
        MESSAGES.write(replace(me, ammo=rounds)),
        Vehicle=False,
        Weapon=weapon_id,
        Shooting=shooting,
        SmallArmor=0,
        Adrenaline=0,
        Crouched=False,
        Walking=walking,
        FloorLocation=VECTOR.write(me.location - Vector(0, 0, HALF_HEIGHT)),
        FloorNormal=VECTOR.write((0, 0, 1)),
        Combo="None",
        UDamageTime=NUMBER.write(0),
        SecondaryAmmo=rounds,
    )


def describe_scores(state: m.GameState, scores: Mapping[str, Score]) -> Iterator[str]:
    for id, score in state.player_scores:
        yield compose("PLS", Id=id, Score=score, Deaths=scores[id].deaths if id in scores else 0)
    for team, score in state.team_scores:
        yield compose("TES", Id=f"Team{team}", Team=team, Score=score)


def describe_sights(
    me: m.SelfState, state: m.GameState, parts: list[m.Message], map_info: MapInfo
) -> Iterator[str]:
    in_sight: set[str] = set()
    for part in parts:
        match part:
            case m.NodeSeen(id) | m.PointSeen(id):
                in_sight.add(id)
            case m.ItemSeen(id, location, name):
                in_sight.add(map_info.spots.get(id, id))
                yield describe_item(id, location, name, True)
            case m.PlayerSeen():
                firing = 2 if part.alt_firing else int(part.firing)
                yield compose(MESSAGES.write(part), Spectator=False, Crouched=False, Firing=firing)
            case m.MoverSeen():
                yield compose(MESSAGES.write(part), Visible=True, Type="Engine.Mover")
            case m.FlagSeen(id):
                in_sight.add(id)
                yield compose(MESSAGES.write(part), Visible=True)
    yield from _describe_spots(me, in_sight, map_info)
    for id, owner in state.point_owners:
        yield compose("NAV", Id=id, Visible=id in in_sight, DomPoint=True, DomPointController=owner)
    for flag in map_info.flags:
        if flag.id in in_sight:
            continue
        if flag.team == state.have_flag:
            carried = m.FlagSeen(flag.id, me.location, flag.team, state="Held", holder=me.id)
            yield compose(MESSAGES.write(carried), Visible=True)
        else:
            held = state.enemy_has_flag if flag.team == me.team else None
            flag_state = (
                "Held" if held else _state_of(flag.id, flag.location, held is None, map_info)
            )
            yield compose("FLG", Id=flag.id, Team=flag.team, State=flag_state, Visible=False)


def _describe_spots(me: m.SelfState, in_sight: set[str], map_info: MapInfo) -> Iterator[str]:
    """Pogamut learns from these that an item is gone."""
    for thing in map_info.scene.things:
        spot = map_info.spots.get(thing.id)
        if spot and (
            spot in in_sight or me.location.distance_to(thing.location) < SPOT_REPORTED_WITHIN
        ):
            yield compose("NAV", Id=spot, Visible=True, ItemSpawned=thing.present)


def _state_of(id: str, base: Vector, may_be_held: bool, map_info: MapInfo) -> str:
    """UT2004 tells everybody the state of each flag, which the game's batches do not."""
    scene = map_info.scene
    place = next((t.location for t in scene.things if t.class_name == FLAG and t.id == id), base)
    if place == base:
        return "Home"
    near = (p.health > 0 and p.location.distance_to(place) < PICKUP_REACH for p in scene.players)
    return "Held" if may_be_held and any(near) else "Dropped"
