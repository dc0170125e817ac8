"""The Lin heatmap of one axis, readable from one term to hundreds."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise, product

import numpy as np

from bioaxes.arrays import Array
from bioaxes.axes.atlas import Atlas
from bioaxes.figures.cells import COLOUR_BAR, draw_cells
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, axis_title
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, ems, escape, markup, plural, unbroken, wrap

LARGEST_CELL = 9.5
"""In font sizes, like the two below."""
CELL_FOR_VALUE = 2.3
CELL_FOR_NAME = 6
NAMES_SHARES = 0.42, 0.54, 0.64
"""How much of the width the names may take, in the order tried."""
MOST_STRETCH = 1.3


@dataclass(frozen=True)
class _Fit:
    """How the matrix and its names share the room."""

    width: float
    height: float
    font: float
    names: dict[int, list[str]]
    """The lines of each row that is named."""


def lin_heatmap(atlas: Atlas, axis: int, style: Style, lit: Collection[str] = ()) -> Chart:
    """Draw the similarity of an axis's terms. The terms in `lit` stand out."""
    row, similarity = atlas.axis(axis), atlas.similarity(axis)
    terms = atlas.terms_of(axis).set_index("term").loc[similarity.index]
    count, names = len(terms), terms["name"].tolist()
    measure = "Lin similarity" if atlas.dataset.report.in_ontology else "Gene overlap (Jaccard)"
    table = similarity.reset_index()
    table.insert(1, "name", names)
    table = table.assign(axis=axis, support=row["support"], support_q=row["support_q"])
    shown = plural(count, "term") if count == row["terms"] else f"{count:,} best-supported terms"
    chart = Chart(axis_title(row), f"{measure} of its {shown}, clustered.", table, style)
    if not count:
        chart.caption = "No term is attached to this axis."
        return chart.say("With no terms, there is nothing to compare.")

    if count == 1:
        chart.caption = (
            f"One term, so no pairs to compare. {terms['genes_on_axis'].iloc[0]} of its "
            f"{terms['genes'].iloc[0]} genes are on this axis."
        )

    is_lit = similarity.index.isin(lit)
    priority = np.lexsort((terms["overlap_p"].to_numpy(), ~is_lit))
    numbered = [name + unbroken(f"  {number}") for number, name in enumerate(names, 1)]
    fit = _fit(numbered, priority, chart)
    if len(fit.names) < count:
        chart.caption += " Named: the best-supported term of each stretch."
        fit = _fit(numbered, priority, chart)
    columns, below = _column_labels(names, fit, chart)
    if columns[0] != ["1"]:  # Rows need numbers only to be found among the columns.
        fit = replace(fit, names={at: _unnumbered(lines) for at, lines in fit.names.items()})

    values, cell = similarity.to_numpy(), min(fit.width, fit.height) / count
    categories = [markup(wrap(f"{n}. {name}", 34)) for n, name in enumerate(names, 1)]
    hover = f"%{{y}}<br>%{{x}}<br><b>{measure} %{{z:.2f}}</b><extra></extra>"
    draw_cells(
        chart,
        values,
        bar=measure,
        bar_length=min(max(fit.height, 9 * style.font), 16 * style.font),
        gap=1 if cell >= 9 else 0,
        interactive={"x": categories, "y": categories, "hovertemplate": hover},
    )
    chart.layout["xaxis"] = _edge(columns, count, fit.font, is_lit, style) | {"tickangle": 0}
    chart.layout["yaxis"] = _edge(fit.names, count, fit.font, is_lit, style)
    chart.layout["yaxis"]["range"].reverse()
    if cell >= CELL_FOR_VALUE * style.smallest_font * 0.9:
        chart.traces.append(_values(values, min(cell / CELL_FOR_VALUE, 1.2 * style.font), style))
        for edge in "xy":
            span = chart.layout[f"{edge}axis"]["range"]
            chart.layout[f"{edge}axis"]["fixedrange"] = True
            chart.layout[f"{edge}axis2"] = HIDDEN_AXIS | {"overlaying": edge, "range": span}
    if is_lit.any():
        chart.layout.setdefault("shapes", []).extend(_veil(is_lit, style))

    needed = max(ems(line) for lines in fit.names.values() for line in lines) * fit.font + 10
    spare = max(style.width - 2 * PADDING - fit.width - needed - COLOUR_BAR * style.font, 0)
    left = needed + spare / 2
    right = style.width - 2 * PADDING - fit.width - left
    chart.frame(fit.height, left=left, right=right, top=fit.font, bottom=below)
    return chart


