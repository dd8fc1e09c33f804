"""A level's floors from above, as SVG, for pictures to draw on."""

from collections.abc import Sequence
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from ebnlang.shooter.common.scene import Floor
from ebnlang.source.wording import printable

INK = "#26303f"
LIQUIDS = {"water": "#5aa9e6", "hazard": "#f2a48d"}
_LOW, _HIGH = np.array((138, 152, 172)), np.array((247, 243, 230))  # the colours of the ground


class FloorPlan:
    """Fits the floors and the nodes into a square of `side` pixels, with a margin round it."""

    def __init__(
        self, floors: Sequence[Floor], nodes: ArrayLike, side: float, margin: float
    ) -> None:
        corners = [point for floor in floors for point in floor.rings[0]]
        extent = np.array([*corners, *np.array(nodes)[:, :2]])
        low, high = extent.min(axis=0), extent.max(axis=0)
        self._floors, self._margin, self._corner = floors, margin, (low[0], high[1])
        self._scale = side / max(*(high - low), 1.0)
        self.width, self.height = (high - low) * self._scale + 2 * margin
        heights = [floor.height for floor in floors if floor.kind == "ground"] or [0.0]
        self._lowest, self.rise = min(heights), max(heights) - min(heights)

    def on_page(self, points: ArrayLike) -> list[str]:
        placed = (np.array(points)[:, :2] - self._corner) * (self._scale, -self._scale)
        return [f"{x:.1f} {y:.1f}" for x, y in placed + self._margin]

    def floor_shapes(self) -> list[str]:
        return [f'<path d="{self._outline(each)}" {self._paint(each)}/>' for each in self._floors]

    def _outline(self, floor: Floor) -> str:
        return "".join(f"M{' '.join(self.on_page(ring))}z" for ring in floor.rings)

    def _paint(self, floor: Floor) -> str:
        if floor.kind in LIQUIDS:
            return f'fill="{LIQUIDS[floor.kind]}" fill-opacity=".55"'
        colour = shade((floor.height - self._lowest) / self.rise if self.rise else 0.7)
        return f'fill="{colour}" fill-opacity=".88" stroke="{INK}" stroke-opacity=".5"'


def shade(share: float) -> str:
    """Of ground at this share of the way from the lowest to the highest."""
    return "#" + bytes((_LOW + (_HIGH - _LOW) * share).astype(np.uint8)).hex()


def svg_text(text: str) -> str:
    """XML forbids control characters."""
    return escape(printable(text))
