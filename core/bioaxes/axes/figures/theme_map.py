"""The map of the cell: themes as islands of axes, and one theme close up."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.figures.axis_dots import HIT, dots, kinds_of, legend_of
from bioaxes.axes.theme_tree import axis_edges, theme_axes, theme_table
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, clickable, strokes
from bioaxes.figures.seating import seat
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, markup, shortened, wrap
from bioaxes.wording import plural

LABEL_LINES = 3
MOST_CLOSE_UP = 48
_ALONG = np.linspace(0, 1, 13)
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def theme_map(
    atlas: Atlas, style: Style, colour: str = "class", hits: "pd.Series[str] | None" = None
) -> Chart:
    """Draw each theme as an island, with its supported axes in the middle.

    `hits` names the axes to light up, the strongest first.
    """
    caption = (
        "Each dot is an axis, large if supported. A theme's axes interact and have similar terms. "
        "Lines join the themes that interact most."
    )
    chart = Chart("Map of the cell", caption, theme_table(atlas), style)
    lit = None if hits is None else hits.index
    themes, axes = atlas.themes, atlas.axes.assign(kind=kinds_of(atlas.axes, colour, lit))
    if themes.empty:
        return chart.say("Themes are made of supported axes, and this run has none.")
    font, width = style.smallest_font, style.width - 2 * PADDING
    below = chart.legend(legend_of(axes["kind"]))
    height = min(chart.room - below, max(0.8 * width, 44 * font**2 * 3 * len(themes) / width))
    strip = _strip(chart, axes, width)

    ties, links = _theme_ties(atlas)
    centres, across, down = seat(ties, width, max(height - strip, 4 * font), aspect=1.25)
    named = pd.Series() if hits is None else hits.groupby(axes["theme"]).first()
    names = (named.get(theme, label) for theme, label in themes["label"].items())
    labels = [_theme_label(name, across / font - 0.8) for name in names]
    text = np.array([len(lines) for lines in labels]) * font * LINE_HEIGHT
    counts = axes["theme"].value_counts().sort_index().to_numpy(int)
    reach = 0.62 * np.sqrt(counts - 0.5) + 0.62
    room = np.minimum(down - text - font / 2, 0.9 * across) / 2
    spacing = float(np.clip((room / reach).min(), 2, 2.2 * font))
    centres[:, 1] += strip + text / 2
    radii = spacing * reach

    placed = axes["theme"].notna()
    rank, own = axes[placed].groupby("theme").cumcount().to_numpy(), axes["theme"].dropna()
    turns = 0.62 * spacing * np.sqrt(rank + 0.5 * (counts[own] > 1))
    offsets = turns * np.array([np.cos(rank * _GOLDEN_ANGLE), np.sin(rank * _GOLDEN_ANGLE)])
    axes.loc[placed, ["x", "y"]] = centres[own] + offsets.T
    is_large = (axes["support"] == support.SUPPORTED) | (axes["kind"] == HIT)
    axes.loc[placed, "size"] = spacing * np.where(is_large[placed], 0.98, 0.6)

    is_lit = themes.index.isin(named.index)
    chart.traces += [*_lines(centres, links, style), _islands(atlas, centres, radii, style)]
    chart.traces += dots(axes, style)
    for theme, (lines, (x, y), bold) in enumerate(zip(labels, centres, is_lit, strict=True)):
        look = (
            {"weight": "bold"} if bold else {} if hits is None else {"color": style.colours.muted}
        )
        label = _label(lines, x, y - radii[theme], style, look)
        chart.layout["annotations"].append(label | clickable(theme=theme))
    return _framed(chart, width, height, below)


def theme_close_up(atlas: Atlas, theme: int, style: Style, colour: str = "class") -> Chart:
    """Draw and name one theme's axes."""
    every = theme_axes(atlas, theme)
    axes = every.head(MOST_CLOSE_UP).assign(kind=kinds_of(every, colour, None))
    caption = "Lines join the axes with the most interactions over chance."
    if len(axes) < len(every):
        caption = f"The {len(axes)} best supported of {len(every)} axes. {caption}"
    table = theme_table(atlas).loc[every.index]
    chart = Chart(f"Theme: {atlas.themes['label'][theme]}", caption, table, style)
    font, width = style.smallest_font, style.width - 2 * PADDING
    below = chart.legend(legend_of(axes["kind"]))
    height = min(chart.room - below, max(200 * font**2 * len(axes) / width, 10 * font))
    edges, expected = axis_edges(atlas, axes.index.to_numpy())
    ties = np.log(np.maximum((edges + 2) / (expected + 2), 1))
    centres, across, down = seat(ties, width, height, aspect=1.6)
    sizes = np.clip(np.sqrt(axes["genes"].to_numpy() / max(axes["genes"].max(), 1)), 0.35, 1)
    lines = int(np.clip(down / font / LINE_HEIGHT - 2, 1, LABEL_LINES))
    axes["size"] = sizes * np.clip(down - (lines + 0.8) * font * LINE_HEIGHT, font, 3 * font)
    centres[:, 1] += lines * font * LINE_HEIGHT / 2
    axes[["x", "y"]] = centres
    chart.traces += _lines(centres, _strongest(ties), style) + dots(axes, style)
    chart.layout["annotations"] = [
        _label(
            shortened(f"{axis['axis']} {axis['label']}", across / font - 1, lines),
            axis["x"],
            axis["y"] - axis["size"] / 2,
            style,
            {} if axis["support"] == support.SUPPORTED else {"color": style.colours.muted},
        )
        | clickable(axis=axis["axis"])
        for axis in axes.to_dict("records")
    ]
    return _framed(chart, width, height, below)


