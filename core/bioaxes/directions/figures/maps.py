"""The embedding with its functions' arrows, or with its ring of genes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.directions.figures import words
from bioaxes.directions.figures.key import leads_to
from bioaxes.directions.figures.ring import GAP, place_labels
from bioaxes.directions.figures.samples import Colouring, colouring, draw_samples
from bioaxes.directions.figures.stage import Stage
from bioaxes.directions.findings import PER_SECTOR, SECTORS, angles, representatives
from bioaxes.directions.region import Region
from bioaxes.directions.settings import LEVEL, DirectionsView
from bioaxes.figures.chart import PADDING, Chart, Spec
from bioaxes.figures.style import Style
from bioaxes.figures.text import markup
from bioaxes.wording import plural

Record = dict[Any, Any]
MOST_EXPLAINED = 1000
"""Only this many of the strongest dots get a tooltip. The others lie hidden under them."""


@dataclass(frozen=True)
class _Marks:
    """What stands on the circle: functions, or genes."""

    dots: pd.DataFrame
    strengths: Array
    """From 0 to 1."""
    named: pd.DataFrame
    """Best first."""
    chosen: int | None
    text: Callable[[Record], str]
    hover: Callable[[Record], str]
    query: Callable[[Record], dict[str, str]]
    circle_share: float
    """The most of the width that the circle may take."""


def function_map(region: Region, view: DirectionsView, style: Style) -> Chart:
    """Draw an arrow for each sector's best functions, and a dot for each significant one."""
    passing, colour = region.significant(view.cut), colouring(region, view, style)
    chosen = region.run.find_term(view.term) if view.term else None
    named = _with_chosen(representatives(passing, view.plane), region.terms, chosen, view.plane)
    caption = words.nothing_passes(region, view.cut)
    if len(passing):
        caption = (
            f"Dots on the circle: {plural(len(passing), 'function')} with {words.rule(view.cut)}, "
            f"larger for smaller p. Arrows: the best {PER_SECTOR} in each of {SECTORS} sectors."
        )
    if view.cut == "p_published":
        caption += " This p is circular: random sets pass it too often."
    if region.name and chosen in named.index and chosen in region.whole.terms.index:
        caption += " Dotted: the chosen function's direction in all samples."
    chart = Chart(f"Functions{words.where(region)}", caption, named, style)
    p = passing["p_published" if view.cut == "p_published" else "p"].to_numpy()
    marks = _Marks(
        passing,
        np.clip(-np.log10(p) / 2.7 - 0.48, 0, 1),
        named,
        chosen,
        text=lambda term: "(n.s.) " * (term[view.cut] >= LEVEL) + words.short_name(term["name"]),
        hover=words.term_hover,
        query=lambda term: {"term": term["term"], "gene": ""},
        circle_share=0.58,
    )
    stage = _draw(chart, region, view, colour, marks)
    ends = named[list(view.plane)].to_numpy() * stage.radius
    arrows = stage.arrows(ends[named.index != chosen], style.colours.ink, 0.08 * style.font, 0.6)
    chart.layout["shapes"].append(arrows)
    if chosen in named.index:
        _draw_chosen(chart, stage, named.loc[chosen], view.plane)
    return chart


def gene_ring(region: Region, view: DirectionsView, style: Style) -> Chart:
    """Draw every informative gene on the circle, and name each sector's strongest."""
    genes, colour = region.genes, colouring(region, view, style)
    chosen = region.run.find_gene(view.gene) if view.gene else None
    named = _with_chosen(representatives(genes, view.plane), genes, chosen, view.plane)
    caption = (
        f"Each of {len(genes):,} informative genes lies where it rises most, larger for higher r. "
        f"Named: the strongest {PER_SECTOR} in each of {SECTORS} sectors."
    )
    table = genes.assign(angle=angles(genes, view.plane))
    chart = Chart(f"Genes{words.where(region)}", caption, table, style)
    marks = _Marks(
        genes,
        (genes["r"] / genes["r"].max()).to_numpy() ** 2,
        named,
        chosen,
        text=lambda gene: gene["symbol"],
        hover=words.gene_hover,
        query=lambda gene: {"gene": gene["gene"]},
        circle_share=0.7,
    )
    stage = _draw(chart, region, view, colour, marks)
    if chosen in named.index:
        _draw_chosen(chart, stage, named.loc[chosen], view.plane)
    return chart


def _with_chosen(
    best: pd.DataFrame, every: pd.DataFrame, chosen: int | None, plane: str
) -> pd.DataFrame:
    if chosen not in every.index or chosen in best.index:
        return best
    return pd.concat([representatives(every[every.index == chosen], plane), best])


