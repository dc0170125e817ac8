"""The samples as dots, coloured by a label, a gene or a function's eigengene."""

from dataclasses import dataclass

import numpy as np

from bioaxes.arrays import Array
from bioaxes.directions.figures import key
from bioaxes.directions.figures.stage import Stage
from bioaxes.directions.figures.words import short_name
from bioaxes.directions.labels import UNLABELLED, classes_of
from bioaxes.directions.region import Region
from bioaxes.directions.settings import BY_LABEL, DirectionsView
from bioaxes.figures.chart import Chart, Spec
from bioaxes.figures.style import Style
from bioaxes.figures.text import escape, shortened

MOST_DOTS = 20_000
"""Beyond this, only the topmost dot of each small square is drawn. It would hide the others."""
MOST_NAMED = 3000
"""More dots than this are drawn by WebGL on a screen, and their tooltips name no sample."""
BAR_HEIGHT = 3.8


@dataclass(frozen=True)
class Colouring:
    title: str = ""
    values: Array | None = None
    """A measure of each of the region's samples; or else their `codes` among the `entries`."""
    codes: Array | None = None
    entries: tuple[key.Entry, ...] = ()
    legend: tuple[Spec, ...] = ()
    height: float = 0


def colouring(region: Region, view: DirectionsView, style: Style) -> Colouring:
    run, label = region.run, region.run.find_label(view.label)
    classes = classes_of(run.labels[label]) if label else None
    entries = [] if classes is None else key.entries(classes, region.rows, style)
    legend, height = key.legend(label, entries, style)
    bar = BAR_HEIGHT * style.smallest_font
    # On a screen, a click must not move the map.
    steady = max(height, bar) if not style.titled else bar
    gene = run.find_gene(view.gene) if view.gene else None
    term = run.find_term(view.term) if view.term else None
    if gene is not None and view.colour != BY_LABEL:
        units = run.summary["units"] if run.factors is None else "expression, normalised"
        title = f"{run.all_genes['symbol'][gene]} {units}"
        return Colouring(title, region.expression(gene), height=steady)
    if term is not None and term in region.terms.index and view.colour != BY_LABEL:
        title = f"the eigengene of {run.all_sets['name'][term]}"
        return Colouring(title, region.eigengenes([term])[0], height=steady)
    if classes is not None:
        codes = classes.codes[region.rows]
        return Colouring(label, None, codes, tuple(entries), tuple(legend), max(height, steady))
    values = run.labels[label].to_numpy(float)[region.rows] if label else None
    return Colouring(label, values, height=steady)