def _strip(chart: Chart, axes: pd.DataFrame, width: float) -> float:
    """Line up the axes without a theme along the bottom, and return the height they take."""
    font, loose = chart.style.smallest_font, axes["theme"].isna()
    chart.layout["annotations"] = []
    if not loose.any():
        return 0
    step, start = 0.62 * font, 5.6 * font
    rows = int(np.ceil(loose.sum() * step / (width - start)))
    column, row = np.divmod(np.arange(loose.sum()), rows)
    axes.loc[loose, ["x", "y"]] = np.column_stack([start + column * step, (rows - row) * step])
    axes.loc[loose, "size"] = np.where(axes["kind"][loose] == HIT, 1.3, 0.85) * step
    title = _label(["No theme"], 0, (rows + 1) * step / 2, chart.style, {})
    title["font"]["color"] = chart.style.colours.muted
    chart.layout["annotations"].append(title | {"xanchor": "left", "yanchor": "middle"})
    return float((rows + 1.5) * step)


def _theme_label(label: str, width: float) -> list[str]:
    """Of a name with two terms, give the first alone if both do not fit."""
    fits = len(wrap(label, width)) <= LABEL_LINES
    return shortened(label if fits else label.partition("; ")[0], width, LABEL_LINES)


def _theme_ties(atlas: Atlas) -> tuple[Array, Array]:
    """Return how much each two themes want to be neighbours, and the lines to draw."""
    links, branch = atlas.theme_links, atlas.themes["branch"].to_numpy()
    excess = np.zeros((len(branch),) * 2)
    excess[links["theme"], links["other"]] = (links["edges"] + 5) / (links["expected_edges"] + 5)
    lines = _strongest(np.log(np.maximum(excess + excess.T, 1)))
    ties = 3 * lines + np.equal.outer(branch, branch) / 2
    np.fill_diagonal(ties, 0)
    return ties, lines


def _strongest(ties: Array) -> Array:
    """Keep about as many of the strongest ties as the matrix has rows, scaled to at most 1."""
    weakest = np.sort(ties, axis=None)[-min(2 * len(ties), ties.size)]
    return np.where(ties >= weakest, ties / max(ties.max(), 1e-9), 0)


def _lines(centres: Array, ties: Array, style: Style) -> list[Spec]:
    traces = []
    for width, chosen in (1, (ties > 0) & (ties < 0.5)), (2.5, ties >= 0.5):
        starts, ends = (centres @ [1, 1j])[np.argwhere(np.triu(chosen)).T, None]
        # The lines are bent, or one would seem to end at a dot that it only passes.
        arcs = starts + (ends - starts) * (_ALONG + 0.4j * _ALONG * (1 - _ALONG))
        traces.append(
            {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False}
            | {"line": {"color": style.colours.faint, "width": width * style.font / 12}}
            | {"x": strokes(arcs.real), "y": strokes(arcs.imag)}
        )
    return traces


def _islands(atlas: Atlas, centres: Array, radii: Array, style: Style) -> Spec:
    counts = atlas.axes["theme"].value_counts().to_dict()
    hovers = [
        f"<b>{markup(wrap(label, 26))}</b><br>{plural(counts[theme], 'axis', 'axes')}"
        for theme, label in enumerate(atlas.themes["label"])
    ]
    marker = {"size": (2 * radii).round(1).tolist(), "color": style.colours.scale[0], "opacity": 1}
    return (
        {"type": "scatter", "mode": "markers", "showlegend": False, "cliponaxis": False}
        | {"x": centres[:, 0].tolist(), "y": centres[:, 1].tolist()}
        | {"marker": marker | {"line": {"color": style.colours.scale[1], "width": 1}}}
        | {"customdata": [{"theme": theme} for theme in range(len(centres))]}
        | {"hovertext": hovers, "hoverinfo": "text"}
    )


def _label(lines: list[str], x: float, y: float, style: Style, look: Spec) -> Spec:
    text = {"text": markup(lines), "font": {"size": style.smallest_font} | look}
    place = {"x": float(x), "y": float(y), "yanchor": "top", "showarrow": False}
    return text | place | {"bgcolor": style.colours.paper, "opacity": 0.94, "borderpad": 0}


def _framed(chart: Chart, width: float, height: float, below: float) -> Chart:
    chart.layout["xaxis"] = HIDDEN_AXIS | {"range": [0, width]}
    chart.layout["yaxis"] = HIDDEN_AXIS | {"range": [0, height]}
    chart.frame(height, bottom=below)
    return chart