def _draw(
    chart: Chart, region: Region, view: DirectionsView, colour: Colouring, marks: _Marks
) -> Stage:
    style, run = chart.style, region.run
    if colour.title:
        chart.caption += f" Colour: {colour.title}."
    across, up = (run.summary["coordinates"]["xyz".index(axis)] for axis in view.plane)
    if run.points.shape[1] == 3:
        chart.caption += f" Across: {across}; up: {up}. What points away falls short."
    elif style.titled:
        chart.caption += f" Across: {across}; up: {up}."
    width, font = style.width - 2 * PADDING, style.smallest_font
    height = max(min(chart.room - colour.height, width), 8 * font)
    radius = min(height / 2 - (GAP + 0.5) * font, marks.circle_share * width / 2)
    height = min(height, 2 * radius + 14 * font)
    points = run.points[list(view.plane)].to_numpy()[region.rows]
    stage = Stage.around(points, width, height, radius)
    shapes = stage.circle(style.colours.faint, SECTORS)
    chart.layout |= stage.axes() | {"annotations": [], "shapes": shapes, "dragmode": "lasso"}
    chart.layout["meta"] = {"plane": view.plane}
    draw_samples(chart, stage, region, view.plane, colour)
    chart.traces.append(_dots(marks, stage, view.plane, style))
    _draw_labels(chart, stage, marks, view.plane)
    chart.frame(height, bottom=colour.height)
    return stage


def _dots(marks: _Marks, stage: Stage, plane: str, style: Style) -> Spec:
    colours, weakest_first = style.colours, marks.dots.iloc[::-1]
    sizes = (0.3 + 0.6 * marks.strengths[::-1]) * style.font
    marker = {"size": sizes.round(1).tolist(), "color": colours.ink, "opacity": 0.6}
    trace = {
        "type": "scatter",
        "mode": "markers",
        **stage.at(weakest_first[list(plane)].to_numpy() * stage.radius),
        "marker": marker | {"line": {"color": colours.paper, "width": 0.5}},
    }
    if style.vector:
        return trace
    records = weakest_first.tail(MOST_EXPLAINED).to_dict("records")
    silent = len(weakest_first) - len(records)
    return trace | {
        "hoverinfo": ["skip"] * silent + ["text"] * len(records),
        "hovertext": [""] * silent + [marks.hover(record) for record in records],
        "customdata": [None] * silent + [{"query": marks.query(record)} for record in records],
    }


def _draw_labels(chart: Chart, stage: Stage, marks: _Marks, plane: str) -> None:
    colours, records = chart.style.colours, marks.named.to_dict("records")
    # Short names, such as gene symbols, leave room for larger type.
    is_short = all(len(marks.text(record)) < 14 for record in records)
    font = chart.style.font if is_short or stage.radius > 300 else chart.style.smallest_font
    texts = [marks.text(record) for record in records]
    labels, leaders = place_labels(texts, marks.named["angle"].to_numpy(), stage, font), []
    for label in labels:
        record, is_chosen = records[label.number], marks.named.index[label.number] == marks.chosen
        edge = "left" if label.side == 1 else "right"
        chart.layout["annotations"].append(
            {"text": markup(label.lines), "showarrow": False, "borderpad": 0, "borderwidth": 0}
            | {"font": {"size": font, "color": colours.highlight if is_chosen else colours.ink}}
            | {**stage.at(label.anchor), "xanchor": edge, "align": edge, "yanchor": "middle"}
            | leads_to(marks.hover(record), **marks.query(record))
        )
        tip = np.array([record[axis] for axis in plane]) * stage.radius
        turn = np.radians(record["angle"])
        bend = np.array([np.cos(turn), np.sin(turn)]) * (stage.radius + 0.6 * font)
        leaders.append(np.array([tip, bend, label.anchor - [label.side * 0.25 * font, 0]]))
    if leaders:
        line = {"line": {"color": colours.muted, "width": 0.6}, "opacity": 0.7, "layer": "below"}
        chart.layout["shapes"].append(stage.path(leaders) | line)


def _draw_chosen(chart: Chart, stage: Stage, chosen: Any, plane: str) -> None:
    """In a region, a broken line shows where the same function points in all samples."""
    colour = chart.style.colours.highlight
    end = chosen[list(plane)].to_numpy(float) * stage.radius
    chart.layout["shapes"].append(stage.arrows(end[None], colour, 0.17 * chart.style.font))
    whole = np.array([chosen.get(f"global_{axis}", np.nan) for axis in plane], float)
    if np.isfinite(whole).all():
        line = {"line": {"color": colour, "width": 1.5, "dash": "dot"}}
        chart.layout["shapes"].append(stage.path([np.outer([0, stage.radius], whole)]) | line)
