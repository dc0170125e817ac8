"""What all maps share: the samples in a circle, with names around it."""

from dataclasses import dataclass

import numpy as np

from bioaxes.arrays import Array
from bioaxes.directions.figures.ring import GAP, Label, place_labels
from bioaxes.directions.figures.samples import Colouring, draw_samples
from bioaxes.directions.figures.stage import Stage
from bioaxes.directions.findings import SECTORS
from bioaxes.directions.region import Region
from bioaxes.figures.chart import PADDING, Chart, Spec
from bioaxes.figures.text import LINE_HEIGHT, escape, markup, wrap

COMPUTED = "UMAP computed by bioaxes"
NUMBERED_SHARE = 0.78
"""The share of the width that the circle takes when only numbers stand around it."""


@dataclass(frozen=True)
class Name:
    text: str
    at: Array
    """A direction, which ends on the circle; or else a place in the embedding."""
    colour: str
    link: Spec
    """Its tooltip, and what a click changes."""
    is_place: bool = False
    bold: int = 0
    """How many of its first characters are bold."""


def draw_circle(
    chart: Chart, region: Region, plane: str, colour: Colouring, names: list[Name], share: float
) -> Stage:
    """Draw the samples and the names, best first. The circle takes at most `share` of the width."""
    style, points = chart.style, region.run.points[list(plane)].to_numpy()[region.rows]
    chart.caption += _of_the_map(region, plane, colour, is_alone=style.titled)
    texts, listed = [name.text for name in names], []
    stage = _stage(chart, points, colour.height, share)
    # Short names, such as gene symbols, leave room for larger type.
    is_roomy = np.median([0, *map(len, texts)]) < 10 or stage.radius > 300
    font = style.font if is_roomy else style.smallest_font
    # Bold type runs wider.
    wider = 1.07 if any(name.bold for name in names) else 1
    labels = place_labels(texts, _angles(names, stage), stage, wider * font)
    if style.exported and (len(labels) < len(names) or _are_cut(labels, texts)):
        # On paper no tooltip has the rest of a name, so the names go in a numbered list.
        order = np.argsort(_angles(names, stage), kind="stable")
        room = stage.width / style.smallest_font - 1
        lines = [line for n, at in enumerate(order, 1) for line in wrap(f"{n}. {texts[at]}", room)]
        below = colour.height + _height(lines, style.smallest_font)
        if chart.room - below >= stage.width / 3:
            stage, listed, font = _stage(chart, points, below, NUMBERED_SHARE), lines, style.font
            numbers = [str(place + 1) for place in np.argsort(order, kind="stable")]
            labels = place_labels(numbers, _angles(names, stage), stage, font)
    shapes = stage.circle(style.colours.faint, SECTORS)
    chart.layout |= stage.axes() | {"annotations": [], "shapes": shapes, "dragmode": "lasso"}
    chart.layout["meta"] = {"plane": plane}
    draw_samples(chart, stage, region, plane, colour)
    _draw_labels(chart, stage, names, labels, font)
    if region.run.summary.get("computed_embedding"):
        chart.layout["annotations"].append(_note(chart, [COMPUTED], style.colours.muted, "bottom"))
    if listed:
        note = _note(chart, listed, style.colours.ink, "top") | {"yshift": -colour.height - 4}
        chart.layout["annotations"].append(note)
    chart.frame(stage.height, bottom=colour.height + _height(listed, style.smallest_font))
    return stage


def _of_the_map(region: Region, plane: str, colour: Colouring, *, is_alone: bool) -> str:
    summary, text = region.run.summary, f" Colour: {colour.title}." if colour.title else ""
    across, up = (summary["coordinates"]["xyz".index(axis)] for axis in plane)
    if len(summary["coordinates"]) == 3:
        return f"{text} Across: {across}; up: {up}. What points away falls short."
    return text + f" Across: {across}; up: {up}." * is_alone


def _stage(chart: Chart, points: Array, below: float, share: float) -> Stage:
    width, font = chart.style.width - 2 * PADDING, chart.style.smallest_font
    height = max(min(chart.room - below, width), 8 * font)
    radius = min(height / 2 - (GAP + 0.5) * font, share * width / 2)
    return Stage.around(points, width, min(height, 2 * radius + 14 * font), radius)


def _tip(name: Name, stage: Stage) -> Array:
    return stage.pixels(name.at) if name.is_place else name.at * stage.radius


def _angles(names: list[Name], stage: Stage) -> Array:
    x, y = np.reshape([_tip(name, stage) for name in names], (-1, 2)).T
    return np.asarray(np.degrees(np.arctan2(y, x)) % 360)


def _are_cut(labels: list[Label], texts: list[str]) -> bool:
    """Tell whether any name lost its end, or had a word broken."""
    return any(
        " ".join(label.lines).replace("- ", "-") != texts[label.number].replace("- ", "-")
        for label in labels
    )


def _height(lines: list[str], font: float) -> float:
    return len(lines) * LINE_HEIGHT * font + 6 * bool(lines)


def _note(chart: Chart, lines: list[str], colour: str, edge: str) -> Spec:
    """Put text at the plot's bottom left corner."""
    font = {"size": chart.style.smallest_font, "color": colour}
    place = {"xref": "paper", "x": 0, "xanchor": "left", "yref": "paper", "y": 0, "yanchor": edge}
    return place | {"text": markup(lines), "font": font, "align": "left", "showarrow": False}


def _with_bold(lines: list[str], count: int) -> str:
    marked = []
    for line in lines:
        marked.append(f"<b>{escape(line[:count])}</b>" * (count > 0) + escape(line[count:]))
        count = max(count - len(line) - 1, 0)
    return "<br>".join(marked)


def _draw_labels(
    chart: Chart, stage: Stage, names: list[Name], labels: list[Label], font: float
) -> None:
    leaders, turns = [], np.radians(_angles(names, stage))
    for label in labels:
        name, turn = names[label.number], turns[label.number]
        edge = "left" if label.side == 1 else "right"
        chart.layout["annotations"].append(
            {
                "text": _with_bold(label.lines, name.bold),
                "showarrow": False,
                "borderpad": 0,
                "borderwidth": 0,
            }
            | {"font": {"size": font, "color": name.colour}}
            | {**stage.at(label.anchor), "xanchor": edge, "align": edge, "yanchor": "middle"}
            | name.link
        )
        bend = np.array([np.cos(turn), np.sin(turn)]) * (stage.radius + 0.6 * font)
        end = label.anchor - [label.side * 0.25 * font, 0]
        leaders.append(np.array([_tip(name, stage), bend, end]))
    if leaders:
        line = {"line": {"color": chart.style.colours.muted, "width": 0.6}, "opacity": 0.7}
        layer = "above" if names[0].is_place else "below"
        chart.layout["shapes"].append(stage.path(leaders) | line | {"layer": layer})
