"""The whole pipeline, from the bytes of a .map file to everything that a Level holds."""

import networkx as nx
import numpy as np

from ebnlang.shooter.level.entities import MapReporter
from ebnlang.shooter.level.entity_filter import entities_in_play
from ebnlang.shooter.level.floor_outlines import floors_of
from ebnlang.shooter.level.floor_scan import scan_floors
from ebnlang.shooter.level.geometry import geometry_of, open_movers
from ebnlang.shooter.level.graph import Graph
from ebnlang.shooter.level.graph_build import graph_of
from ebnlang.shooter.level.level import Parts
from ebnlang.shooter.level.mapfile import read_entities
from ebnlang.shooter.level.places import places_of
from ebnlang.shooter.level.relays import with_plain_triggers
from ebnlang.shooter.level.solids import solids_of
from ebnlang.source.progress import Progress


def build(name: str, content: bytes, progress: Progress, mode: str = "dm") -> Parts:
    reporter = MapReporter(name)
    progress("Reading the level", 0, 2)
    written = entities_in_play(read_entities(content, reporter), mode, reporter)
    entities = with_plain_triggers(written, reporter)
    progress("Reading the level", 1, 2)
    solids = solids_of(entities, reporter)
    geometry = geometry_of(solids, entities, reporter)
    movers = open_movers(geometry)
    places = places_of(entities, geometry, movers, reporter)
    scan = scan_floors(
        geometry, movers, [spawn.location for spawn in places.spawns], reporter, progress
    )
    if not len(scan.lattice.locations):
        raise reporter.error(None, "no spawn of this level has a safe floor under it")
    graph = graph_of(geometry, scan, places, progress)
    leads_in, led_to, entered = _connections(graph, len(places.spawns))
    floors = floors_of(scan.lattice, entered[graph.regions], solids)
    return Parts(
        geometry,
        scan.lattice,
        graph,
        leads_in & led_to,
        leads_in,
        led_to,
        places,
        floors,
        reporter.warnings,
        sum(len(entity.brushes) for entity in written),
    )


def _connections(graph: Graph, spawns: int) -> list[np.ndarray]:
    """The nodes that lead to the main part, those that it leads to, and those that a spawn does.

    The main part is the strongly connected component with the most nodes * spawns that lead to it.
    """
    whole: nx.DiGraph[int] = nx.DiGraph()
    whole.add_nodes_from(range(len(graph.locations)))
    whole.add_edges_from(graph.edges[:, :2].tolist())
    parts = nx.condensation(whole)
    part_of = parts.graph["mapping"]
    reached = [nx.descendants(parts, part_of[spawn]) | {part_of[spawn]} for spawn in range(spawns)]
    entered = set().union(*reached)

    def worth(part: int) -> float:
        return len(parts.nodes[part]["members"]) * sum(part in each for each in reached)

    main = max(sorted(entered), key=worth)
    nodes = np.array([part_of[node] for node in whole])
    chosen = nx.ancestors(parts, main) | {main}, nx.descendants(parts, main) | {main}, entered
    return [np.isin(nodes, list(each)) for each in chosen]
