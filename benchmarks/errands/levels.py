"""Five levels with five tasks each, which rise in difficulty as in the D'Artagnan paper's table 1.

Units are Quake's, as in `Blueprint`. A spot is x, y and, where it is not 0, the floor's height.
"""

from collections.abc import Callable
from typing import NamedTuple

from tools.blueprint import Blueprint, Point, Span

Spot = tuple[float, ...]

EAST_WEST, NORTH_SOUTH, SKY = (-1280, 1280), (-1024, 1024), 448
WALL, HOUSE, CRATE = (0, 160), (0, 320), (0, 96)
BED, WATER = (-192, 0), (-192, -112)  # the bank is too high to jump out on to


class Task(NamedTuple):
    what: str
    start: Spot
    flag: Spot
    crumbs: tuple[Spot, ...] = ()  # few, and each a straight run from the one before


def town(plan: Blueprint) -> list[Task]:
    plan.box((-900, -500), (-600, -200), HOUSE)

    plan.box((-1280, -672), (400, 432), WALL)
    plan.box((-704, -672), (432, 800), WALL)
    plan.box((-704, -672), (928, 1024), WALL)
    plan.volume("func_door", (-696, -680), (800, 928), WALL, angle=270)

    plan.box((128, 1280), (-192, -64), HOUSE)
    plan.box((128, 960), (-1024, -352), HOUSE)
    plan.box((1120, 1280), (-1024, -192), HOUSE)

    plan.box((600, 1280), (400, 1024), (0, 192))
    plan.stairs((216, 600), (832, 1024), (0, 192), along="x")
    return [
        Task("open ground", (-1100, -880), (-200, -820)),
        Task("a large block", (-1150, -440), (-250, -360), ((-960, -660), (-440, -660))),
        Task("out of a yard by its door", (-1000, 600), (-300, 560), ((-800, 864), (-560, 864))),
        Task("an L-shaped alley", (-64, -272), (1040, -900), ((1040, -272),)),
        Task("stairs to a terrace", (100, 300), (1000, 700, 192), ((130, 928), (680, 928, 192))),
    ]


def village(plan: Blueprint) -> list[Task]:
    plan.box((-900, -868), (-760, -400), WALL)
    plan.box((-1100, -900), (-432, -400), WALL)

    plan.box((-900, -868), (300, 620), WALL)
    plan.box((-700, -668), (480, 860), WALL)
    plan.box((-700, -420), (260, 292), WALL)
    plan.box((-480, -448), (420, 680), WALL)

    _flood(plan, (0, 320), NORTH_SOUTH)
    plan.stairs((0, 128), (-640, -1024), BED, along="y")
    plan.box((0, 320), (448, 576), (-16, 0))

    ruins = ((560, -700), (820, -560), (1060, -680), (640, -300), (940, -180), (520, 60))
    for x, y in (*ruins, (800, 200), (1080, 120), (660, 560), (960, 620)):
        plan.box((x - 80, x + 80), (y - 48, y + 48), CRATE)
    return [
        Task("open ground", (-1100, -100), (-200, 0)),
        Task("an L-shaped wall", (-1150, -640), (-560, -500), ((-940, -830), (-820, -830))),
        Task(
            "a cluster of walls", (-1150, 500), (-240, 560), ((-900, 700), (-720, 930), (-600, 930))
        ),
        Task("a bridge over a canal", (-200, 100), (440, 260), ((-80, 512), (400, 512))),
        Task(
            "a long way through ruins",
            (800, -940),
            (900, 920),
            ((1210, -800), (1210, 760)),
        ),
    ]


def harbour(plan: Blueprint) -> list[Task]:
    plan.box((-800, -640), (-60, 420), WALL)
    plan.box((-1040, -800), (300, 420), WALL)
    plan.box((-1040, -800), (-60, 60), WALL)

    for x, y in ((-760, 800), (-660, 700), (-640, 880), (-60, 740), (40, 840), (60, 640)):
        plan.box((x - 56, x + 56), (y - 56, y + 56), CRATE)

    _flood(plan, EAST_WEST, (-1024, -400))
    plan.stairs((-896, -1280), (-528, -400), BED, along="x")
    plan.box((200, 680), (-960, -760), (-128, 0))
    plan.box((240, 304), (-760, -400), (-16, 0))

    plan.box((480, 512), (0, 128), HOUSE)
    plan.box((480, 512), (288, 1024), HOUSE)
    plan.box((512, 1280), (0, 32), HOUSE)
    plan.box((512, 1280), (640, 1024), (176, 192))
    plan.stairs((1120, 1280), (256, 640), (0, 192), along="y")
    return [
        Task("open ground", (-900, -260), (100, -200)),
        Task("a dead end", (-1180, 200), (-400, 160), ((-1110, -130), (-580, -130))),
        Task("two stacks of crates", (-1150, 780), (340, 760), ((-720, 560), (180, 510))),
        Task("a plank to a dock", (700, -200), (600, -860), ((272, -320), (272, -840))),
        Task(
            "stairs to an upper floor", (200, 200), (700, 860, 192), ((1200, 180), (1200, 720, 192))
        ),
    ]