def draw_samples(chart: Chart, stage: Stage, region: Region, plane: str, colour: Colouring) -> None:
    style, run = chart.style, region.run
    pixels = stage.pixels(run.points[list(plane)].to_numpy())
    is_outside = np.linalg.norm(pixels, axis=1) < stage.radius - 2
    is_outside[region.rows] = False
    size = float(np.clip(0.62 * stage.radius / np.sqrt(len(region.rows)), 2, stage.radius / 32))
    others = np.flatnonzero(is_outside)
    others = others[_visible(pixels[others], size)]
    order = np.random.default_rng(0).permutation(len(region.rows))
    if colour.values is not None:
        order = order[np.argsort(np.nan_to_num(colour.values[order], nan=-np.inf), kind="stable")]
    order = order[_visible(pixels[region.rows[order]], size)]
    are_many = len(order) + len(others) > MOST_NAMED
    kind = "scattergl" if are_many and not style.vector else "scatter"

    def dots(rows: Array, marker: Spec, hover: str = "") -> Spec:
        trace = {"type": kind, "mode": "markers", **stage.at(pixels[rows]), "hoverinfo": "skip"}
        trace |= {"marker": {"size": size, **marker}, "unselected": {"marker": {"opacity": 0.25}}}
        if hover and not style.vector:
            del trace["hoverinfo"]
            if not are_many:
                trace["text"] = [escape(name) for name in run.samples["sample"].iloc[rows].tolist()]
                hover += "<br>%{text}"
            trace["hovertemplate"] = f"{hover}<extra></extra>"
        return trace

    chart.traces.append(dots(others, {"color": style.colours.grid}))
    if colour.values is not None:
        is_known = ~np.isnan(colour.values[order])
        if not is_known.all():
            unknown = region.rows[order[~is_known]]
            chart.traces.append(dots(unknown, {"color": style.colours.grid}, "No value"))
        marker = {"color": _rounded(colour.values[order[is_known]]), "coloraxis": "coloraxis"}
        chart.traces.append(dots(region.rows[order[is_known]], marker, "<b>%{marker.color}</b>"))
        chart.layout["coloraxis"] = _colour_axis(colour.values, stage, style)
        chart.layout["annotations"].append(_bar_title(colour.title, stage, style.smallest_font))
    elif colour.codes is not None:
        # The unlabelled samples go underneath, and then the largest classes.
        for entry in sorted(colour.entries, key=lambda own: (own.name != UNLABELLED, -own.count)):
            own = region.rows[order[np.isin(colour.codes[order], entry.classes)]]
            name = escape(entry.name).replace("%", "&#37;")
            marker = {"color": entry.colour, "symbol": entry.symbol}
            chart.traces.append(dots(own, marker, f"<b>{name}</b>"))
        chart.layout["annotations"] += colour.legend
    else:
        chart.traces.append(dots(region.rows[order], {"color": style.colours.scale[2]}, "Sample"))


def _rounded(values: Array) -> list[float]:
    """Round to four digits of the largest value, to keep the figure small."""
    largest = np.abs(values).max(initial=0) or 1
    return list(values.astype(float).round(max(3 - int(np.floor(np.log10(largest))), 0)).tolist())


def _visible(pixels: Array, size: float) -> Array:
    """Return the dots to draw, of those given from the bottom one to the top one."""
    kept, square = np.arange(len(pixels)), size / 2
    while len(kept) > MOST_DOTS:
        x, y = ((pixels - pixels.min(axis=0)) / square).astype(int).T
        topmost = np.full((x.max() + 1, y.max() + 1), -1)
        topmost[x, y] = np.arange(len(pixels))
        kept, square = np.sort(topmost[topmost >= 0]), 1.25 * square
    return kept


def _bar_title(title: str, stage: Stage, font: float) -> Spec:
    """Title the colour bar. Plotly's own title would overlap the bar in small type."""
    name = short_name(title.removeprefix("the ")) if title.startswith("the ") else title
    text = escape(shortened(name, 0.9 * stage.width / font, 1)[0])
    place = {"xref": "paper", "x": 0.5, "yref": "paper", "y": 0, "yanchor": "top", "borderpad": 0}
    return place | {"text": text, "font": {"size": font}, "showarrow": False}


def _colour_axis(values: Array, stage: Stage, style: Style) -> Spec:
    known = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
    low = float(known.min())
    low = 0.0 if 0 < low < known.max() / 50 else low
    # A few extreme samples would leave all others pale.
    high = float(np.percentile(known[known > low], 98)) if known.max() > low else low + 1
    colours, font = style.colours, style.smallest_font
    stops = [colours.faint, *colours.scale[2:]]
    bar: Spec = {
        **{"orientation": "h", "x": 0.5, "yanchor": "top", "ypad": 0, "outlinewidth": 0},
        "y": -1.7 * font / stage.height,
        **{"lenmode": "pixels", "len": 18 * font, "thickness": 0.7 * font},
        **{"tickvals": [low, high], "tickfont": {"size": font}},
        "ticktext": [f"{low:.3g}", f"{'≥ ' * bool(known.max() > high)}{float(f'{high:.3g}'):g}"],
    }
    scale = [[number / (len(stops) - 1), colour] for number, colour in enumerate(stops)]
    return {"colorscale": scale, "cmin": low, "cmax": high, "colorbar": bar}
