import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pygraphviz import AGraph

import ebnlang
from ebnlang.link.graph import links_of
from ebnlang.source.errors import UserError
from ebnlang.viewer.graph_picture import draw
from ebnlang.viewer.page_drawing import drawing_of

SVG = "{http://www.w3.org/2000/svg}"


def crowded(modules):
    """Every module has a link to every other."""
    blocks = (f"Module precondition P action M{n} effects P endModule" for n in range(modules))
    return ebnlang.loads("Goal condition P endGoal " + " ".join(blocks))


def nodes_of(svg):
    groups = ElementTree.fromstring(svg).iterfind(f".//{SVG}g[@class='node']")
    return {group.find(f"{SVG}title").text: group.findall(f".//{SVG}text") for group in groups}


def test_the_notation_is_the_thesiss():
    graph = AGraph(string=draw(ebnlang.load("figure-2-1"), "dot").decode())
    assert {(*edge, edge.attr["style"]) for edge in graph.edges()} == {
        ("goal EnemyHurt", "module ShootEnemy", "solid"),
        ("goal Not LowAmmo", "module ShootEnemy", "dashed"),
        ("module ShootEnemy", "resource Hands", "dotted"),
        ("module ShootEnemy", "resource Head", "dotted"),
    }
    looks = {
        (node.split()[0], node.attr["shape"], "rounded" in node.attr["style"]) for node in graph
    }
    assert looks == {
        ("goal", "box", True),
        ("module", "box", False),
        ("resource", "octagon", False),
    }
    assert [node for node in graph if "unreachable" in node.attr["label"]] == ["goal Not LowAmmo"]


def test_every_link_points_the_way_that_activation_flows():
    veteran = ebnlang.load("veteran")
    graph = AGraph(string=draw(veteran, "dot").decode())
    drawn = Counter(tuple(edge[:: -1 if edge.attr["dir"] else 1]) for edge in graph.edges())
    assert drawn == Counter(
        (" ".join(link.source), " ".join(link.target)) for link in links_of(veteran)
    )


@pytest.mark.parametrize("network", [ebnlang.load("veteran"), crowded(18)], ids=["tidy", "hasty"])
def test_goals_are_on_top_and_resources_at_the_bottom(network):
    nodes = nodes_of(draw(network, "svg"))
    kinds = [name.split()[0] for name in sorted(nodes, key=lambda n: float(nodes[n][0].get("y")))]
    counts = len(network.goals), len(network.modules), len(network.resources)
    assert kinds == ["goal"] * counts[0] + ["module"] * counts[1] + ["resource"] * counts[2]


def test_names_that_mean_something_to_graphviz_or_clash_are_only_names():
    network = ebnlang.loads("""
        Goal condition node endGoal  Resource name node amount Größe endResource
        Module action node effects node using node endModule  Module action 待つ endModule
    """)
    names = {"goal node", "module node", "module 待つ", "resource node"}
    assert nodes_of(draw(network, "svg")).keys() == names


def test_too_many_links_are_refused_with_a_way_out():
    network = crowded(45)
    with pytest.raises(UserError, match=r"2,025 links.*FILE\.dot"):
        draw(network, "png")
    assert draw(network, "dot").count(b"->") == 2025


def test_a_deep_chain_whose_modules_share_a_resource_keeps_its_rows_and_links():
    blocks = (
        f"Module precondition P{n + 1} action M{n} effects P{n} using R endModule"
        for n in range(700)
    )
    head = "Goal condition P0 endGoal Resource name R endResource Module action Idle endModule "
    svg = draw(ebnlang.loads(head + " ".join(blocks)), "svg")
    nodes = nodes_of(svg)
    downwards = sorted(nodes, key=lambda name: float(nodes[name][0].get("y")))
    chain = [f"module M{n}" for n in range(700)]
    assert downwards == ["goal P0", *chain, "module Idle", "resource R"]
    assert (svg.count(b"predecessor link from"), svg.count(b"resource link from")) == (700, 700)