def desert(plan: Blueprint) -> list[Task]:
    plan.box((-760, -680), (-540, -460), CRATE)

    plan.box((-900, -400), (-160, 240), (0, 64))

    plan.box((100, 132), (-800, -100), WALL)
    plan.box((868, 900), (-800, -100), WALL)
    plan.box((132, 420), (-132, -100), WALL)
    plan.box((580, 868), (-132, -100), WALL)
    plan.box((132, 868), (-800, -768), WALL)
    for x in (280, 500, 720):
        plan.box((x - 48, x + 48), (-600, -400), CRATE)

    # A tower with a flat roof. Levels have no ladders, so the way down is a stair at the back.
    plan.box((400, 1000), (400, 840), (0, 256))
    parapet = (256, 336)
    plan.box((400, 1000), (400, 416), parapet)
    plan.box((400, 416), (416, 840), parapet)
    plan.box((984, 1000), (416, 840), parapet)
    plan.box((416, 856), (824, 840), parapet)
    plan.box((856, 1000), (840, 968), (0, 256))
    plan.stairs((344, 856), (840, 968), (0, 256), along="x")
    return [
        Task("open ground", (-1100, -880), (-150, -800)),
        Task("a small block", (-1100, -500), (-300, -500), ((-720, -610),)),
        Task("a platform", (-1150, 60), (-150, 20), ((-960, -220), (-340, -220))),
        Task("round a walled market", (500, 150), (560, -920), ((970, -40), (970, -870))),
        Task(
            "down from a roof",
            (600, 560, 256),
            (640, 250),
            ((920, 760, 256), (920, 904, 256), (260, 904), (320, 330)),
        ),
    ]


def hills(plan: Blueprint) -> list[Task]:
    plan.ramp((-1000, -700), (-1024, -640), (0, 128), along="x")
    plan.box((-700, -600), (-1024, -640), (0, 128))
    plan.ramp((-300, -600), (-1024, -640), (0, 128), along="x")

    for wide, deep in ((150, 60), (110, 110), (60, 150)):
        plan.box((-700 - wide, -700 + wide), (-250 - deep, -250 + deep), HOUSE)

    for y in (240, 420, 600, 780):
        plan.box((-760, -640), (y - 64, y + 64), WALL)

    # A ridge cuts the level in two, but for the tunnel.
    plan.box((0, 400), (-1024, -64), (0, SKY))
    plan.box((0, 400), (64, 1024), (0, SKY))
    plan.box((0, 400), (-64, 64), (112, SKY))

    plan.box((640, 672), (300, 1024), HOUSE)
    plan.box((672, 1100), (300, 332), HOUSE)
    plan.box((672, 740), (660, 692), HOUSE)
    plan.box((804, 1280), (660, 692), HOUSE)
    return [
        Task("over a hill", (-1160, -840), (-140, -800)),
        Task("a round tower", (-1150, -260), (-250, -230), ((-700, -480),)),
        Task("a row of four rocks", (-1150, 440), (-250, 580), ((-820, 100), (-580, 100))),
        Task("a tunnel", (-200, -400), (800, -500), ((-80, 0), (480, 0))),
        Task("a narrow door between rooms", (1100, 480), (1140, 880), ((772, 590), (772, 760))),
    ]


LEVELS: dict[str, Callable[[Blueprint], list[Task]]] = {
    draw.__name__: draw for draw in (town, village, harbour, desert, hills)
}


def drawn(name: str) -> tuple[str, list[Task]]:
    """A level's `.map` text, and its tasks."""
    plan = Blueprint(name.title())
    plan.room(EAST_WEST, NORTH_SOUTH, (0, SKY))
    tasks = LEVELS[name](plan)
    for task in tasks:
        plan.spawn(*in_full(task.start))
    return plan.text(), tasks


def in_full(spot: Spot) -> Point:
    x, y, floor, *_ = (*spot, 0)
    return x, y, floor


def _flood(plan: Blueprint, x: Span, y: Span) -> None:
    plan.room(x, y, BED)
    plan.box(x, y, WATER, "*water")
