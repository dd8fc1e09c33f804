"""A network as a picture, in the notation of the thesis's figure 2.2."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from itertools import islice
from tempfile import TemporaryFile
from typing import TypeVar

from ebnlang.link import summaries
from ebnlang.link.families import Families, Group
from ebnlang.link.family_links import AnyGroup, FamilyLink, FamilyLinks
from ebnlang.link.graph import CONFLICT, PREDECESSOR, RESOURCE, Node, links_of
from ebnlang.link.network import Goal, Literal, Module, Network, Resource, Use
from ebnlang.link.reach import Reach
from ebnlang.source.errors import UserError, require_extra

# Nobody could read more, and Graphviz would take minutes to place them.
MOST_LINKS_DRAWN = 1500
# Links can number modules squared, and a .dot file of more would be useless to any tool.
MOST_LINKS_WRITTEN = 200_000

Attributes = Mapping[str, object]
_Item = TypeVar("_Item")

_STDERR = 2
_HARMLESS = ("Fontconfig", "Warning: graph has ")
_INK, _GREY, _RED, _BLUE = "#1f2937", "#6b7280", "#c2410c", "#1d4ed8"
_FONT = "Arial,Liberation Sans,sans-serif"
_LINES = {
    PREDECESSOR: {"style": "solid", "color": _BLUE},
    CONFLICT: {"style": "dashed", "color": _RED},
    RESOURCE: {"style": "dotted", "color": "#9ca3af"},
}


def draw(network: Network, form: str) -> bytes:
    """The picture as the bytes of a file, in the form svg, png or dot."""
    require_extra("graph", "pygraphviz")
    from ebnlang.viewer.graph_layout import render_graph

    merged = FamilyLinks(network)
    lines = [(arrow.link, _line(arrow)) for arrow in _arrows(network, merged, form)]
    nodes = _nodes(network, merged.families)
    page = {"bgcolor": "white", "pad": 0.25, "nodesep": 0.3, "ranksep": 0.5, "tooltip": " "}
    page |= {"label": _legend(), "fontname": _FONT, "fontsize": 12}
    if form == "png":
        page |= {"dpi": 144, "size": "60,60"}
    with _without_warnings():
        return render_graph(nodes, lines, form, page)


def for_a_notebook(network: Network) -> str | None:
    """None if it cannot be drawn, and the notebook then shows its text."""
    try:
        return draw(network, "svg").decode()
    except UserError:
        return None


def _arrows(network: Network, merged: FamilyLinks, form: str) -> list[FamilyLink]:
    """Raises UserError if they are too many for the form."""
    most = MOST_LINKS_WRITTEN if form == "dot" else MOST_LINKS_DRAWN
    count = links = len(links_of(network))
    limit = f"a .{form} holds at most {most:,}"
    if count > most and merged.families.merges:
        count = sum(1 for _ in islice(merged, MOST_LINKS_WRITTEN + 1))
        limit += ", even with each family as one"
    if count > most:
        way_out = "; -o FILE.dot gives them to other tools" * (count <= MOST_LINKS_WRITTEN)
        raise UserError(f"{network.name} has {links:,} links, and {limit}{way_out}")
    return list(merged)


@contextmanager
def _without_warnings() -> Iterator[None]:
    """Drops pygraphviz's harmless warnings: of a newer Fontconfig's settings, and of size."""
    kept = os.dup(_STDERR)
    with TemporaryFile("w+", errors="replace") as said:
        os.dup2(said.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(kept, _STDERR)
            os.close(kept)
            said.seek(0)
            sys.stderr.writelines(line for line in said if not line.startswith(_HARMLESS))


def _nodes(network: Network, families: Families) -> dict[Node, Attributes]:
    unreachable = {goal.name for goal in Reach(network).unreachable_goals}
    nodes = {group.node: _goal(group, unreachable) for group in families.goals}
    nodes |= {group.node: _module(group) for group in families.modules}
    nodes |= {group.node: _resource(group) for group in families.resources}
    return nodes


def _goal(group: Group[Goal], unreachable: Collection[str]) -> Attributes:
    goals = group.members
    strength = summaries.of_values([(goal.strength, goal.measure_span) for goal in goals])
    rows = [f"{_title(group)}{' each' if group.tally else ''} {escape(strength)}"]
    if group.tally:
        conditions = [Literal(goal.condition.proposition, goal.condition.negated) for goal in goals]
        rows.append(_members(summaries.of_literals(conditions)))
    for index, both in enumerate(_columns(goal.context for goal in goals)):
        literals = " And ".join(map(summaries.of_literals, _columns(both)))
        rows.append(_small(f"{'or' if index else 'when'} {literals}"))
    look = {"fillcolor": "#dcfce7", "color": "#15803d"}
    if lost := sum(goal.name in unreachable for goal in goals):
        share = f"{lost} of {len(goals)} " if lost < len(goals) else ""
        rows.append(f'<font color="#b91c1c"><b>{share}unreachable</b></font>')
        look = {"fillcolor": "#fee2e2", "color": "#b91c1c", "penwidth": "2.5"}
    return _box(rows, shape="box", style="rounded,filled", **look)


def _module(group: Group[Module]) -> Attributes:
    modules = group.members
    needs = _columns(module.preconditions for module in modules)
    rows = [_small(f"if {summaries.of_literals(need)}") for need in needs]
    rows.append(_title(group))
    if group.tally:
        rows.append(_members(summaries.of_terms([module.name for module in modules])))
    if any(module.action != module.name for module in modules):
        action = summaries.of_names((module.action, module.action_span) for module in modules)
        rows.append(_small(f"action {action}"))
    if any(module.declares_cost for module in modules):
        cost = summaries.of_values([(module.cost, module.cost_span) for module in modules])
        rows.append(_small(f"cost {cost}"))
    if any(cooldowns := [module.cooldown for module in modules]):
        rows.append(_small(f"cooldown {summaries.exactly(cooldowns)}"))
    rows += [_small(effect, _INK) for effect in _effects(modules)]
    if uses := list(map(_use, _columns(module.uses for module in modules))):
        rows.append(_small(", ".join(uses)))
    return _box(rows, shape="box", style="filled", fillcolor="#f8fafc", color=_INK)


def _effects(modules: Sequence[Module]) -> Iterator[str]:
    for effects in _columns(module.effects for module in modules):
        text = summaries.of_literals([each.literal for each in effects])
        yield _weighted(text, summaries.of_numbers([each.expectation for each in effects]))
    for changes in _columns(module.changes for module in modules):
        text = summaries.of_changes(changes)
        yield _weighted(text, summaries.of_numbers([each.expectation for each in changes]))


def _weighted(effect: str, expectation: str) -> str:
    """After a comparison or a change, a bare number would run into the one before."""
    if not any(sign in effect for sign in "<=>"):
        return f"{effect} {expectation}"
    return effect if expectation == "1" else f"{effect} ({expectation})"


def _use(uses: Sequence[Use]) -> str:
    resource = summaries.of_names((use.resource, use.span) for use in uses)
    return f"{resource} {summaries.of_numbers([use.amount for use in uses])}"


def _resource(group: Group[Resource]) -> Attributes:
    rows = [_title(group)]
    if group.tally:
        rows.append(_members(summaries.of_terms([each.name for each in group.members])))
    rows.append(_small(summaries.of_values([(r.amount, r.measure_span) for r in group.members])))
    return _box(rows, shape="octagon", style="filled", fillcolor="#f3f4f6", color=_GREY, margin="0")


def _columns(lists: Iterable[Sequence[_Item]]) -> Iterator[Sequence[_Item]]:
    """The members of a group have one shape, so their lists line up."""
    return zip(*lists, strict=True)


def _title(group: AnyGroup) -> str:
    return f"<b>{escape(group.node.name)}</b>"


def _members(names: str) -> str:
    return f"<i>{_small(names)}</i>"


def _line(arrow: FamilyLink) -> Attributes:
    link = arrow.link
    about = _weighted(arrow.through or arrow.target.name, arrow.weight_text)
    what = f"{arrow.size:,} {link.kind} links" if arrow.size > 1 else f"{link.kind} link"
    tip = f"{what} from {link.source.name} to {link.target.name}: {about}"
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
