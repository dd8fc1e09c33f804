"""What the replay page shows of a match: the level, the players, and each bot's logs."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from ebnlang.shooter.bot.things import Event
from ebnlang.shooter.common.body import VIEW_CONE_DEGREES
from ebnlang.shooter.common.pickups import PICKUPS
from ebnlang.shooter.common.scene import ThingView
from ebnlang.shooter.common.vector import FULL_TURN, Vector
from ebnlang.shooter.match.trace_part import Activity, ShooterPart
from ebnlang.shooter.view.captures import captures
from ebnlang.shooter.view.log_text import command_text, event_text
from ebnlang.trace.records import Header, Step, Turn
from ebnlang.viewer.game import GameView, Mark
from ebnlang.viewer.packing import Intern

SCRIPTS = files("ebnlang.shooter.view") / "static"
SHOT_STEPS = 5  # a shot is over in one step, and fades for a few more
EVENTS_SHOWN, COMMANDS_SHOWN = 12, 5  # each lasts one step, which is too short to read

_MARKED_EVENTS = ("hit", "damaged", "died")
_ROUTINE = ("", "hit", "damaged")

_Entry = tuple[float, str, str]  # a time, a line, and the kind of its mark
_Log = tuple[_Entry, ...]  # the latest first


class _Bot(NamedTuple):
    player: str
    route: tuple[Any, ...]
    sees: tuple[str, ...]
    events: _Log
    commands: _Log


class _Frame(NamedTuple):
    """Places are whole numbers, without a height."""

    players: list[tuple[Any, ...]]  # as PlayerView
    things: list[ThingView]
    scores: dict[int, int]
    shots: list[list[Any]]  # of the last few steps, the latest first
    bots: list[_Bot]


class MatchView(GameView):
    scripts = tuple(SCRIPTS / name for name in ("match.js", "figures.js", "level.js"))

    def __init__(self, header: Header) -> None:
        assert isinstance(header.game, ShooterPart)
        floors = sorted(header.game.floors, key=lambda floor: floor.height)
        self.setting = {
            "floors": [
                (round(height), [list(map(_flat, ring)) for ring in rings], kind)
                for height, rings, kind in floors
            ],
            "pickups": [(name, pickup.kind) for name, pickup in PICKUPS.items()],
            "viewCone": VIEW_CONE_DEGREES,
            "fullTurn": FULL_TURN,
        }
        self._names: dict[str, str] = {}
        self._scene = ShooterPart.blank_scene
        self._things: list[ThingView] = []
        self._shots: deque[list[Any]] = deque(maxlen=SHOT_STEPS)
        self._happenings: dict[str, list[Mark]] = {}  # of the last step, by player
        self._bots = [_Bot("", (), (), (), ())] * len(header.bots)
        self._routes: list[Sequence[Vector]] = [()] * len(header.bots)

    def scene(self, step: Step) -> _Frame:
        before, self._scene = self._scene, step.scene
        players, things, shots, scores = self._scene
        self._names.update((player.id, player.name) for player in players)
        self._shots.appendleft([_flat(start) + _flat(end) for start, end in shots])
        captured = [(f"team {team}", text) for team, text in captures(before, self._scene)]
        self._happenings = {turn.player: self._events(turn) + captured for turn in step.turns}
        if things != before.things:
            self._things = [*map(_flat_thing, things)]
        self._bots = [self._bot(bot, step.time, turn) for bot, turn in enumerate(step.turns)]
        people = [(*each[:3], _flat(each.location), *each[4:]) for each in players]
        return _Frame(people, self._things, scores, list(self._shots), self._bots)

    def _bot(self, bot: int, time: float, turn: Turn) -> _Bot:
        activity: Activity = turn.activity
        _, route, _, events, commands = self._bots[bot]
        if activity.route != self._routes[bot]:
            self._routes[bot], route = activity.route, tuple(map(_flat, activity.route))
        for kind, text in self._happenings[turn.player]:
            events = _logged(events, (time, text, kind), EVENTS_SHOWN)
        for name, fields in activity.commands:
            text = command_text(name, fields, self._names)
            commands = _logged(commands, (time, text, ""), COMMANDS_SHOWN)
        return _Bot(turn.player, route, tuple(activity.sees), events, commands)

    def _events(self, turn: Turn) -> list[Mark]:
        """One that puts no mark on the timeline has no kind."""
        return [
            (_mark_of(event, turn.player), event_text(event, turn.player, self._names))
            for event in turn.activity.events
        ]

    def marks(self, turn: Turn) -> list[Mark]:
        return [mark for mark in self._happenings[turn.player] if mark[0]]

    def pack(
        self, scenes: Sequence[_Frame], intern: Intern
    ) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        """A frame's `things`, and each part of its `bots`, are places in the chunk's table."""
        frames = []
        places = {player[3] for scene in scenes for player in scene.players}
        last_things = None
        for players, things, scores, shots, bots in scenes:
            if things is not last_things:
                last_things = things
                [listed] = intern([tuple(intern(things))])
                places.update(each.location for each in things)
            frame = {"players": players, "things": listed, "scores": scores, "shots": shots}
            frames.append(frame | {"bots": [*map(intern, bots)]})
        corners = [[extreme(axis) for axis in zip(*places, strict=True)] for extreme in (min, max)]
        return frames, {"corners": corners}


def _mark_of(event: Event, player: str) -> str:
    if event.kind == "killed":
        return "kill" if event.what == player != event.who else ""
    return event.kind if event.kind in _MARKED_EVENTS else ""


def _logged(log: _Log, entry: _Entry, most: int) -> _Log:
    """A line that repeats replaces its earlier copy, unless it is a death, a kill or a capture."""
    _, text, kind = entry
    if kind in _ROUTINE:
        log = tuple([each for each in log if each[1] != text])
    return (entry, *log[: most - 1])


@lru_cache(maxsize=4096)  # while a flag is carried, every step has a new list of the same things
def _flat_thing(thing: ThingView) -> ThingView:
    return thing._replace(location=_flat(thing.location))


def _flat(place: Sequence[float]) -> Any:
    return round(place[0]), round(place[1])