def test_without_graphviz_only_the_pictures_are_lost(tmp_path):
    program = """if True:
        import sys
        sys.modules["pygraphviz"] = None
        import ebnlang
        from ebnlang.cli.main import build_app
        assert ebnlang.load("veteran")._repr_svg_() is None
        app = build_app()
        app(["view", sys.argv[1], "-o", "page.html"], standalone_mode=False)
        app(["graph", "veteran"])
    """
    trace = Path(__file__).parents[1] / "samples/trace-1.jsonl"
    call = [sys.executable, "-c", program, trace]
    done = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr.endswith('error: this needs pygraphviz: run pip install "ebnlang[graph]"\n')
    assert [path.name for path in tmp_path.iterdir()] == ["page.html"]


def test_the_command_writes_the_form_that_the_name_asks_for(ebn, tmp_path):
    done = ebn("graph", "figure-2-1", "-o", "picture.PNG")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "picture.PNG").read_bytes().startswith(b"\x89PNG")
    refused = ebn("graph", "figure-2-1", "-o", "picture.ebn")
    assert (refused.returncode, (tmp_path / "picture.ebn").exists()) == (2, False)


def test_a_module_shows_a_cost_only_if_it_declares_one():
    costs = {"Build": "cost 2.5", "Walk": "cost Distance", "Rent": "cost 1", "Beg": ""}
    modules = (f"Module action {name} {cost} effects Hut endModule" for name, cost in costs.items())
    nodes = nodes_of(draw(ebnlang.loads(f"Goal condition Hut endGoal {' '.join(modules)}"), "svg"))
    for name, cost in costs.items():
        assert "".join(row.text for row in nodes[f"module {name}"] if "cost" in row.text) == cost


CRAFTS = """
    Goal condition Wood < 20 strength Thrift endGoal
    For (item, wood, sure) in (Sword, 1, 0.5) (Bow, 2, 0.9) (Cart, 9, 0)
      Resource name Bench(item) amount wood endResource
      Goal condition Have(item) strength sure context Not Have(item) endGoal
      Module precondition Wood >= wood action Make(item) cost wood cooldown wood
        effects Have(item) sure Wood -= wood 0.8 using Bench(item) endModule
    endFor
    Module action Chop effects Wood += 1 Heat > 3 endModule
"""


def test_a_family_is_one_node_with_ranges_for_what_differs():
    nodes = nodes_of(draw(ebnlang.loads(CRAFTS), "svg"))
    assert {name: [row.text.strip() for row in rows] for name, rows in nodes.items()} == {
        "goal Wood < 20": ["Wood < 20", "Thrift"],
        "goal Have(item) x3": [
            *("Have(item) x3", "each 0..0.9", "Have(Sword|Bow|Cart)"),
            *("when Not Have(item)", "1 of 3 unreachable"),
        ],
        "module Make(item) x3": [
            *("if Wood >= 1..9", "Make(item) x3", "Make(Sword|Bow|Cart)", "cost 1..9"),
            *("cooldown 1..9", "Have(item) 0..0.9", "Wood -= 1..9 (0.8)", "Bench(item) 1"),
        ],
        "module Chop": ["Chop", "Heat > 3", "Wood += 1"],
        "resource Bench(item) x3": ["Bench(item) x3", "Bench(Sword|Bow|Cart)", "1..9"],
    }


def test_the_page_keeps_each_member_of_a_family():
    names = [box["name"] for box in drawing_of(ebnlang.loads(CRAFTS))["modules"]]
    assert names == ["Make(Sword)", "Make(Bow)", "Make(Cart)", "Chop"]


def test_the_limit_counts_arrows_and_not_the_links_in_them():
    network = ebnlang.loads("""
        Goal condition P endGoal
        For n in 1 to 500 Module precondition P action M(n) effects P endModule endFor
    """)
    assert b"249,500 predecessor links from M(n) x500 to M(n) x500" in draw(network, "svg")
    assert draw(network, "dot").count(b"->") == 2


@pytest.mark.parametrize(
    ("family", "shown"), [('<b>"</b>', '<b>"</b>'), ("&nbsp;", "?nbsp;"), ("a\\N", "a?N")]
)
def test_the_name_of_a_compiled_family_stays_text(family, shown):
    network = ebnlang.loads(CRAFTS)
    modules = [replace(each, family=each.family and family) for each in network.modules]
    network = replace(network, modules=tuple(modules))
    rows = [row.text for rows in nodes_of(draw(network, "svg")).values() for row in rows]
    assert f"{shown} x3" in rows
    assert len(AGraph(string=draw(network, "dot").decode())) == 5
