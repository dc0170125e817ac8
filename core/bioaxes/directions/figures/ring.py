"""Labels on both sides of the circle, stacked so that none can overlap."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import isotonic_regression

from bioaxes.arrays import Array
from bioaxes.directions.figures.stage import Stage
from bioaxes.figures.text import LINE_HEIGHT, ems, shortened

MOST_LINES = 4
GAP = 1.5
"""From the circle to its labels, in font sizes, like the two below."""
BETWEEN = 0.35
WIDEST = 24


@dataclass(frozen=True)
class Label:
    number: int
    lines: list[str]
    side: int
    """1 for the right, -1 for the left."""
    anchor: Array
    """The middle of its edge nearest to the circle, in pixels."""


def place_labels(texts: list[str], angles: Array, stage: Stage, font: float) -> list[Label]:
    """Place each text near its angle. If a side is full even with single lines, the last go."""
    turns, placed = np.radians(angles), []
    for side in 1, -1:
        own = np.flatnonzero((np.cos(turns) >= 0) == (side == 1))
        own = own[: int(stage.height / ((LINE_HEIGHT + BETWEEN) * font))]
        own = own[np.argsort(np.sin(turns[own]), kind="stable")]
        if not len(own):
            continue
        targets = np.column_stack([np.abs(np.cos(turns[own])), np.sin(turns[own])])
        targets = targets * stage.radius + [GAP * font, 0]
        targets[:, 1] *= 1 + GAP * font / stage.radius
        lines, anchors = _column([texts[number] for number in own], targets, stage, font)
        for number, text, (inner, middle) in zip(own.tolist(), lines, anchors, strict=True):
            inner = min(inner, stage.width / 2 - max(map(ems, text)) * font)
            placed.append(Label(number, text, side, np.array([side * inner, middle])))
    return placed


def _column(
    texts: list[str], targets: Array, stage: Stage, font: float
) -> tuple[list[list[str]], Array]:
    """Stack one side's labels.

    The width left for a label depends on how high it stands, and that on how the others wrap, so
    the layout is repeated a few times.
    """
    for most in range(MOST_LINES, 0, -1):
        rooms, edges = np.full(len(texts), float(WIDEST)), targets[:, 0]
        for _ in range(4):
            rooms = np.minimum(rooms, (stage.width / 2 - edges) / font)
            lines = [shortened(text, room, most) for text, room in zip(texts, rooms, strict=True)]
            heights = np.array([len(own) * LINE_HEIGHT + BETWEEN for own in lines]) * font
            middles = _spread(targets[:, 1], heights, stage.height / 2)
            nearest = np.maximum(np.abs(middles) - heights / 2, 0)
            edges = np.sqrt(np.maximum((stage.radius + GAP * font) ** 2 - nearest**2, 0))
            # No label starts before its own dot, or its line would cross its neighbours.
            edges = np.maximum(edges, np.maximum(targets[:, 0], font))
        if heights.sum() <= stage.height:
            break
    return lines, np.column_stack([edges, middles])


def _spread(targets: Array, heights: Array, limit: float) -> Array:
    """Move ascending boxes as little as possible so that they do not overlap, within ±limit."""
    offsets = np.cumsum(heights) - heights / 2
    bottoms = isotonic_regression(targets - offsets).x
    return np.asarray(np.clip(bottoms, -limit, limit - heights.sum()) + offsets)
