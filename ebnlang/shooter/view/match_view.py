"""What the replay page shows of a match: the level, the players, and each bot's logs."""

from collections import deque
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Any

from ebnlang.shooter.common.body import NO_TEAM, VIEW_CONE_DEGREES
from ebnlang.shooter.common.pickups import PICKUPS
from ebnlang.shooter.common.scene import FLAG, POINT, Scene
from ebnlang.shooter.common.vector import FULL_TURN, Vector
from ebnlang.shooter.match.trace_part import Activity, ShooterPart
from ebnlang.shooter.view.log_text import command_text, event_text
from ebnlang.trace.records import Header, Step, Turn
from ebnlang.viewer.game import GameView, Intern

SCRIPTS = files("ebnlang.shooter.view") / "static"
SHOT_STEPS = 5  # a shot is over in one step, and fades for a few more
LOG_LINES = 5  # an event or a command lasts one step, which is too short to read

_MARKED_EVENTS = ("hit", "damaged", "died")

_Log = tuple[tuple[float, str], ...]  # times and lines, the latest first
_Shots = list[list[tuple[Vector, Vector]]]  # of the last few steps, the latest first


class MatchView(GameView):
    scripts = tuple(SCRIPTS / name for name in ("match.js", "figures.js", "level.js"))
    fits_the_screen = False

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
        self._shots: deque[list[tuple[Vector, Vector]]] = deque(maxlen=SHOT_STEPS)
        self._team_marks: list[str] = []
        self._logs: list[tuple[_Log, _Log]] = [((), ())] * len(header.bots)

    def scene(self, step: Step) -> tuple[Scene, _Shots]:
        scene: Scene = step.scene
        self._names.update((player.id, player.name) for player in scene.players)
        self._shots.appendleft(scene.shots)
        self._team_marks, self._scene = _team_marks(self._scene, scene), scene
        return scene, list(self._shots)

    def marks(self, turn: Turn) -> list[str]:
        events = turn.activity.events
        marks = [event.kind for event in events if event.kind in _MARKED_EVENTS] + self._team_marks
        if any(event.kind == "killed" and event.what == turn.player for event in events):
            marks.append("kill")
        return marks

    def details(self, bot: int, time: float, turn: Turn) -> dict[str, Any]:
        activity: Activity = turn.activity
        names, (events, commands) = self._names, self._logs[bot]
        events, commands = self._logs[bot] = (
            _logged(events, time, (event_text(e, turn.player, names) for e in activity.events)),
            _logged(commands, time, (command_text(*each, names) for each in activity.commands)),
        )
        return {
            "player": turn.player,
            "route": list(map(_flat, activity.route)),
            "sees": activity.sees,
            "events": events,
            "commands": commands,
        }

    def pack(
        self, scenes: Sequence[tuple[Scene, _Shots]], intern: Intern
    ) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        frames = []
        places: set[Sequence[float]] = set()
        last_things = None
        for (players, things, _, scores), shots in scenes:
            if things != last_things:
                last_things = things
                flat = [each._replace(location=_flat(each.location)) for each in things]
                indexes = intern(flat)
                places.update(each.location for each in flat)
            people = [each._replace(location=_flat(each.location)) for each in players]
            places.update(each.location for each in people)
            lines = [[_flat(start) + _flat(end) for start, end in aged] for aged in shots]
            frames.append({"players": people, "things": indexes, "scores": scores, "shots": lines})
        corners = [[extreme(axis) for axis in zip(*places, strict=True)] for extreme in (min, max)]
        return frames, {"corners": corners}


def _team_marks(before: Scene, now: Scene) -> list[str]:
    """A mark for each team that has just captured a flag or taken a point."""
    teams = []
    if now.team_scores != before.team_scores and any(t.class_name == FLAG for t in now.things):
        scores = now.team_scores.items()
        teams += [team for team, score in scores if score > before.team_scores.get(team, score)]
    if now.things != before.things:
        owners = {each.id: each.team for each in before.things if each.class_name == POINT}
        teams += [each.team for each in now.things if owners.get(each.id, each.team) != each.team]
    return [f"team {team}" for team in teams if team != NO_TEAM]


def _logged(log: _Log, time: float, lines: Iterable[str]) -> _Log:
    """A line that repeats replaces its earlier copy."""
    for line in lines:
        log = ((time, line), *(entry for entry in log if entry[1] != line))[:LOG_LINES]
    return log


def _flat(place: Sequence[float]) -> Any:
    return round(place[0]), round(place[1])