def _fit(names: list[str], priority: Array, chart: Chart) -> _Fit:
    """Name every row if some wording, font and split allow it; otherwise as many as fit."""
    style, count = chart.style, len(names)
    across = style.width - 2 * PADDING - COLOUR_BAR * style.font - 10
    tallest = max(chart.room - 3.2 * style.font, 60)
    short = [_abbreviated(name) for name in names]
    fonts = np.linspace(style.font, style.smallest_font, 3).tolist()
    options = product([names, short], fonts, NAMES_SHARES) if count * fonts[-1] < tallest else []
    stretched = []
    for wording, font, share in options:
        width = across - min(max(map(ems, wording)) * font + 1, share * across)
        width = min(width, count * LARGEST_CELL * style.font, tallest)
        lines = [wrap(name, (across - width) / font) for name in wording]
        most = max(len(a) + len(b) for a, b in pairwise([lines[0], *lines, lines[-1]])) / 2
        needed = count * font * (1.1 if most == 1 else most * LINE_HEIGHT + 0.15)
        roomy = min(count * font * 1.5, tallest)
        fit = _Fit(width, max(width, needed, roomy), font, dict(enumerate(lines)))
        if needed <= min(tallest, MOST_STRETCH * width):
            return fit
        if needed <= tallest:
            stretched.append(fit)
    if stretched:
        return min(stretched, key=lambda fit: fit.height / fit.width)

    font, width = style.smallest_font, min(across * (1 - NAMES_SHARES[1]), tallest)
    height = min(tallest, max(1.9 * width, 24 * style.font))
    line = font * LINE_HEIGHT * count / height
    named: dict[int, list[str]] = {}
    for row in priority.tolist():
        own = wrap(short[row], (across - width) / font)
        inside = min(row, count - 1 - row) + 0.5 >= (len(own) / 2 - 0.75) * line
        if inside and all(
            abs(row - at) >= (len(own) + len(x)) / 2 * line for at, x in named.items()
        ):
            named[row] = own
    return _Fit(width, height, font, dict(sorted(named.items())))


def _abbreviated(name: str) -> str:
    return re.sub(r"\b(?:(pos)itive |(neg)ative )?regulation of", _shorter, name)


def _shorter(match: re.Match[str]) -> str:
    sign = match[1] or match[2]
    return f"{sign}. reg. of" if sign else "reg. of"


def _column_labels(names: list[str], fit: _Fit, chart: Chart) -> tuple[dict[int, list[str]], float]:
    """Name the columns if they are wide enough, or else number them. Also return their height."""
    cell = fit.width / len(names) / fit.font
    lines = [wrap(name, cell - 0.5) for name in names] if cell >= CELL_FOR_NAME else []
    height = max(map(len, lines), default=0) * fit.font * LINE_HEIGHT + 8
    whole_words = all(ems(word) < cell - 0.5 for name in names for word in name.split())
    if lines and whole_words and fit.height + height + fit.font <= chart.room:
        return dict(enumerate(lines)), max(height, 9 * fit.font - fit.height)
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 500) if step * cell >= 1.7 + (step > 2))
    numbers = (
        range(1, len(names) + 1, step) if step < 5 else [1, *range(step, len(names) + 1, step)]
    )
    return {n - 1: [str(n)] for n in numbers}, max(2 * fit.font, 9 * fit.font - fit.height)


def _unnumbered(lines: list[str]) -> list[str]:
    return [*lines[:-1], lines[-1].rpartition(unbroken("  "))[0]]


def _edge(labels: dict[int, list[str]], count: int, font: float, lit: Array, style: Style) -> Spec:
    def text(row: int) -> str:
        if not lit.any():
            return markup(labels[row])
        colour = style.colours.highlight if lit[row] else style.colours.muted
        return "<br>".join(f'<span style="color:{colour}">{escape(x)}</span>' for x in labels[row])

    return {
        "type": "linear" if style.vector else "category",
        "range": [-0.5, count - 0.5],
        # Just off the cell's centre, or Plotly would show the tick's text in the tooltip too.
        "tickvals": [row + count / 5000 for row in labels],
        "ticktext": [text(row) for row in labels],
        "tickfont": {"size": font},
        "ticks": "outside",
    }


def _values(values: Array, font: float, style: Style) -> Spec:
    rows, columns = np.indices(values.shape).reshape(2, -1).tolist()
    flat, colours = values.ravel().tolist(), style.colours
    # Its own numeric axes: on category axes these positions would become new categories.
    return {
        "type": "scatter",
        "mode": "text",
        "x": columns,
        "y": rows,
        "text": [f"{value:.2f}" for value in flat],
        "textfont": {
            "size": font,
            "color": [colours.paper if v > 0.62 else colours.ink for v in flat],
        },
        "hoverinfo": "skip",
        "xaxis": "x2",
        "yaxis": "y2",
    }


def _veil(lit: Array, style: Style) -> list[Spec]:
    """Fade the rows and columns that are not lit."""
    edges = (np.flatnonzero(np.diff(np.r_[True, lit, True])) - 0.5).reshape(-1, 2).tolist()
    end = len(lit) - 0.5
    rows = "".join(f"M-0.5,{a}H{end}V{b}H-0.5Z" for a, b in edges)
    columns = "".join(f"M{a},-0.5H{b}V{end}H{a}Z" for a, b in edges)
    veil = {"type": "path", "fillcolor": style.colours.paper, "opacity": 0.45, "line": {"width": 0}}
    return [veil | {"path": path} for path in (rows, columns) if path]
