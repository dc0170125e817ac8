"""The figures and tables about an experiment."""

import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.experiment.figures.dots import dot_plot
from bioaxes.axes.experiment.figures.painted import painted_map, painted_network
from bioaxes.axes.experiment.figures.ranks import along_the_ranking
from bioaxes.axes.experiment.figures.volcano import volcano
from bioaxes.axes.experiment.report import report_html
from bioaxes.axes.experiment.result import Enrichment
from bioaxes.axes.experiment.running import enrich
from bioaxes.axes.settings import AxesView
from bioaxes.errors import SettingError
from bioaxes.export.items import Item, Sheets
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.store import analyses
from bioaxes.store.gene_lists import referred, referred_together

_one_at_a_time = threading.Lock()
"""Make calls wait for each other, so that simultaneous ones compute a cached answer once."""


def question(view: AxesView) -> dict[str, str]:
    """Return the parts of a view that determine an analysis."""
    stated = view.model_dump(include=set(analyses.QUESTION), exclude_defaults=True)
    return {name: str(value) for name, value in stated.items()}


def enrichment(atlas: Atlas, view: AxesView) -> Enrichment:
    if not view.genes:
        raise SettingError("This shows a gene list. Give --genes.", field="genes")
    with _one_at_a_time:
        return _enriched(atlas, AxesView.checked(question(view)))


@lru_cache(maxsize=4)
def _enriched(atlas: Atlas, view: AxesView) -> Enrichment:
    sets = referred(view.sets) if view.sets else None
    if not isinstance(sets, Path | None):
        raise SettingError("--sets takes a file of gene sets, such as a GMT.", field="sets")
    return enrich(
        atlas,
        referred_together(view.genes),
        background=referred(view.background) if view.background else None,
        sets=sets,
        column=view.column,
        cutoff=view.cutoff,
        choose=view.choose,
    )


def finding(found: Enrichment, view: AxesView) -> "pd.Series[Any]":
    return found.finding(view.condition, view.direction, view.axis, view.term)


FIGURES: dict[str, Callable[[Enrichment, AxesView, Style], Chart]] = {
    "hits": lambda found, view, style: dot_plot(found, style),
    "volcano": lambda found, view, style: volcano(found, found.condition(view.condition), style),
    "hit-map": lambda found, view, style: painted_map(
        found, found.condition(view.condition), style
    ),
    "hit-ranks": lambda found, view, style: along_the_ranking(found, finding(found, view), style),
    "hit-network": lambda found, view, style: painted_network(found, finding(found, view), style),
}


def plot(found: Enrichment, item: str, options: dict[str, Any]) -> go.Figure:
    if item not in FIGURES:
        raise SettingError(f"There is no figure '{item[:40]}'. Choose from {', '.join(FIGURES)}.")
    looks = {name: options.pop(name) for name in ("width", "height", "theme") if name in options}
    return FIGURES[item](found, AxesView.checked(options), Style(**looks)).figure


def _item(figure: str = "", sheets: Callable[[Enrichment, AxesView], Sheets] | None = None) -> Item:
    def draw(atlas: Atlas, view: AxesView, style: Style) -> Chart:
        return FIGURES[figure](enrichment(atlas, view), view, style)

    return Item(
        draw if figure else None,
        (lambda atlas, view: sheets(enrichment(atlas, view), view)) if sheets else None,
        tall=figure == "hits",
        reports=lambda atlas, view: enrichment(atlas, view).account,
    )


def _of_condition(table: pd.DataFrame, view: AxesView) -> pd.DataFrame:
    return table[table["condition"] == view.condition] if view.condition else table


def _report(atlas: Atlas, view: AxesView) -> bytes:
    saved = analyses.find(atlas.record.id, question(view))
    return report_html(enrichment(atlas, view), saved.name if saved else "").encode()


ITEMS = {name: _item(name) for name in FIGURES} | {
    "hits": _item(
        "hits",
        lambda found, view: {
            "hits": found.hits,
            "terms": found.term_hits,
            "entries": found.entries,
        },
    ),
    "hit-axes": _item(sheets=lambda found, view: {"hits": _of_condition(found.hits, view)}),
    "hit-terms": _item(sheets=lambda found, view: {"terms": _of_condition(found.term_hits, view)}),
    "entries": _item(sheets=lambda found, view: {"entries": found.entries}),
    "candidates": _item(
        sheets=lambda found, view: {
            "candidates": found.candidates_of(*found.side(view.condition, view.direction))
        }
    ),
    "hit-report": Item(files={"html": _report}, reports=_item().reports),
}
