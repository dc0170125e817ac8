"""The map of a run's axes, where near axes hold similar genes."""

import numpy as np
import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.figures.axis_dots import dots, kinds_of, legend_of
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, clickable
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, ems, markup, wrap
from bioaxes.wording import capitalised

AREA_PER_LABEL = 150
"""In square font sizes."""


def axis_map(atlas: Atlas, style: Style, colour: str = "age") -> Chart:
    """Draw every axis as a dot, and name the best supported where there is room."""
    axes, colour = (
        atlas.axes.copy(),
        colour.replace("values", "age"),
    )  # Only the nested map has those.
    axes[["x", "y"]] = atlas.geometry["position"][axes.index].astype(float)
    columns = [
        "axis",
        "label",
        "support",
        "support_q",
        "stability",
        "age",
        "conservation_class",
        "genes",
    ]
    caption = (
        "Each dot is an axis, sized by its genes, near the axes on which the same genes load. "
        f"Only supported axes (q ≤ {support.SUPPORTED_Q}) are named."
    )
    chart = Chart("Map of the axes", caption, axes[[*columns, "x", "y"]], style)

    is_supported = axes["support"] == support.SUPPORTED
    axes["kind"] = kinds_of(axes, colour)
    below = chart.legend(list(map(capitalised, legend_of(axes["kind"]))))
    width, height = style.width - 2 * PADDING, min(chart.room - below, 0.9 * style.width)
    for edge, size in ("x", width), ("y", height):
        share = (axes[edge] - axes[edge].min()) / max(np.ptp(axes[edge]), 1e-9)
        axes[edge] = style.font + share * (size - 2 * style.font)
        chart.layout[f"{edge}axis"] = HIDDEN_AXIS | {"range": [0, size], "fixedrange": False}
    scale = min(np.sqrt(width * height / len(axes)) / 2.6, 1.5 * style.font)
    axes["size"] = scale * np.clip(
        0.4 + 0.55 * np.sqrt(axes["genes"] / axes["genes"].mean()), 0, 1.7
    )

    axes["size"] *= np.where(is_supported, 1, 0.7)
    chart.traces += dots(axes, style)
    chart.layout["annotations"] = _labels(
        axes[is_supported], axes[~is_supported], width, height, style
    )
    chart.frame(height, bottom=below)
    return chart


def _labels(
    axes: pd.DataFrame, others: pd.DataFrame, width: float, height: float, style: Style
) -> list[Spec]:
    """Name axes in order of support, each where it hides no supported dot, and few `others`."""
    font = style.smallest_font
    points = axes[["x", "y"]].to_numpy()
    lesser = others[["x", "y"]].to_numpy()
    radii = axes[["size"]].to_numpy() / 2
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    boxes = np.empty((0, 4))
    labels: list[Spec] = []
    for dot, axis, text, size in zip(
        points, axes["axis"], axes["label"], axes["size"], strict=True
    ):
        lines = wrap(text, 12)
        if len(lines) > 2 or len(labels) >= width * height / font**2 / AREA_PER_LABEL:
            continue
        half = np.array([max(map(ems, lines)), len(lines) * LINE_HEIGHT]) * font / 2 + 2
        reach = np.min(half / np.maximum(np.abs(directions), 1e-9), axis=1, keepdims=True)
        centres = np.vstack(
            [dot + directions * (reach + size / 2 + gap * font) for gap in (0.7, 1.8)]
        )
        hidden = (np.abs(centres[:, None] - points) < half + radii).all(axis=2).sum(axis=1)
        collides = (np.abs(centres[:, None] - boxes[:, :2]) < half + boxes[:, 2:] + font / 2).all(
            axis=2
        )
        inside = ((centres > half) & (centres < [width, height] - half)).all(axis=1)
        free = np.flatnonzero(inside & ~collides.any(axis=1) & (hidden == 0))
        if not len(free):
            continue
        covered = (np.abs(centres[:, None] - lesser) < half + font / 3).all(axis=2).sum(axis=1)
        centre = centres[free[covered[free].argmin()]]
        boxes = np.vstack([boxes, [*centre, *half], [*(centre + dot) / 2, 1, 1]])
        labels.append(
            {"text": markup(lines), "font": {"size": font}, "x": dot[0], "y": dot[1]}
            | {"ax": centre[0] - dot[0], "ay": dot[1] - centre[1], "standoff": size / 2}
            | {"arrowhead": 0, "arrowwidth": 0.7, "arrowcolor": style.colours.muted}
            | {"bgcolor": style.colours.paper, "opacity": 0.92, "borderpad": 0}
            | clickable(axis=axis)
        )
    return labels
