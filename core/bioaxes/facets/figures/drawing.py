"""Networks whose every node is labelled, alone or side by side. Places are in pixels."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import networkx as nx
import numpy as np

from bioaxes.arrays import Array
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, strokes
from bioaxes.figures.graph_layout import place_in_slots
from bioaxes.figures.seating import shorten_ties
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, ems, markup, shortened

PANEL_WIDTH, PANEL_SHAPE = 30, 0.85
"""The least width of a panel in font sizes, and its greatest height over its width."""


@dataclass(frozen=True)
class Drawing:
    """A graph, with each node's looks in the order of its nodes."""

    graph: nx.Graph
    colour: str
    places: Array
    """x and y, from the centre."""
    sizes: Array
    labels: list[list[str]]
    hovers: list[str]
    queries: list[dict[str, Any]]
    """What a click changes in the address."""
    lit: int | None


@dataclass(frozen=True)
class Panel:
    title: str
    subtitle: str
    colour: str
    draw: Callable[[float, float], Drawing | None]
    """Given a width and a height, it returns a drawing that fits them."""


def cells(width: float, height: float, across: float, down: float) -> Array:
    """Return the centres of cells of at least this size, laid like bricks."""
    columns, rows = max(int(width / across), 2), max(int(height / down), 2)
    y, x = np.indices((rows, columns)).reshape(2, -1)
    left, up = x + (y % 2) / 2 - (columns - 1) / 2, (rows - 1) / 2 - y
    centres: Array = np.column_stack([left * width / columns, up * height / rows])
    return centres[np.flatnonzero((y % 2 == 0) | (x < columns - 1))]


def untangled(graph: nx.Graph, slots: Array) -> Array:
    """Place the nodes, then swap them for as long as that shortens the edges."""
    places = place_in_slots(graph, slots)
    free = slots[~(slots[:, None] == places).all(axis=2).any(axis=1)]
    places = np.vstack([places, free])
    links = np.zeros((len(slots), len(slots)))
    links[: len(graph), : len(graph)] = nx.to_numpy_array(graph, weight=None)
    return shorten_ties(places, links, power=2)[: len(graph)]


def alone(chart: Chart, draw: Callable[[float, float], Drawing]) -> Chart:
    width = chart.style.width - 2 * PADDING
    height = min(chart.room, 1.2 * width)
    _paint(chart, draw(width, height), width / 2, -height / 2)
    return _framed(chart, width, height)


def side_by_side(chart: Chart, panels: Sequence[Panel], nothing: str = "") -> Chart:
    """Draw a grid of titled panels. One without a drawing says `nothing`."""
    style, font = chart.style, chart.style.font
    width = style.width - 2 * PADDING
    columns = min(max(int(width / font / PANEL_WIDTH), 1), 3)
    rows, across = math.ceil(len(panels) / columns), width / columns
    down, notes = min(chart.room / rows, PANEL_SHAPE * across), []
    down = max(down, 14 * font)
    for number, panel in enumerate(panels):
        left, top = number % columns * across, -(number // columns) * down
        start = {
            "showarrow": False,
            "xanchor": "left",
            "yanchor": "top",
            "x": left,
            "align": "left",
        }
        room = across / font - 1
        title = {"text": markup(shortened(panel.title, room / 1.1, 1)), "y": top}
        notes.append(start | title | {"font": {"weight": "bold", "color": panel.colour}})
        subtitle = {"text": markup(shortened(panel.subtitle, room / 0.9, 1)), "y": top - 1.3 * font}
        notes.append(
            start | subtitle | {"font": {"size": 0.9 * font, "color": style.colours.muted}}
        )
        middle = left + across / 2 - font / 2, top - down / 2 - font
        if drawing := panel.draw(across - font, down - 4.4 * font):
            _paint(chart, drawing, *middle)
        else:
            notes.append({"text": nothing, "x": middle[0], "y": middle[1], "showarrow": False})
    chart.layout["annotations"] = notes
    return _framed(chart, width, rows * down)


def _framed(chart: Chart, width: float, height: float) -> Chart:
    chart.layout["xaxis"] = HIDDEN_AXIS | {"range": [0, width]}
    chart.layout["yaxis"] = HIDDEN_AXIS | {"range": [-height, 0]}
    chart.frame(height)
    return chart


def _paint(chart: Chart, drawing: Drawing, x: float, y: float) -> None:
    style, lit = chart.style, [node == drawing.lit for node in drawing.graph]
    font, colours, places = (
        style.smallest_font,
        style.colours,
        np.add(drawing.places, (x, y)).round(1),
    )
    heights = np.array([len(lines) for lines in drawing.labels]) * font * LINE_HEIGHT
    widths = np.array([max(map(ems, lines)) for lines in drawing.labels]) * font
    middles = places[:, 1] - drawing.sizes / 2 - heights / 2 - 1
    points = {"type": "scatter", "x": places[:, 0].tolist(), "cliponaxis": False}
    points |= {"hovertext": drawing.hovers, "hoverinfo": "text"}
    points["customdata"] = [{"query": query} for query in drawing.queries]
    marker = {
        "size": drawing.sizes.round(1).tolist(),
        "color": drawing.colour,
        "opacity": 1,
        "line": {
            "color": [colours.ink if on else colours.paper for on in lit],
            "width": [2.2 if on else 1 for on in lit],
        },
    }
    labels = {
        "mode": "text",
        "y": middles.round(1).tolist(),
        "text": [markup(lines) for lines in drawing.labels],
        "textfont": {
            "size": font,
            "color": [colours.highlight if on else colours.ink for on in lit],
        },
    }
    chart.traces += [
        _edges(drawing.graph, places @ [1, 1j], style),
        _backing(np.column_stack([places[:, 0], middles, widths / 2, heights / 2]), colours.paper),
        points | {"mode": "markers", "y": places[:, 1].tolist(), "marker": marker},
        points | labels,
    ]


def _edges(graph: nx.Graph, places: Array, style: Style) -> Spec:
    """Bend the edges that would run through a third node, and so seem to end at it.

    The places are complex numbers.
    """
    start, end = (places[rows] for rows in np.triu(nx.to_numpy_array(graph)).nonzero())
    length = np.abs(end - start)
    heading = (end - start) / length
    seen = (places[:, None] - start) / heading
    in_the_way = (seen.real > 1) & (seen.real < length - 1) & (np.abs(seen.imag) < style.font / 2)
    bend = in_the_way.any(axis=0) * heading * np.where(heading.real < 0, -1j, 1j) * style.font
    path = np.column_stack([start, (start + end) / 2 + bend, end])
    line = {"color": style.colours.faint, "width": 1 if len(start) < 150 else 0.6}
    trace = {"type": "scatter", "mode": "lines", "hoverinfo": "skip"}
    trace_line = {"line": line | {"shape": "spline", "simplify": False}}
    return trace | trace_line | {"x": strokes(path.real), "y": strokes(path.imag)}


def _backing(boxes: Array, colour: str) -> Spec:
    """Fade the edges behind labels. Each box is a centre, and half its width and height."""
    x = strokes(boxes[:, [0]] + boxes[:, [2]] * [-1, 1, 1, -1])
    y = strokes(boxes[:, [1]] + boxes[:, [3]] * [-1, -1, 1, 1])
    filled = {"fill": "toself", "fillcolor": colour, "opacity": 0.72, "hoverinfo": "skip"}
    return {"type": "scatter", "mode": "none", "x": x, "y": y} | filled
