"""The figures and tables about an experiment."""

import threading
from functools import lru_cache

import numpy as np
import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.enrichment import HIT_Q, Enrichment, enrich
from bioaxes.axes.figures.profiles import _bars
from bioaxes.axes.figures.theme_map import theme_map
from bioaxes.axes.settings import AxesView
from bioaxes.errors import SettingError
from bioaxes.export.items import Item, Sheets
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.store.gene_lists import referred
from bioaxes.wording import plural, sentence_case

_one_at_a_time = threading.Lock()


def enrichment(atlas: Atlas, view: AxesView) -> Enrichment:
    if not view.genes:
        raise SettingError("This shows a gene list. Give --genes.", field="genes")
    with _one_at_a_time:
        return _enriched(atlas, view.genes, view.background)


@lru_cache(maxsize=8)
def _enriched(atlas: Atlas, genes: str, background: str) -> Enrichment:
    return enrich(atlas, referred(genes), background=referred(background) if background else None)


def hit_bars(found: Enrichment, axes: pd.DataFrame, style: Style) -> Chart:
    caption = (
        f"{plural(len(found.genes.rows), 'gene')} against a background of {found.drawn_from:,}; "
        f"{plural(len(found.hits), 'axis', 'axes')} hit at q ≤ {HIT_Q}. Numbers are the "
        "list's genes that lie far out on the axis."
    )
    chart = Chart("The axes that the list loads on", caption, found.axes, style)
    texts = found.hits["genes"].map(lambda count: plural(count, "gene"))
    return _bars(chart, axes, -found.hits["q"].map(np.log10), texts, "−log₁₀ q")


def _hit_map(atlas: Atlas, view: AxesView, style: Style) -> Chart:
    hits = enrichment(atlas, view).hits
    names = hits["term"].where(hits["term"] != "", hits["label"]).map(sentence_case)
    chart = theme_map(atlas, style, hits=names)
    chart.caption = "A lit theme is named after its strongest hit. Other dots are the other axes."
    if hits.empty:
        chart.caption = "No axis is a hit, so nothing is lit. Each dot is an axis."
    chart.table = chart.table.join(enrichment(atlas, view).axes[["p", "q"]])
    return chart


def _hit_tables(atlas: Atlas, view: AxesView) -> Sheets:
    found = enrichment(atlas, view)
    return {"hits": found.axes, "unrecognised": pd.DataFrame({"name": found.genes.unrecognised})}


ITEMS = {
    "hits": Item(
        lambda atlas, view, style: hit_bars(enrichment(atlas, view), atlas.axes, style), _hit_tables
    ),
    "hit-map": Item(_hit_map),
}
