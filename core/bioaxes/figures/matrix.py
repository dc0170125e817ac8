"""A square matrix with names on its edges, readable from one row to hundreds."""

from dataclasses import dataclass, replace
from itertools import pairwise, product

import numpy as np

from bioaxes.arrays import Array
from bioaxes.figures.cells import COLOUR_BAR, draw_cells
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, abbreviated, ems, escape, markup, unbroken, wrap

LARGEST_CELL = 9.5
"""In font sizes, like the two below."""
CELL_FOR_VALUE = 2.3
CELL_FOR_NAME = 6
NAMES_SHARES = 0.42, 0.54, 0.64
"""How much of the width the names may take, in the order tried."""
MOST_STRETCH = 1.3
LONGEST_SYMBOL = 12


@dataclass(frozen=True)
class _Fit:
    """How the matrix and its names share the room."""

    width: float
    height: float
    font: float
    names: dict[int, list[str]]
    """The lines of each row that is named."""


def draw_matrix(
    chart: Chart,
    values: Array,
    names: list[str],
    *,
    measure: str,
    priority: Array,
    is_lit: Array,
    if_crowded: str,
    span: tuple[float, float] = (0, 1),
    symbols: bool = False,
) -> Chart:
    """Draw the matrix. If not all rows can be named, those first in `priority` are, and the caption
    gains `if_crowded`. `symbols` are short names, which may stand upright under the columns."""
    style, count = chart.style, len(names)
    if is_lit.any() and style.exported:
        chart.caption += " Coloured names are those that were searched for."
    upright = min(max(map(ems, names)), LONGEST_SYMBOL) * style.font + 10 if symbols else 0
    numbered = [name + unbroken(f"  {number}") for number, name in enumerate(names, 1)]
    numbered = names if symbols else numbered
    fit = _fit(numbered, priority, chart, upright)
    if len(fit.names) < count:
        chart.caption += if_crowded
        fit = _fit(numbered, priority, chart, upright)
    columns, below = _column_labels(names, fit, chart)
    turned = symbols and fit.width / count < upright
    if symbols:
        columns, below = fit.names, upright if turned else 2 * fit.font
    # Rows are numbered only if the columns show numbers in place of names.
    elif columns[0] != ["1"]:
        fit = replace(fit, names={at: _unnumbered(lines) for at, lines in fit.names.items()})

    cell = min(fit.width, fit.height) / count
    # Plotly would merge rows of one name.
    plain = symbols and len(set(names)) == count
    categories = [markup(wrap(x if plain else f"{n}. {x}", 34)) for n, x in enumerate(names, 1)]
    hover = f"%{{y}}<br>%{{x}}<br><b>{measure} %{{z:.2f}}</b><extra></extra>"
    draw_cells(
        chart,
        values,
        bar=measure,
        bar_length=min(max(fit.height, 9 * style.font), 16 * style.font),
        gap=1 if cell >= 9 else 0,
        interactive={"x": categories, "y": categories, "hovertemplate": hover},
        span=span,
    )
    chart.layout["xaxis"] = _edge(columns, count, fit.font, is_lit, style)
    chart.layout["xaxis"]["tickangle"] = -90 if turned else 0
    chart.layout["yaxis"] = _edge(fit.names, count, fit.font, is_lit, style)
    chart.layout["yaxis"]["range"].reverse()
    if cell >= CELL_FOR_VALUE * style.smallest_font * 0.9:
        font = min(cell / CELL_FOR_VALUE, 1.2 * style.font)
        chart.traces.append(_values(values, span, font, style))
        for edge in "xy":
            reach = chart.layout[f"{edge}axis"]["range"]
            chart.layout[f"{edge}axis"]["fixedrange"] = True
            chart.layout[f"{edge}axis2"] = HIDDEN_AXIS | {"overlaying": edge, "range": reach}
    if is_lit.any() and not style.exported:  # Faded cells would contradict the colour bar.
        chart.layout.setdefault("shapes", []).extend(_veil(is_lit, style))

    needed = max(ems(line) for lines in fit.names.values() for line in lines) * fit.font + 10
    spare = max(style.width - 2 * PADDING - fit.width - needed - COLOUR_BAR * style.font, 0)
    left = needed + spare / 2
    right = style.width - 2 * PADDING - fit.width - left
    chart.frame(fit.height, left=left, right=right, top=fit.font, bottom=below)
    return chart


def _fit(names: list[str], priority: Array, chart: Chart, upright: float) -> _Fit:
    """Name every row if some wording, font and split allow it; otherwise as many as fit."""
    style, count = chart.style, len(names)
    across = style.width - 2 * PADDING - COLOUR_BAR * style.font - 10
    tallest = max(chart.room - max(3.2 * style.font, upright + style.font), 60)
    short = [abbreviated(name) for name in names]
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
    most_lines = max(len(wrap(name, (across - width) / font)) for name in short)
    useful = max(Style.stretch * width, count * font * LINE_HEIGHT * most_lines)
    height = min(tallest, max(min(style.stretch * width, useful), 24 * style.font))
    if upright:
        width = height = min(across - upright, tallest)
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


def _values(values: Array, span: tuple[float, float], font: float, style: Style) -> Spec:
    rows, columns = np.indices(values.shape).reshape(2, -1).tolist()
    flat, colours = values.ravel().tolist(), style.colours
    dark, spec = span[0] + 0.62 * (span[1] - span[0]), ".2f" if max(map(abs, span)) < 10 else ".3g"
    # Its own numeric axes: on category axes these positions would become new categories.
    return {
        "type": "scatter",
        "mode": "text",
        "x": columns,
        "y": rows,
        "text": ["" if np.isnan(value) else format(value, spec) for value in flat],
        "textfont": {
            "size": font,
            "color": [colours.paper if v > dark else colours.ink for v in flat],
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
