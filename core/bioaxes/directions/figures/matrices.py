"""The mapped functions' eigengenes: across the samples, and against each other."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.directions.figures import words
from bioaxes.directions.figures.function_rows import (
    cell_axis,
    draw_rows,
    height_for_names,
    name_axis,
    name_room,
)
from bioaxes.directions.findings import representatives
from bioaxes.directions.labels import classes_of
from bioaxes.directions.region import Region
from bioaxes.directions.settings import DirectionsView
from bioaxes.figures.cells import COLOUR_BAR
from bioaxes.figures.chart import PADDING, Chart, Spec
from bioaxes.figures.style import Style
from bioaxes.figures.text import ems, escape, shortened, unbroken

MOST_COLUMNS = 240
LARGEST_Z = 2.5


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
    font, left = name_room(terms, chart, share=0.4, below=9 * style.smallest_font)
    width = style.width - 2 * PADDING - left - COLOUR_BAR * style.font
    columns, below = _group_axis(names, edges, width, style)
    height = max(len(terms) * 2.8 * style.font, height_for_names(terms, font, left, style))
    height = max(min(chart.room - below - style.font, height), 20)
    across = [escape(f"{name} (column {n})".strip()) for n, name in enumerate(names, 1)]
    draw_rows(
        chart, means, terms, height, limit=LARGEST_Z, bar="Eigengene (z-score)", columns=across
    )
    chart.layout |= {"xaxis": columns, "yaxis": name_axis(terms, font, left, height, style)}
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
    font, left = name_room(terms, chart, share=0.45, below=2 * style.font)
    across = style.width - 2 * PADDING - left - COLOUR_BAR * style.font
    height = min(count * 5 * style.font, max(across, 1.25 * font * count))
    height = max(height, height_for_names(terms, font, left, style))
    height = max(min(chart.room - 3 * style.font, height), 20)
    width = min(across, height)
    draw_rows(chart, values, terms, height, limit=1, bar="Pearson's r")
    step = int(np.ceil(1.5 * font * count / width))
    ticks = {n: str(n + 1) for n in range(0, count, step)}
    chart.layout["xaxis"] = cell_axis(ticks, count, font) | {"tickangle": 0}
    chart.layout["yaxis"] = name_axis(terms, font, left, height, style)
    spare = (across - width) / 2
    right = COLOUR_BAR * style.font + spare
    chart.frame(height, left=left + spare, right=right, top=style.font, bottom=2 * style.font)
    return chart


def _mapped(region: Region, view: DirectionsView) -> pd.DataFrame:
    best = representatives(region.distinct(view.cut), view.plane)
    chosen = region.run.find_term(view.term) if view.term else None
    return best.assign(is_chosen=best.index == chosen, ending="").sort_values(
        "angle", kind="stable"
    )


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
        order = np.argsort(
            run.labels[label].to_numpy()[region.rows] if label else turns, kind="stable"
        )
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


def _group_axis(names: Array, edges: Array, width: float, style: Style) -> tuple[Spec, float]:
    """Name the classes, the widest first, as far as there is room. Also return their height."""
    font, middles = style.smallest_font, (edges[:-1] + edges[1:] - 1) / 2
    pixel, sizes = edges[-1] / width, np.diff(edges)
    texts = [shortened(str(name), 30 if style.exported else 15, 1)[0] for name in names[edges[:-1]]]
    are_level = all(ems(t) * font * pixel < n for t, n in zip(texts, sizes, strict=True))
    ticks: dict[float, str] = {}
    for group in np.argsort(-sizes, kind="stable"):
        if all(abs(middles[group] - at) > font * pixel for at in ticks):
            ticks[float(middles[group])] = escape(texts[group])
    height = font * (1.5 if are_level else max(map(ems, texts))) + 8
    axis = cell_axis(dict(sorted(ticks.items())), edges[-1], font)
    return axis | {"tickangle": 0 if are_level else -90}, height
