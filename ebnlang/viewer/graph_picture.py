"""A network as a picture, in the notation of the thesis's figure 2.2."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from tempfile import TemporaryFile

from pygraphviz import AGraph

from ebnlang.link.graph import CONFLICT, PREDECESSOR, RESOURCE, Link, LinkGraph, Node, links_of
from ebnlang.link.network import Goal, Module, Network, Resource
from ebnlang.link.reach import Reach
from ebnlang.source.errors import UserError
from ebnlang.viewer.graph_layout import MOST_LINKS_DRAWN, Attributes, in_rows

# Links can number modules squared, and a .dot file of more would be useless to any tool.
MOST_LINKS_WRITTEN = 200_000

_STDERR = 2
_INK, _GREY, _RED, _BLUE = "#1f2937", "#6b7280", "#c2410c", "#1d4ed8"
_FONT = "Arial,Liberation Sans,sans-serif"
_LINES = {
    PREDECESSOR: {"style": "solid", "color": _BLUE},
    CONFLICT: {"style": "dashed", "color": _RED},
    RESOURCE: {"style": "dotted", "color": "#9ca3af"},
}


def draw(network: Network, form: str) -> bytes:
    """The picture as the bytes of a file, in the form svg, png or dot."""
    links = links_of(network)
    most = MOST_LINKS_WRITTEN if form == "dot" else MOST_LINKS_DRAWN
    if len(links) > most:
        way_out = "; -o FILE.dot gives them to other tools" * (len(links) <= MOST_LINKS_WRITTEN)
        limit = f"a .{form} holds at most {most:,}"
        raise UserError(f"{network.name} has {len(links):,} links, and {limit}{way_out}")
    with _without_font_warnings():
        graph = _graph(network, links)
        if form == "dot":
            return str(graph.string()).encode()
        if form == "png":
            graph.graph_attr.update(dpi=144, size="60,60")
        return bytes(graph.draw(format=form, prog="dot"))


@contextmanager
def _without_font_warnings() -> Iterator[None]:
    """Drops the harmless warnings of pygraphviz's Fontconfig about a newer system's settings."""
    kept = os.dup(_STDERR)
    with TemporaryFile("w+", errors="replace") as said:
        os.dup2(said.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(kept, _STDERR)
            os.close(kept)
            said.seek(0)
            sys.stderr.writelines(line for line in said if not line.startswith("Fontconfig"))


def _graph(network: Network, links: LinkGraph) -> AGraph:
    unreachable = Reach(network).unreachable_goals
    nodes = {Node("goal", g.name): _goal(g, g in unreachable) for g in network.goals}
    nodes |= {Node("module", module.name): _module(module) for module in network.modules}
    nodes |= {Node("resource", each.name): _resource(each) for each in network.resources}
    lines = [(link, _line(link)) for link in links]
    page = {"bgcolor": "white", "pad": 0.25, "nodesep": 0.3, "ranksep": 0.5}
    graph = in_rows(nodes, lines, **page, label=_legend(), fontname=_FONT, fontsize=12)
    graph.graph_attr["tooltip"] = " "
    return graph


def _goal(goal: Goal, is_unreachable: bool) -> Attributes:
    rows = [f"<b>{escape(goal.name)}</b> {goal.strength:g}"]
    rows += [
        _small(f"{'or' if index else 'when'} {' And '.join(map(str, both))}")
        for index, both in enumerate(goal.context)
    ]
    look = {"fillcolor": "#dcfce7", "color": "#15803d"}
    if is_unreachable:
        rows.append('<font color="#b91c1c"><b>unreachable</b></font>')
        look = {"fillcolor": "#fee2e2", "color": "#b91c1c", "penwidth": "2.5"}
    return _box(rows, shape="box", style="rounded,filled", **look)


def _module(module: Module) -> Attributes:
    rows = [_small(f"if {literal}") for literal in module.preconditions]
    rows.append(f"<b>{escape(module.name)}</b>")
    if module.action != module.name:
        rows.append(_small(f"action {module.action}"))
    if module.declares_cost:
        rows.append(_small(f"cost {_number_or_name(module.cost)}"))
    rows += [_small(f"{each.literal} {each.expectation:g}", _INK) for each in module.effects]
    if module.uses:
        rows.append(_small(", ".join(f"{use.resource} {use.amount:g}" for use in module.uses)))
    return _box(rows, shape="box", style="filled", fillcolor="#f8fafc", color=_INK)


def _resource(resource: Resource) -> Attributes:
    rows = [f"<b>{escape(resource.name)}</b>", _small(_number_or_name(resource.amount))]
    return _box(rows, shape="octagon", style="filled", fillcolor="#f3f4f6", color=_GREY, margin="0")


def _number_or_name(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def _line(link: Link) -> Attributes:
    about = f"{link.literal or link.target.name} {link.weight:g}"
    tip = f"{link.kind} link from {link.source.name} to {link.target.name}: {about}"
    width = 1 if link.kind == RESOURCE else 0.4 + 2.4 * link.weight
    return {**_LINES[link.kind], "penwidth": f"{width:.2f}", "arrowsize": 0.7, "tooltip": tip}


def _small(text: str, colour: str = _GREY) -> str:
    return f'<font point-size="11" color="{colour}">{escape(text)}</font>'


def _box(rows: Iterable[str], **look: str) -> Attributes:
    cells = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
    label = f'<<table border="0" cellspacing="0" cellpadding="1">{cells}</table>>'
    return {"label": label, "fontname": _FONT, "fontsize": 14, "fontcolor": _INK, **look}


def _legend() -> str:
    samples = {PREDECESSOR: "———", CONFLICT: "– – –", RESOURCE: "·····"}
    cells = "".join(
        f'<td><font color="{_LINES[kind]["color"]}"><b>{sample}</b></font></td>'
        f"<td>{_small(f'{kind} link')}</td><td> </td>"
        for kind, sample in samples.items()
    )
    return f'<<table border="0" cellspacing="4"><tr>{cells}</tr></table>>'
