"""The shooter's part of a trace: the floors, the scene, and what each bot did and saw."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec import Struct, field

from ebnlang.shooter.bot.things import Event
from ebnlang.shooter.common.scene import Floor, PlayerView, Scene, ThingView
from ebnlang.shooter.common.vector import Vector
from ebnlang.trace.lines import GamePart, StepLine, TurnEntry


class Activity(Struct):
    commands: Sequence[tuple[str, Any]] = ()  # each one's name and fields
    events: Sequence[Event] = ()
    route: Sequence[Vector] = []
    sees: Sequence[str] = []  # ids of the players and things in sight


class _TurnEntry(TurnEntry, forbid_unknown_fields=True):
    commands: Sequence[tuple[str, dict[str, Any]]] = ()
    events: Sequence[Event] = ()
    route: Sequence[Vector] | None = None
    sees: Sequence[str] | None = None


class _StepLine(StepLine, forbid_unknown_fields=True):
    bots: Sequence[_TurnEntry]
    players: list[PlayerView]
    things: list[ThingView] | None = None  # those that are new or have changed
    gone: Sequence[str] = ()  # ids of things
    shots: Sequence[tuple[Vector, Vector]] = ()
    scores: dict[int, int] | None = None


class ShooterPart(GamePart):
    floors: list[Floor]  # empty on a server, where a scene holds only what the bot knows
    nodes: list[Vector] = field(default_factory=list)  # of the walk graph; none on a server

    line_type: ClassVar = _StepLine
    blank_scene: ClassVar = Scene([], [], [], {})
    blank_activity: ClassVar = Activity()

    def step_line(self, time: float, bots: Any, scene: Scene, last: Scene) -> StepLine:
        scores = None if scene.team_scores == last.team_scores else scene.team_scores
        line = _StepLine(time, bots, scene.players, shots=scene.shots or (), scores=scores)
        if scene.things is not last.things and scene.things != last.things:
            old = {thing.id: thing for thing in last.things}
            line.things = [thing for thing in scene.things if old.pop(thing.id, None) != thing]
            line.gone = tuple(old)
        return line

    def turn_entry(self, mind: Any, activity: Activity, last: Activity) -> TurnEntry:
        entry = _TurnEntry(*mind)
        entry.commands = activity.commands or ()
        entry.events = activity.events or ()
        entry.route = None if activity.route == last.route else activity.route
        entry.sees = None if activity.sees == last.sees else activity.sees
        return entry

    def read_scene(self, line: _StepLine, last: Scene) -> Scene:
        things = last.things
        if line.things or line.gone:
            known = {thing.id: thing for thing in (*things, *(line.things or ()))}
            things = [thing for id, thing in known.items() if id not in line.gone]
        scores = last.team_scores if line.scores is None else line.scores
        return Scene(line.players, things, list(line.shots), scores)

    def read_activity(self, entry: _TurnEntry, last: Activity) -> Activity:
        route = last.route if entry.route is None else entry.route
        sees = last.sees if entry.sees is None else entry.sees
        return Activity(entry.commands, entry.events, route, sees)
