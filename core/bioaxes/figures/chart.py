"""A figure with its words and its numbers."""

import json
import math
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from bioaxes.arrays import Array
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, ems, markup, wrap

Spec = dict[str, Any]
"""Plotly's JSON. Building it directly skips validation that would triple a click's time."""

PADDING = 6
HIDDEN_AXIS = {"visible": False, "fixedrange": True}


@dataclass
class Chart:
    title: str
    caption: str
    table: pd.DataFrame
    """The numbers behind the figure."""
    style: Style
    traces: list[Spec] = field(default_factory=list)
    layout: Spec = field(default_factory=dict)

    @property
    def room(self) -> float:
        """The height that is left for the plot and its labels."""
        return self.style.height - self._heading_height() - 2 * PADDING

    def frame(
        self, height: float, *, left: float = 0, right: float = 0, top: float = 0, bottom: float = 0
    ) -> None:
        """Size the figure around a plot of this height, with these margins for labels."""
        top, bottom = top + PADDING + self._heading_height(), bottom + PADDING
        margin = {"l": left + PADDING, "r": right + PADDING, "t": top, "b": bottom}
        self.layout |= {
            "width": self.style.width,
            "height": max(round(top + height + bottom), 10),
            "margin": margin | {"autoexpand": False},
        }

    def legend(self, names: list[str]) -> float:
        """Put a legend in the figure's bottom left corner, and return its height."""
        style, lines = self.style, 1
        widths = [ems(name) * style.font + 48 for name in names]
        if sum(widths) > style.width:  # Plotly then sets the entries in columns of one width.
            lines = math.ceil(len(names) / max(style.width // max(widths), 1))
        self.layout["showlegend"] = True
        self.layout["legend"] = {
            "orientation": "h",
            **{"xref": "container", "x": 0, "xanchor": "left"},
            **{"yref": "container", "y": 0, "yanchor": "bottom"},
            "itemsizing": "constant",
            "traceorder": "normal",
            "bgcolor": "rgba(0,0,0,0)",
            "maxheight": style.height,
        }
        return lines * max(style.font * LINE_HEIGHT + 4, 19) + 8

    def say(self, message: str) -> "Chart":
        """Show a message in place of a plot."""
        lines = wrap(message, (self.style.width - 40) / self.style.font)
        text = {"text": markup(lines), "showarrow": False, "xref": "paper", "yref": "paper"}
        self.layout |= {"xaxis": HIDDEN_AXIS, "yaxis": HIDDEN_AXIS, "annotations": [text]}
        self.frame(40 + len(lines) * self.style.font * LINE_HEIGHT)
        return self

    @property
    def spec(self) -> Spec:
        layout = {"showlegend": False, "template": self.style.template(), **self.layout}
        layout["annotations"] = [*layout.get("annotations", []), *self._heading()]
        return {"data": self.traces, "layout": layout}

    @property
    def figure(self) -> go.Figure:
        return go.Figure(self.spec)

    def _heading_parts(self) -> list[tuple[list[str], float]]:
        style, width = self.style, self.style.width - 4 * PADDING
        if not style.titled:
            return []
        # Bold type runs wider.
        title = wrap(self.title, width / (style.font * 1.15 * 1.1)), style.font * 1.15
        caption = wrap(self.caption, width / (style.font * 0.92)), style.font * 0.92
        return [title, caption] if style.captioned else [title]

    def _heading_height(self) -> float:
        return sum(len(lines) * size * LINE_HEIGHT + 4 for lines, size in self._heading_parts())

    def _heading(self) -> list[Spec]:
        margin, above, notes = self.layout["margin"], float(PADDING), []
        looks = {"weight": "bold"}, {"color": self.style.colours.muted}
        for (lines, size), look in zip(self._heading_parts(), looks, strict=False):
            notes.append(
                {"text": markup(lines), "font": {"size": size, **look}, "showarrow": False}
                | {"xref": "paper", "x": 0, "xanchor": "left", "xshift": PADDING - margin["l"]}
                | {"yref": "paper", "y": 1, "yanchor": "top", "yshift": margin["t"] - above + 2}
                | {"align": "left", "borderpad": 0}
            )
            above += len(lines) * size * LINE_HEIGHT + 3
        return notes


def strokes(rows: Array) -> list[float | None]:
    """Join rows of coordinates, with the gap at which Plotly lifts the pen."""
    return [at for row in rows.round(1).tolist() for at in (*row, None)]


def clickable(**target: Any) -> Spec:
    """Make an annotation lead to an `axis`, a map's `group` or a changed `query`."""
    return {"captureevents": True, "name": json.dumps(target)}
