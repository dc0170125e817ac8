"""The embedding with its functions' arrows, or with its ring of genes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.directions.figures import words
from bioaxes.directions.figures.circle import Name, draw_circle
from bioaxes.directions.figures.key import leads_to
from bioaxes.directions.figures.samples import colouring
from bioaxes.directions.figures.stage import Stage
from bioaxes.directions.findings import PER_SECTOR, SECTORS, angles, representatives
from bioaxes.directions.region import Region
from bioaxes.directions.settings import LEVEL, DirectionsView
from bioaxes.figures.chart import Chart, Spec
from bioaxes.figures.style import Style
from bioaxes.figures.text import unbroken
from bioaxes.wording import plural, sentence_case

Record = dict[Any, Any]
MOST_EXPLAINED = 1000
"""Only this many of the strongest dots get a tooltip. The others lie hidden under them."""
DEPTH_COLOURS = {"light": "#9a5b00", "dark": "#f0b860"}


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
    """Draw an arrow for each sector's best findings, and a dot for each significant function."""
    passing, distinct = region.significant(view.cut), region.distinct(view.cut)
    chosen = region.run.find_term(view.term) if view.term else None
    every = region.terms.assign(alike=0)
    named = _with_chosen(representatives(distinct, view.plane), every, chosen, view.plane)
    caption = words.nothing_passes(region, view.cut)
    if len(passing):
        caption = (
            f"Dots on the circle: {plural(len(passing), 'function')} with {words.rule(view.cut)}, "
            f"larger for smaller p. Arrows: the best {PER_SECTOR} in each of {SECTORS} sectors"
            f"{', with (+n) that share their genes' * bool(named['alike'].any())}."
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
        text=lambda term: "(n.s.) " * (term[view.cut] >= LEVEL) + words.with_alike(term),
        hover=words.term_hover,
        query=lambda term: words.choosing(term["term"]),
        circle_share=0.58,
    )
    stage = _draw(chart, region, view, marks)
    ends = named[list(view.plane)].to_numpy() * stage.radius
    arrows = stage.arrows(ends[named.index != chosen], style.colours.ink, 0.08 * style.font, 0.6)
    chart.layout["shapes"].append(arrows)
    if chosen in named.index:
        _draw_chosen(chart, stage, named.loc[chosen], view.plane)
    return chart


def gene_ring(region: Region, view: DirectionsView, style: Style) -> Chart:
    """Draw every informative gene on the circle, and name each sector's strongest."""
    genes = region.genes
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
        query=lambda gene: {"gene": gene["gene"], "colour": ""},
        circle_share=0.7,
    )
    stage = _draw(chart, region, view, marks)
    if chosen in named.index:
        _draw_chosen(chart, stage, named.loc[chosen], view.plane)
    return chart


def _with_chosen(
    best: pd.DataFrame, every: pd.DataFrame, chosen: int | None, plane: str
) -> pd.DataFrame:
    if chosen not in every.index or chosen in best.index:
        return best
    return pd.concat([representatives(every[every.index == chosen], plane), best])


def _draw(chart: Chart, region: Region, view: DirectionsView, marks: _Marks) -> Stage:
    style, depth = chart.style, _depth(region, view.plane, chart.style)
    names = [
        Name(
            marks.text(record),
            np.array([record[axis] for axis in view.plane]),
            style.colours.highlight if row == marks.chosen else style.colours.ink,
            leads_to(marks.hover(record), **marks.query(record)),
        )
        for row, record in zip(marks.named.index, marks.named.to_dict("records"), strict=True)
    ]
    if depth:
        names.insert(0, depth)
        done = ", which was divided out," * (region.run.factors is not None)
        chart.caption += f" Dashed: where {words.depth_name(region.run)}{done} rises."
    colour = colouring(region, view, style)
    stage = draw_circle(chart, region, view.plane, colour, names, marks.circle_share)
    chart.traces.append(_dots(marks, stage, view.plane, style))
    if depth:
        end, width = depth.at * stage.radius, 0.11 * style.font
        dashes = {"line": {"color": depth.colour, "width": width, "dash": "4px,3px"}}
        chart.layout["shapes"].append(stage.path([np.array([[0, 0], 0.9 * end])]) | dashes)
        chart.layout["shapes"].append(stage.arrows(end[None], depth.colour, width, start=0.9))
    return stage


def _depth(region: Region, plane: str, style: Style) -> Name | None:
    if region.depth is None:
        return None
    direction, r = region.depth
    at, hover = direction[["xyz".index(axis) for axis in plane]], words.depth_hover(region.run, r)
    text = f"{sentence_case(words.depth_name(region.run))} {unbroken(f'(r = {r:.2f})')}"
    return Name(text, at, DEPTH_COLOURS[style.theme], {"hovertext": hover})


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


def _draw_chosen(chart: Chart, stage: Stage, chosen: Any, plane: str) -> None:
    """In a region, a broken line shows where the same function points in all samples."""
    colour = chart.style.colours.highlight
    end = chosen[list(plane)].to_numpy(float) * stage.radius
    chart.layout["shapes"].append(stage.arrows(end[None], colour, 0.17 * chart.style.font))
    whole = np.array([chosen.get(f"global_{axis}", np.nan) for axis in plane], float)
    if np.isfinite(whole).all():
        line = {"line": {"color": colour, "width": 1.5, "dash": "dot"}}
        chart.layout["shapes"].append(stage.path([np.outer([0, stage.radius], whole)]) | line)
