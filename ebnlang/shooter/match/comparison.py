"""The players of several traces, as paths over one walk graph, with the distance of each pair."""

from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from ebnlang.shooter.common.scene import Floor, Scene
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.match.path_distance import Distance, PlayerPath, distance, paths_in
from ebnlang.shooter.match.trace_part import ShooterPart
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.errors import UserError
from ebnlang.source.progress import Progress
from ebnlang.trace.lines import GamePart
from ebnlang.trace.reading import read_trace


class Comparison(NamedTuple):
    level: str
    floors: list[Floor]
    nodes: list[Vector]
    paths: list[PlayerPath]
    distances: list[list[Distance]]  # by the places of two paths

    def to_json(self) -> dict[str, Any]:
        players = [
            {"name": each.player, "trace": each.trace, "path": each.nodes} for each in self.paths
        ]
        pairs = [
            {"a": a, "b": b, "edits": self.distances[a][b].edits}
            | {"distance": round(self.distances[a][b].share, 4)}
            for a, b in combinations(range(len(players)), 2)
        ]
        return {"level": self.level, "players": players, "pairs": pairs}


class _Played(NamedTuple):
    file: Path
    level: str
    part: ShooterPart
    scenes: list[Scene]


def compare(
    files: Sequence[Path], level: str | None, progress: Progress, warn: Callable[[str], None]
) -> Comparison:
    """The graph is that of `level`, or else that of the first trace that knows its level."""
    traces = [_read(file, warn) for file in files]
    first, *others = [each for each in traces if each.part.floors] or traces[:1]
    for other in others:
        _check_same_level(first, other, warn)
    name, floors, nodes = _graph_for(first, level, progress)
    paths: list[PlayerPath] = []
    for file, _, _, scenes in traces:
        if not (found := paths_in(str(file), scenes, nodes)):
            raise UserError(f"{file} ends before any player is in play")
        paths += found
    if len(paths) < 2:
        raise UserError(f"{first.file} has only one player: name another trace to compare it with")
    walked = [path.nodes for path in paths]
    distances = [[distance(one, other) for other in walked] for one in walked]
    return Comparison(name, floors, nodes, paths, distances)


def _read(file: Path, warn: Callable[[str], None]) -> _Played:
    header, steps, cut_off = read_trace(file, ShooterPart, GamePart)
    if not isinstance(header.game, ShooterPart):
        raise UserError(f"{file} is not a trace of the shooter, so it has no paths")
    if cut_off:
        warn(f"{file} was cut off, and is compared up to its last whole line")
    return _Played(file, header.level, header.game, [step.scene for step in steps])


def _graph_for(
    played: _Played, level: str | None, progress: Progress
) -> tuple[str, list[Floor], list[Vector]]:
    if played.part.nodes and not level:
        return played.level, played.part.floors, played.part.nodes
    if not level and played.level not in bundled_levels():
        raise UserError(f"{played.file} does not hold a walk graph: name its level with --map")

    from ebnlang.shooter.level.loading import load_level

    loaded = load_level(level or played.level, progress)
    return loaded.name, loaded.floors(), [node.location for node in loaded.nodes]


def _check_same_level(one: _Played, other: _Played, warn: Callable[[str], None]) -> None:
    if one.level != other.level:
        raise UserError(
            f"{one.file} was played on {one.level} and {other.file} on {other.level}: "
            "paths can be compared only on one level"
        )
    if one.part.floors != other.part.floors:
        warn(f"the floors of {one.level} differ between {one.file} and {other.file}")
