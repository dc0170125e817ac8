"""A matrix of values, drawn as coloured cells."""

import numpy as np
from plotly.colors import sample_colorscale

from bioaxes.arrays import Array
from bioaxes.figures.chart import Chart, Spec
from bioaxes.figures.style import Style

COLOUR_BAR = 5.2
"""The width that the colour bar needs, in font sizes."""


def draw_cells(
    chart: Chart,
    values: Array,
    *,
    bar: str,
    bar_length: float,
    gap: float,
    interactive: Spec,
    span: tuple[float, float] = (0, 1),
) -> None:
    """Draw cell (row, column) at x = column and y = row, with a colour bar titled `bar`.

    `interactive` holds what only a screen needs, such as names for tooltips. `span` is the
    range of the colours, and a cell of NaN stays blank.
    """
    style, (low, high) = chart.style, span
    chart.layout["coloraxis"] = colour_axis(style, style.colours.scale, span, bar, bar_length)
    scale = chart.layout["coloraxis"]["colorscale"]
    if style.vector:
        shares = np.clip((values - low) / (high - low), 0, 1)
        chart.layout["shapes"] = _shapes(shares, scale, style.colours.paper if gap else None, gap)
        unseen = {"color": [0], "coloraxis": "coloraxis", "opacity": 0}
        chart.traces.append(
            {"type": "scatter", "x": [0], "y": [0], "mode": "markers", "marker": unseen}
        )
    else:
        rounded = values.astype(float).round(3).astype(object)
        rounded[np.isnan(values)] = None
        cells = {"type": "heatmap", "z": rounded.tolist()}
        chart.traces.append(
            cells | {"coloraxis": "coloraxis", "xgap": gap, "ygap": gap} | interactive
        )


def colour_axis(
    style: Style, stops: tuple[str, ...], span: tuple[float, float], title: str, length: float
) -> Spec:
    """Return a colour scale over `span`, with its bar to the right of the plot."""
    low, high = span
    bar = {
        "title": {"text": title, "side": "right", "font": {"size": style.font}},
        **{"lenmode": "pixels", "len": length, "thickness": 0.8 * style.font},
        **{"x": 1, "xpad": 0.7 * style.font, "y": 1, "yanchor": "top", "ypad": 0},
        **{"outlinewidth": 0, "tickfont": {"size": 0.9 * style.font}},
        "tickvals": [low, (low + high) / 2, high],
    }
    scale = [[number / (len(stops) - 1), colour] for number, colour in enumerate(stops)]
    return {"colorscale": scale, "cmin": low, "cmax": high, "colorbar": bar}


def span_of(values: Array) -> tuple[float, float]:
    """Return round limits around the values of a measure that is not confined to 0 to 1."""
    known = values[np.isfinite(values)]
    low, high = (float(known.min()), float(known.max())) if known.size else (0, 1)
    step = 10.0 ** np.floor(np.log10(max((high - low) or abs(high), 1e-9) / 2))
    low = np.floor(low / step) * step
    return round(low, 12), round(max(np.ceil(high / step) * step, low + step), 12)


def _shapes(values: Array, scale: list[list[object]], border: str | None, gap: float) -> list[Spec]:
    """Draw one path for each colour, so that 10,000 cells stay a small file."""
    percents = np.rint(values * 100)
    levels = np.unique(percents[np.isfinite(percents)])
    shapes = []
    for level, colour in zip(levels, sample_colorscale(scale, levels / 100), strict=True):
        corners = np.argwhere(percents == level) - 0.5
        path = "".join(f"M{x},{y}H{x + 1}V{y + 1}H{x}Z" for y, x in corners.tolist())
        # Without a hairline of their own colour, cells show seams in PDF viewers.
        line = {"color": border or colour, "width": gap or 0.25}
        shapes.append(
            {"type": "path", "path": path, "fillcolor": colour, "line": line, "layer": "below"}
        )
    return shapes
