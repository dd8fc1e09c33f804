"""A level from above, with its walk graph and its places, as SVG."""

from collections.abc import Iterator

import numpy as np

from ebnlang.shooter.level.connectivity import connectivity_of, edges_by_kind
from ebnlang.shooter.level.graph import EdgeKind
from ebnlang.shooter.level.level import Level
from ebnlang.shooter.view.floor_plan import INK, LIQUIDS, FloorPlan, shade, svg_text

_SIDE, _MARGIN, _KEY_WIDTH, _ROW, _TITLE_LETTER = 1000, 30, 230, 22, 15  # pixels
_CUT_OFF = "#d7191c"
_EDGE_COLOURS = {
    EdgeKind.WALK: "#3d4a5e",
    EdgeKind.JUMP: "#e07b00",
    EdgeKind.DROP: "#8c6d31",
    EdgeKind.SWIM: "#0868c4",
    EdgeKind.LIFT: "#008a80",
    EdgeKind.PAD: "#d62fa0",
    EdgeKind.TELEPORTER: "#6a3df0",
}
_MARKS = {  # a colour, and an outline round 0,0
    "spawns": ("#1a9641", "M0-8 7 6-7 6z"),
    "items": ("#ffd92f", "M-4-4h8v8h-8z"),
    "flags": ("#ffffff", "M-2 7V-11l13 5-10 4v9z"),
    "points": ("#00d0e0", "M0-8 8 0 0 8-8 0z"),
}
_PAGE = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}"
  font-family="sans-serif" font-size="14" fill-rule="evenodd">
<title>{title}</title><defs>{arrows}</defs><rect width="100%" height="100%" fill="white"/>
{drawing}
</svg>
"""
_ARROW = (
    '<marker id="{}" viewBox="0 -3 8 6" refX="9" markerWidth="6" markerHeight="6" orient="auto">'
    '<path d="M0-3 8 0 0 3z" fill="{}"/></marker>'
)


def picture_of(level: Level) -> str:
    plan = FloorPlan(level.floors(), level.graph.locations, _SIDE, _MARGIN)
    drawing = [*plan.floor_shapes(), *_graph(level, plan.on_page(level.graph.locations))]
    for status in connectivity_of(level):
        at, name = plan.on_page([status.location])[0], f"{status.name} at {status.origin}"
        drawing.append(_mark(status.kind, at, name, status.fault))

    title = svg_text(level.name)
    key = [f'<text x="-8" font-size="20" font-weight="bold">{title}</text>']
    key += [
        f'{sample}<text x="30" y="5">{words}</text>' for sample, words in _key(level, plan.rise)
    ]
    for row, entry in enumerate(key):
        at = f"{plan.width + 10:.0f} {_MARGIN + _ROW * row:.0f}"
        drawing.append(f'<g transform="translate({at})">{entry}</g>')
    return _PAGE.format(
        width=plan.width + max(_KEY_WIDTH, _TITLE_LETTER * len(level.name)),
        height=max(plan.height, _ROW * len(key) + 2 * _MARGIN),
        title=title,
        arrows="".join(
            _ARROW.format(edge_kind.name, colour) for edge_kind, colour in _EDGE_COLOURS.items()
        ),
        drawing="\n".join(drawing),
    )


def _graph(level: Level, nodes: list[str]) -> Iterator[str]:
    """Walks go under the rest, and have no arrows."""
    edges = level.graph.edges
    walks = np.unique(np.sort(edges[edges[:, 2] == EdgeKind.WALK, :2]), axis=0)
    yield _line(EdgeKind.WALK, "".join(f"M{nodes[start]} {nodes[end]}" for start, end in walks))
    for start, end, edge_kind in edges[edges[:, 2] != EdgeKind.WALK]:
        yield _line(EdgeKind(edge_kind), f"M{nodes[start]} {nodes[end]}")
    for node, connected in zip(nodes, level.parts.connected, strict=True):
        colour = INK if connected else _CUT_OFF
        yield f'<circle transform="translate({node})" r="1.8" fill="{colour}"/>'


def _line(edge_kind: EdgeKind, outline: str) -> str:
    style = f'stroke-opacity=".7" marker-end="url(#{edge_kind.name})"'
    if edge_kind is EdgeKind.WALK:
        style = 'stroke-opacity=".4" stroke-width=".7"'
    elif edge_kind is EdgeKind.TELEPORTER:
        style += ' stroke-width="1.6" stroke-dasharray="6 4"'
    return f'<path d="{outline}" fill="none" stroke="{_EDGE_COLOURS[edge_kind]}" {style}/>'


def _mark(kind: str, at: str, name: str, fault: str | None = None) -> str:
    note = f"{name}: {fault}" if fault else name
    colour, outline = _MARKS[kind]
    ring = f'<circle r="12" fill="none" stroke="{_CUT_OFF}" stroke-width="3"/>' if fault else ""
    shape = f'<path d="{outline}" fill="{colour}" stroke="{INK}"/>'
    return f'<g transform="translate({at})"><title>{svg_text(note)}</title>{ring}{shape}</g>'


def _key(level: Level, rise: float) -> Iterator[tuple[str, str]]:
    def swatch(colour: str) -> str:
        return f'<path d="M-8-7h28v14h-28z" fill="{colour}" stroke="{INK}" stroke-width=".5"/>'

    if rise:
        yield swatch(shade(1)), f"ground, {rise:,.0f} higher"
    yield swatch(shade(0 if rise else 0.7)), "lowest ground" if rise else "ground"
    kinds = {floor.kind for floor in level.floors()}
    for kind, words in (("water", "water"), ("hazard", "lava or pit")):
        if kind in kinds:
            yield swatch(LIQUIDS[kind]), words
    for edge_kind, count in edges_by_kind(level).items():
        yield _line(edge_kind, "M-8 0h28"), f"{edge_kind.name.lower()}: {count:,}"
    for kind, places in level.parts.places._asdict().items():
        if places:
            yield _mark(kind, "6 0", kind), f"{kind}: {len(places)}"
    if not level.parts.connected.all():
        yield f'<circle cx="6" r="7" fill="none" stroke="{_CUT_OFF}" stroke-width="3"/>', "cut off"
