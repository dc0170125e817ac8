"""The mapped functions' eigengenes: across the samples, and against each other."""

from dataclasses import asdict
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.directions.findings import representatives
from bioaxes.directions.labels import classes_of
from bioaxes.directions.region import Region
from bioaxes.directions.settings import DirectionsView
from bioaxes.figures.cells import COLOUR_BAR, draw_cells
from bioaxes.figures.chart import PADDING, Chart, Spec
from bioaxes.figures.directions import words
from bioaxes.figures.style import Palette, Style
from bioaxes.figures.text import ems, escape, markup, unbroken, wrap

MOST_COLUMNS = 240
LARGEST_Z = 2.5
DIVERGING = {
    "light": ("#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b"),
    "dark": ("#8cc4f2", "#33638f", "#212533", "#a04a44", "#ffab8f"),
}


class _Diverging(Style):
    @property
    def colours(self) -> Palette:
        return super().colours._replace(scale=DIVERGING[self.theme])


def eigengene_heatmap(region: Region, view: DirectionsView, style: Style) -> Chart:
    """Draw functions in the order of their direction, and samples by their label."""
    terms, title = _mapped(region, view), f"Eigengenes{words.where(region)}"
    if terms.empty:
        return Chart(title, "", terms, style).say(words.nothing_passes(region, view.cut))
    values = region.eigengenes(terms.index.tolist()).astype(float)
    table = pd.DataFrame(values.T, columns=terms["term"].tolist())
    table.insert(0, "sample", region.run.samples["sample"].array[region.rows], True)
    order, groups, sorting = _sample_order(region, view)
    starts = _column_starts(groups)
    means = np.add.reduceat(_standardised(values)[:, order], starts, axis=1)
    means /= np.diff(np.r_[starts, len(order)])
    each = (
        f"about {len(order) / len(starts):,.0f} samples' mean" if len(starts) < len(order) else ""
    )
    caption = (
        f"The mapped functions ({words.rule(view.cut)}) in the order of their direction, each "
        f"standardised. Samples are {sorting}; a column is {each or 'one sample'}."
    )
    chart = Chart(title, caption, table, style)
    names = np.asarray(groups)[starts]
    edges = np.r_[0, np.flatnonzero(names[1:] != names[:-1]) + 1, len(starts)]
    font, left = _name_room(terms, chart, share=0.4, below=9 * style.smallest_font)
    width = style.width - 2 * PADDING - left - COLOUR_BAR * style.font
    columns, below = _group_axis(names, edges, width, style)
    height = max(min(chart.room - below - style.font, len(terms) * 2.8 * style.font), 20)
    across = [escape(f"{name} (column {n})".strip()) for n, name in enumerate(names, 1)]
    _draw(chart, means, terms, height, limit=LARGEST_Z, bar="Eigengene (z-score)", columns=across)
    chart.layout |= {"xaxis": columns, "yaxis": _name_axis(terms, region, view, font, left, style)}
    line = {"type": "line", "y0": -0.5, "y1": len(terms) - 0.5}
    line |= {"line": {"color": style.colours.ink, "width": 0.6}}
    cuts = [line | {"x0": x, "x1": x} for x in (edges[1:-1] - 0.5).tolist()]
    chart.layout["shapes"] = chart.layout.get("shapes", []) + cuts
    chart.frame(height, left=left, right=COLOUR_BAR * style.font, top=style.font, bottom=below)
    return chart


def eigengene_correlations(region: Region, view: DirectionsView, style: Style) -> Chart:
    terms, title = _mapped(region, view), f"Correlation of eigengenes{words.where(region)}"
    if terms.empty:
        return Chart(title, "", terms, style).say(words.nothing_passes(region, view.cut))
    scores = _standardised(region.eigengenes(terms.index.tolist()).astype(float))
    values, count = (scores @ scores.T / scores.shape[1]).clip(-1, 1), len(terms)
    table = pd.DataFrame(values, columns=terms["term"].tolist())
    table.insert(0, "term", terms["term"].array, True)
    caption = (
        f"Pearson's r between the mapped functions ({words.rule(view.cut)}) over "
        f"{len(region.rows):,} samples, in the order of their direction. Shared genes raise it."
    )
    chart = Chart(title, caption, table, style)
    terms = terms.assign(ending=[unbroken(f"  {n + 1}") for n in range(count)])
    font, left = _name_room(terms, chart, share=0.45, below=2 * style.font)
    across = style.width - 2 * PADDING - left - COLOUR_BAR * style.font
    height = max(min(chart.room - 3 * style.font, count * 5 * style.font), 20)
    height = min(height, max(across, 1.25 * font * count))
    width = min(across, height)
    _draw(chart, values, terms, height, limit=1, bar="Pearson's r")
    step = int(np.ceil(1.5 * font * count / width))
    ticks = {n: str(n + 1) for n in range(0, count, step)}
    chart.layout["xaxis"] = _axis(ticks, count, font) | {"tickangle": 0}
    chart.layout["yaxis"] = _name_axis(terms, region, view, font, left, style)
    spare = (across - width) / 2
    right = COLOUR_BAR * style.font + spare
    chart.frame(height, left=left + spare, right=right, top=style.font, bottom=2 * style.font)
    return chart


