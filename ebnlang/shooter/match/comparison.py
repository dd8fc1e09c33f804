"""The players of several traces, as paths over one walk graph, with the distance of each pair."""

from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from ebnlang.shooter.common.scene import Floor
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.match.likeness import Distance, PlayerPath, distance, paths_in
from ebnlang.shooter.match.trace_part import ShooterPart
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.errors import UserError
from ebnlang.source.progress import Progress
from ebnlang.trace.reading import header_keys, read_trace
from ebnlang.trace.records import Header, Trace


class Comparison(NamedTuple):
    level: str
    floors: list[Floor]
    nodes: list[Vector]
    paths: list[PlayerPath]
    distances: list[list[Distance]]  # by the places of two paths

    def to_json(self) -> dict[str, Any]:
        players = [
            {"name": player, "trace": trace, "path": nodes} for player, trace, nodes in self.paths
        ]
        pairs = [
            {"a": a, "b": b, "edits": self.distances[a][b].edits}
            | {"distance": round(self.distances[a][b].share, 4)}
            for a, b in combinations(range(len(players)), 2)
        ]
        return {"level": self.level, "players": players, "pairs": pairs}


def compare(
    files: Sequence[Path], level: str | None, progress: Progress, warn: Callable[[str], None]
) -> Comparison:
    """The graph is that of `level`, or else that of the first trace."""
    paths: list[PlayerPath] = []
    graph = first = None
    for file in files:
        header, steps, cut_off = _read(file)
        if cut_off:
            warn(f"{file} was cut off, and is compared up to its last whole line")
        graph = graph or _graph_for(file, header, level, progress)
        if _part(header).floors:  # a server does not say what its level is
            first = first or (file, header)
            _check_same_level(*first, file, header, warn)
        if not (found := paths_in(str(file), (step.scene for step in steps), graph[2])):
            raise UserError(f"{file} ends before any player is in play")
        paths += found
    if not graph or len(paths) < 2:
        raise UserError(f"{files[0]} has only one player: name another trace to compare it with")
    distances = [[distance(one.nodes, other.nodes) for other in paths] for one in paths]
    return Comparison(*graph, paths, distances)


def _read(file: Path) -> Trace:
    if "bots" in (keys := header_keys(file)) and "floors" not in keys:
        raise UserError(f"{file} is not a trace of the shooter, so it has no paths")
    return read_trace(file, ShooterPart)


def _graph_for(
    file: Path, header: Header, level: str | None, progress: Progress
) -> tuple[str, list[Floor], list[Vector]]:
    part = _part(header)
    if part.nodes and not level:
        return header.level, part.floors, list(part.nodes)
    if not level and header.level not in bundled_levels():
        raise UserError(f"{file} does not hold its level's walk graph: name the level with --map")

    from ebnlang.shooter.level.loading import load_level

    loaded = load_level(level or header.level, progress)
    return loaded.name, loaded.floors(), [node.location for node in loaded.nodes]


def _check_same_level(
    first_file: Path, first: Header, file: Path, header: Header, warn: Callable[[str], None]
) -> None:
    if header.level != first.level:
        raise UserError(
            f"{first_file} was played on {first.level} and {file} on {header.level}: "
            "paths can be compared only on one level"
        )
    if _part(header).floors != _part(first).floors:
        warn(f"the floors of {header.level} differ between {first_file} and {file}")


def _part(header: Header) -> ShooterPart:
    assert isinstance(header.game, ShooterPart)
    return header.game
