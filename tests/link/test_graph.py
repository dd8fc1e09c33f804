"""Links and reachability, against the definitions written out slowly."""

import random
from collections import Counter

from ebnlang import Mind, load, loads
from ebnlang.link.graph import LinkGraph, Node, links_of
from ebnlang.link.reach import Reach
from ebnlang.lint.linter import check
from ebnlang.loading import read_network
from tests.link.texts import random_network

NETWORKS = [random_network(random.Random(seed)) for seed in range(150)]


def slow_links(network):
    needs = [(goal, [goal.condition]) for goal in network.goals]
    needs += [(module, module.preconditions) for module in network.modules]
    for source, literals in needs:
        for literal in literals:
            for target in network.modules:
                for effect in target.effects:
                    if target is not source and effect.literal.proposition == literal.proposition:
                        kind = "predecessor" if effect.literal == literal else "conflict"
                        yield kind, source.name, target.name, literal, effect.expectation
    for module in network.modules:
        yield from (("resource", module.name, u.resource, None, u.amount) for u in module.uses)


def slow_runnable(network):
    def has(modules, literal):
        return any(effect.literal == literal for each in modules for effect in each.effects)

    def obtainable(literal):
        is_sensed = any(sensor.name == literal.proposition for sensor in network.sensors)
        from_the_world = not has(network.modules, literal)
        return literal.negated or is_sensed or from_the_world or has(runnable, literal)

    runnable = []
    for _ in network.modules:
        fitting = [m for m in network.modules if all(use.amount <= 2 for use in m.uses)]
        runnable = [module for module in fitting if all(map(obtainable, module.preconditions))]
    return runnable


def test_links_are_those_of_the_definition():
    for network in map(loads, NETWORKS):
        links = links_of(network)
        plain = [(k, source.name, target.name, *rest) for k, source, target, *rest in links]
        assert Counter(plain) == Counter(slow_links(network))
        assert len(links) == len(plain)
        entering = [link for node in links.graph for link in links.entering(node)]
        assert Counter(entering) == Counter(iter(links))


def test_reach_is_the_fixed_point_of_the_definition():
    verdicts = set()
    for network in map(loads, NETWORKS):
        reach, runnable = Reach(network), slow_runnable(network)
        assert reach.runnable == {module.name for module in runnable}
        made = {e.literal for module in runnable for e in module.effects if e.expectation > 0}
        assert reach.unreachable_goals == [g for g in network.goals if g.condition not in made]
        verdicts.add(bool(reach.unreachable_goals))
    assert verdicts == {False, True}


def test_the_graph_stays_linear_when_the_links_do_not():
    size = 600
    modules = (f"Module action M{n} precondition P effects P endModule" for n in range(size))
    links = links_of(loads("Goal condition P endGoal " + " ".join(modules)))
    assert len(links) == size * size
    assert links.graph.number_of_edges() == 2 * size + 1


def test_the_thesis_figure_has_four_links():
    links = links_of(load("figure-2-1"))
    assert [link.kind for link in links] == ["predecessor", "conflict", "resource", "resource"]
    assert [link.target.name for link in links.leaving(Node("goal", "Not LowAmmo"))] == [
        "ShootEnemy"
    ]


def test_the_lints_and_the_engine_read_one_graph(monkeypatch):
    linked, built = read_network("veteran"), []
    build = LinkGraph.__init__
    monkeypatch.setattr(LinkGraph, "__init__", lambda *given: built.append(build(*given)))
    mind = Mind(linked.network)
    mind.step({})
    assert (len(mind.explain().modules), len(built)) == (len(linked.network.modules), 1)
    assert (check(linked).links, len(built)) == (links_of(linked.network), 1)