def _mapped(region: Region, view: DirectionsView) -> pd.DataFrame:
    best = representatives(region.significant(view.cut), view.plane)
    return best.sort_values("angle", kind="stable").assign(ending="")


def _standardised(values: Array) -> Array:
    deviations = values.std(axis=1, keepdims=True)
    return np.asarray((values - values.mean(axis=1, keepdims=True)) / np.maximum(deviations, 1e-12))


def _sample_order(region: Region, view: DirectionsView) -> tuple[Array, Any, str]:
    """Go round the embedding as the functions do, class by class if there are classes."""
    run, label = region.run, region.run.find_label(view.label)
    points = run.points[list(view.plane)].to_numpy()[region.rows]
    points = points - points.mean(axis=0)
    turns = np.arctan2(points[:, 1], points[:, 0]) % (2 * np.pi)
    classes = classes_of(run.labels[label]) if label else None
    if classes is None:
        order = np.argsort(run.labels[label].to_numpy()[region.rows] if label else turns)
        sorting = f"sorted by {label or 'their angle around the centre'}"
        return order, pd.Categorical([""] * len(order)), sorting
    classes = classes[region.rows]
    x, y = (np.bincount(classes.codes, along) for along in points.T)
    places = np.arctan2(y, x) % (2 * np.pi) if run.labels[label].dtype.kind != "f" else x * 0
    order = np.lexsort((turns, classes.codes, places[classes.codes]))
    return order, classes[order], f"grouped by {label}"


def _column_starts(groups: pd.Categorical) -> Array:
    """Pool neighbours into columns, never across two classes."""
    edges = np.r_[0, np.flatnonzero(np.diff(groups.codes)) + 1, len(groups)]
    each = np.ceil(len(groups) / MOST_COLUMNS)
    return np.concatenate(
        [
            np.linspace(start, end, max(round((end - start) / each), 1), endpoint=False).astype(int)
            for start, end in pairwise(edges)
        ]
    )


def _draw(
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
    chart.layout |= {"meta": {"terms": terms["term"].tolist()}, "dragmode": False}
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


def _name_room(
    terms: pd.DataFrame, chart: Chart, share: float, below: float
) -> tuple[float, float]:
    """Return the names' font, and the width that they get."""
    style = chart.style
    font = max(
        min(style.font, (chart.room - below - style.font) / len(terms) / 1.15), 0.6 * style.font
    )
    longest = max(
        ems(words.short_name(name) + end) for name, end in terms[["name", "ending"]].values
    )
    return font, min(longest * font + 12, share * style.width)


def _axis(ticks: dict[int, str] | dict[float, str], count: int, font: float) -> Spec:
    return {
        # Just off the cell's centre, or Plotly would show the tick's text in the tooltip too.
        "tickvals": [at + count / 5000 for at in ticks],
        "ticktext": list(ticks.values()),
        **{"tickfont": {"size": font}, "range": [-0.5, count - 0.5], "fixedrange": True},
    }


def _name_axis(
    terms: pd.DataFrame,
    region: Region,
    view: DirectionsView,
    font: float,
    room: float,
    style: Style,
) -> Spec:
    chosen, ticks = region.run.find_term(view.term) if view.term else None, {}
    for row, (term, name, ending) in enumerate(terms[["name", "ending"]].itertuples()):
        (text,) = words.fitted(words.short_name(name), (room - 10) / font - ems(ending), 1)
        lit = f'<span style="color:{style.colours.highlight}">{{}}</span>'
        ticks[row] = (lit if term == chosen else "{}").format(escape(text + ending))
    return _axis(ticks, len(terms), font) | {"range": [len(terms) - 0.5, -0.5]}


def _group_axis(names: Array, edges: Array, width: float, style: Style) -> tuple[Spec, float]:
    """Name the classes, the widest first, as far as there is room. Also return their height."""
    font, middles = style.smallest_font, (edges[:-1] + edges[1:] - 1) / 2
    pixel, sizes = edges[-1] / width, np.diff(edges)
    texts = [words.fitted(str(name), 15, 1)[0] for name in names[edges[:-1]]]
    are_level = all(ems(t) * font * pixel < n for t, n in zip(texts, sizes, strict=True))
    ticks: dict[float, str] = {}
    for group in np.argsort(-sizes, kind="stable"):
        if all(abs(middles[group] - at) > font * pixel for at in ticks):
            ticks[float(middles[group])] = escape(texts[group])
    height = font * (1.5 if are_level else max(map(ems, texts))) + 8
    axis = _axis(dict(sorted(ticks.items())), edges[-1], font)
    return axis | {"tickangle": 0 if are_level else -90}, height
