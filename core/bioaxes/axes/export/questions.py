"""The figures and tables about a gene, a term, a gene list or another run."""

import threading
from functools import lru_cache

import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.comparison import Comparison, compare
from bioaxes.axes.enrichment import Enrichment, enrich
from bioaxes.axes.figures.comparison import beside_chance, flow
from bioaxes.axes.figures.profiles import gene_bars, hit_bars, term_bars
from bioaxes.axes.figures.theme_map import theme_map
from bioaxes.axes.profiles import (
    GeneProfile,
    TermProfile,
    gene_profile,
    precision_table,
    term_profile,
)
from bioaxes.axes.settings import AxesView
from bioaxes.errors import SettingError
from bioaxes.export.items import Item, Sheets
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.store import runs
from bioaxes.store.gene_lists import referred
from bioaxes.wording import sentence_case

_one_at_a_time = threading.Lock()
"""Make calls wait for each other, so that simultaneous ones compute a cached answer once."""
_gene_profile = lru_cache(maxsize=4)(gene_profile)
_term_profile = lru_cache(maxsize=4)(term_profile)


def enrichment(atlas: Atlas, view: AxesView) -> Enrichment:
    if not view.genes:
        raise SettingError("This shows a gene list. Give --genes.", field="genes")
    with _one_at_a_time:
        return _enriched(atlas, view.genes, view.background)


@lru_cache(maxsize=8)
def _enriched(atlas: Atlas, genes: str, background: str) -> Enrichment:
    return enrich(atlas, referred(genes), background=referred(background) if background else None)


def comparison(atlas: Atlas, view: AxesView) -> Comparison:
    if not view.other:
        raise SettingError("This compares two runs. Give --other.", field="other")
    with _one_at_a_time:
        return compare(atlas, runs.of_kind(Atlas, runs.opened(view.other)), by=view.by)


def gene_of(atlas: Atlas, view: AxesView) -> GeneProfile:
    return _gene_profile(atlas, view.gene, method=view.method)


def term_of(atlas: Atlas, view: AxesView) -> TermProfile:
    return _term_profile(atlas, view.term)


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


def _suggestions(atlas: Atlas, view: AxesView) -> Sheets:
    found = gene_of(atlas, view)
    return {"suggestions": found.suggestions, "precision": precision_table(atlas)}


ITEMS = {
    "hits": Item(
        lambda atlas, view, style: hit_bars(enrichment(atlas, view), atlas.axes, style), _hit_tables
    ),
    "hit-map": Item(_hit_map),
    "gene": Item(lambda atlas, view, style: gene_bars(gene_of(atlas, view), atlas.axes, style)),
    "suggestions": Item(sheets=_suggestions),
    "gene-terms": Item(sheets=lambda atlas, view: {"terms": gene_of(atlas, view).terms}),
    "term": Item(lambda atlas, view, style: term_bars(term_of(atlas, view), atlas.axes, style)),
    "term-genes": Item(sheets=lambda atlas, view: {"genes": term_of(atlas, view).genes}),
    "flow": Item(
        lambda atlas, view, style: flow(comparison(atlas, view), style, view.relation, view.axis),
        tall=True,
    ),
    "chance": Item(lambda atlas, view, style: beside_chance(comparison(atlas, view), style)),
    "matches": Item(
        sheets=lambda atlas, view: {"matches": comparison(atlas, view).chosen(view.relation)}
    ),
}
