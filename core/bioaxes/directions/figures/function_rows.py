"""A matrix whose rows are functions, in colours that run from blue to red."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.directions.figures import words
from bioaxes.figures.cells import draw_cells
from bioaxes.figures.chart import Chart, Spec
from bioaxes.figures.style import DIVERGING, Palette, Style
from bioaxes.figures.text import LINE_HEIGHT, ems, escape, markup, shortened, wrap

SMALLER = 0.88
"""The size of names that take several lines."""


class _Diverging(Style):
    @property
    def colours(self) -> Palette:
        return super().colours._replace(scale=DIVERGING[self.theme])


def draw_rows(
    chart: Chart,
    values: Array,
    terms: pd.DataFrame,
    height: float,
    *,
    limit: float,
    bar: str,
    columns: list[str] | None = None,
) -> None:
    """Draw values from -limit to limit. Without `columns`, they are the terms again."""
    style = chart.style = _Diverging(**asdict(chart.style))
    names = [markup(wrap(f"{n}. {name}", 34)) for n, name in enumerate(terms["name"], 1)]
    on_screen: Spec = {"z": values.round(2).tolist(), "x": columns or names, "y": names}
    on_screen["hovertemplate"] = f"%{{y}}<br>%{{x}}<br><b>{bar} %{{z}}</b><extra></extra>"
    clicks = [words.choosing(term) for term in terms["term"].tolist()]
    chart.layout |= {"meta": {"rows": clicks}, "dragmode": False}
    draw_cells(
        chart,
        np.clip(values / limit + 1, 0, 2) / 2,
        bar=bar,
        bar_length=min(max(height, 10 * style.font), 14 * style.font),
        gap=0 if columns else 1,
        interactive=on_screen,
    )
    chart.layout["coloraxis"] |= {"cmin": -limit, "cmax": limit}
    chart.layout["coloraxis"]["colorbar"]["tickvals"] = [-int(limit), 0, int(limit)]


def name_room(terms: pd.DataFrame, chart: Chart, share: float, below: float) -> tuple[float, float]:
    """Return the names' font, and the width that they get: more in a narrow column of print."""
    style = chart.style
    font = max(
        min(style.font, (chart.room - below - style.font) / len(terms) / 1.15), 0.6 * style.font
    )
    longest = max(
        ems(words.short_name(name) + end) for name, end in terms[["name", "ending"]].values
    )
    share += 0.12 * (style.exported and style.width < 60 * style.font)
    return font, min(longest * font + 12, share * style.width)


def height_for_names(terms: pd.DataFrame, font: float, room: float, style: Style) -> float:
    """Return the height at which no name is cut. On a screen, a tooltip has the rest."""
    if not style.exported:
        return 0
    font *= SMALLER
    lines = max(
        len(wrap(words.short_name(name), (room - 10) / font - ems(end)))
        for name, end in terms[["name", "ending"]].values
    )
    return float(len(terms) * (lines + 0.3) * LINE_HEIGHT * font)


def cell_axis(ticks: dict[int, str] | dict[float, str], count: int, font: float) -> Spec:
    return {
        # Just off the cell's centre, or Plotly would show the tick's text in the tooltip too.
        "tickvals": [at + count / 5000 for at in ticks],
        "ticktext": list(ticks.values()),
        **{"tickfont": {"size": font}, "range": [-0.5, count - 0.5], "fixedrange": True},
        "ticks": "outside",
    }


def name_axis(terms: pd.DataFrame, font: float, room: float, height: float, style: Style) -> Spec:
    ticks, most = {}, max(int(height / len(terms) / (1.25 * font * SMALLER)), 1)
    fits = all(ems(words.short_name(name)) * font <= room - 10 for name in terms["name"])
    font *= SMALLER if most > 1 and not fits else 1
    for row, term in enumerate(terms.to_dict("records")):
        width = (room - 10) / font - ems(term["ending"])
        lines = shortened(words.short_name(term["name"]), width, most)
        colour = style.colours.highlight if term["is_chosen"] else style.colours.ink
        lines[-1] += term["ending"]
        ticks[row] = "<br>".join(f'<span style="color:{colour}">{escape(x)}</span>' for x in lines)
    return cell_axis(ticks, len(terms), font) | {"range": [len(terms) - 0.5, -0.5]}
