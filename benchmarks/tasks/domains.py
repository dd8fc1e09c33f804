"""Seeded tasks: crafting trees, and small problems in the manner of classical planning."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, pairwise, permutations, product
from random import Random

from benchmarks.tasks.task import Action, Task, solved

Problem = tuple[list[str], list[str], list[Action]]  # start, goal and actions

RAW_ITEMS = 3


def crafting(chance: Random, items: int = 12, places: int = 4, wanted: int = 2) -> Problem:
    """Up to three recipes an item. Most need a place, and use up most of their parts."""
    at = [f"At{place}" for place in range(places)]
    actions = [
        Action(f"GoTo{place}", [], [here], [p for p in at if p != here], chance.randint(1, 3))
        for place, here in enumerate(at)
    ]
    for item in range(items):
        for recipe in "abc"[: chance.choice([1, 1, 2, 2, 3])]:
            some = chance.sample(range(item), chance.randint(1, 2)) if item >= RAW_ITEMS else []
            parts = [f"Has{part}" for part in some]
            place = [chance.choice(at)] if chance.random() < 0.7 else []
            used_up = [part for part in parts if chance.random() < 0.65]
            cost = chance.randint(1, 6)
            actions.append(
                Action(f"Make{item}{recipe}", place + parts, [f"Has{item}"], used_up, cost)
            )
    goal = chance.sample(range(items - wanted - 1, items), chance.randint(1, wanted))
    return [at[0]], [f"Has{item}" for item in goal], actions


def _moves(who: str, places: range) -> list[Action]:
    return [
        Action(f"Move{who}_{a}_{b}", [f"{who}At{a}"], [f"{who}At{b}"], [f"{who}At{a}"])
        for a, b in permutations(places, 2)
    ]


def blocks(chance: Random) -> Problem:
    """Restack four to six blocks into one tower."""
    names = list("ABCDEF"[: chance.randint(4, 6)])
    actions = []
    for x in names:
        resting = [f"Clear{x}", f"Down{x}", "HandEmpty"]
        actions.append(Action(f"Lift{x}", resting, [f"Holding{x}"], resting))
        actions.append(Action(f"Lower{x}", [f"Holding{x}"], resting, [f"Holding{x}"]))
    for x, y in permutations(names, 2):
        apart, together = [f"Holding{x}", f"Clear{y}"], [f"{x}Upon{y}", f"Clear{x}", "HandEmpty"]
        actions.append(Action(f"Stack{x}{y}", apart, together, apart))
        actions.append(Action(f"Unstack{x}{y}", together, apart, together))
    start, top = ["HandEmpty"], None
    for x in chance.sample(names, len(names)):
        if top and chance.random() < 0.6:
            start.remove(f"Clear{top}")
            start.append(f"{x}Upon{top}")
        else:
            start.append(f"Down{x}")
        start.append(f"Clear{x}")
        top = x
    chance.shuffle(names)
    return start, [f"{x}Upon{y}" for x, y in pairwise(names)], actions


def porter(chance: Random) -> Problem:
    """Carry boxes between rooms, one in each hand."""
    rooms, hands = range(chance.randint(2, 3)), range(chance.randint(1, 2))
    boxes = range(chance.randint(3, 5))
    actions = _moves("Me", rooms)
    for box, room, hand in product(boxes, rooms, hands):
        down, up = [f"Box{box}At{room}", f"Free{hand}"], [f"Box{box}In{hand}"]
        actions.append(Action(f"Take{box}_{room}_{hand}", [*down, f"MeAt{room}"], up, down))
        actions.append(Action(f"Drop{box}_{room}_{hand}", [*up, f"MeAt{room}"], down, up))
    trips = [chance.sample(rooms, 2) for _ in boxes]
    start = ["MeAt0", *(f"Free{hand}" for hand in hands)]
    start += [f"Box{box}At{trips[box][0]}" for box in boxes]
    return start, [f"Box{box}At{trips[box][1]}" for box in boxes], actions


def freight(chance: Random) -> Problem:
    """Three vehicles, each with its own stretch of road, hand parcels on."""
    stretches = {"Van": range(2), "Train": range(1, 4), "Cart": range(3, 5)}
    parcels = range(chance.randint(2, 3))
    start, goal, actions = [], [], []
    for vehicle, stops in stretches.items():
        start.append(f"{vehicle}At{chance.choice(stops)}")
        actions += _moves(vehicle, stops)
        for parcel, stop in product(parcels, stops):
            here, name = f"{vehicle}At{stop}", f"{parcel}{vehicle}{stop}"
            down, up = [f"Parcel{parcel}At{stop}"], [f"Parcel{parcel}In{vehicle}"]
            actions.append(Action(f"Load{name}", [here, *down], up, down))
            actions.append(Action(f"Unload{name}", [here, *up], down, up))
    for parcel in parcels:
        origin, destination = chance.sample(range(5), 2)
        start.append(f"Parcel{parcel}At{origin}")
        goal.append(f"Parcel{parcel}At{destination}")
    return start, goal, actions


def lift(chance: Random) -> Problem:
    """Take three to five passengers to their floors."""
    floors, riders = range(chance.randint(4, 8)), range(chance.randint(3, 5))
    actions = _moves("Lift", floors)
    for rider in riders:
        origin, destination = chance.sample(floors, 2)
        inside = [f"Inside{rider}"]
        actions.append(Action(f"Board{rider}", [f"LiftAt{origin}"], inside, []))
        leaving = [f"LiftAt{destination}", *inside]
        actions.append(Action(f"Leave{rider}", leaving, [f"Served{rider}"], inside))
    return ["LiftAt0"], [f"Served{rider}" for rider in riders], actions


def dungeon(chance: Random) -> Problem:
    """Loot rooms of a maze, some of whose doors need a key."""
    rooms = range(chance.randint(8, 14))
    actions = []
    for room in rooms[1:]:
        earlier = chance.randrange(max(0, room - 4), room)
        key = [f"Key{room}"] if chance.random() < 0.3 else []
        if key:
            actions.append(Action(f"TakeKey{room}", [f"In{chance.randrange(room)}"], key, []))
        cost = chance.randint(1, 3)
        for a, b in (earlier, room), (room, earlier):
            actions.append(Action(f"Walk{a}_{b}", [f"In{a}", *key], [f"In{b}"], [f"In{a}"], cost))
    hoards = chance.sample(rooms[1:], 3)
    actions += [Action(f"Loot{room}", [f"In{room}"], [f"Gold{room}"], []) for room in hoards]
    return ["In0"], [f"Gold{room}" for room in hoards] + ["In0"] * chance.randint(0, 1), actions


def patrol(chance: Random) -> Problem:
    """Visit five cells of a grid."""
    cells = list(product(range(4), repeat=2))
    name = {cell: f"{cell[0]}x{cell[1]}" for cell in cells}
    pairs = [(name[a], name[b]) for a, b in permutations(cells, 2) if math.dist(a, b) == 1]
    actions = [
        Action(f"Walk{a}_{b}", [f"In{a}"], [f"In{b}", f"Seen{b}"], [f"In{a}"]) for a, b in pairs
    ]
    start, *stops = chance.sample(cells, 6)
    return [f"In{name[start]}"], [f"Seen{name[stop]}" for stop in stops], actions


DOMAINS: dict[str, Callable[[Random], Problem]] = {
    "crafting": crafting,
    "crafting-large": partial(crafting, items=15, places=6, wanted=3),
    "blocks": blocks,
    "porter": porter,
    "freight": freight,
    "lift": lift,
    "dungeon": dungeon,
    "patrol": patrol,
}


def tasks(domain: str, seed: int) -> Iterator[Task]:
    """Without end. Actions come in a random order, so that declaration order cannot help."""
    for number in count(seed):
        chance = Random(f"{domain}-{number}")
        start, goal, actions = DOMAINS[domain](chance)
        chance.shuffle(actions)
        if (task := solved(f"{domain}-{number}", start, goal, actions)).cheapest:
            yield task
