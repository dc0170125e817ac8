"""The figures and tables about a gene, a term, another run, or what is new."""

import threading
from functools import lru_cache

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.comparison import Comparison, compare
from bioaxes.axes.discoveries import discoveries
from bioaxes.axes.figures.comparison import beside_chance, flow
from bioaxes.axes.figures.profiles import gene_bars, term_bars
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

_one_at_a_time = threading.Lock()
"""Make calls wait for each other, so that simultaneous ones compute a cached answer once."""
_gene_profile = lru_cache(maxsize=4)(gene_profile)
discoveries_of = lru_cache(maxsize=4)(discoveries)
_term_profile = lru_cache(maxsize=4)(term_profile)


def comparison(atlas: Atlas, view: AxesView) -> Comparison:
    if not view.other:
        raise SettingError("This compares two runs. Give --other.", field="other")
    with _one_at_a_time:
        return compare(atlas, runs.of_kind(Atlas, runs.opened(view.other)), by=view.by)


def gene_of(atlas: Atlas, view: AxesView) -> GeneProfile:
    return _gene_profile(atlas, view.gene, method=view.method)


def term_of(atlas: Atlas, view: AxesView) -> TermProfile:
    return _term_profile(atlas, view.term)


def _symbol(atlas: Atlas, view: AxesView) -> str:
    return str(gene_of(atlas, view).gene["symbol"])


def _term_id(atlas: Atlas, view: AxesView) -> str:
    return str(term_of(atlas, view).term["term"])


def _suggestions(atlas: Atlas, view: AxesView) -> Sheets:
    found = gene_of(atlas, view).suggestions.assign(for_gene=_symbol(atlas, view))
    return {"suggestions": found, "precision": precision_table(atlas)}


def _gene_terms(atlas: Atlas, view: AxesView) -> Sheets:
    return {"terms": gene_of(atlas, view).terms.assign(of_gene=_symbol(atlas, view))}


def _term_genes(atlas: Atlas, view: AxesView) -> Sheets:
    return {"genes": term_of(atlas, view).genes.assign(of_term=_term_id(atlas, view))}


def _flow(atlas: Atlas, view: AxesView, style: Style) -> Chart:
    found = comparison(atlas, view)
    return flow(found, style, view.relation, view.axis, view.other_axis)


def _counterpart(atlas: Atlas, view: AxesView) -> Sheets:
    return {"counterpart": comparison(atlas, view).members(view.needed_axis, view.other_axis)}


ITEMS = {
    "discoveries": Item(sheets=lambda atlas, view: discoveries_of(atlas).tables()),
    "unnamed-axes": Item(sheets=lambda atlas, view: {"unnamed_axes": discoveries_of(atlas).axes}),
    "gene": Item(
        lambda atlas, view, style: gene_bars(gene_of(atlas, view), atlas.axes, style),
        lambda atlas, view: {
            "gene": gene_of(atlas, view).axes.assign(of_gene=_symbol(atlas, view))
        },
        subject=_symbol,
    ),
    "suggestions": Item(sheets=_suggestions, subject=_symbol),
    "gene-terms": Item(sheets=_gene_terms, subject=_symbol),
    "term": Item(
        lambda atlas, view, style: term_bars(term_of(atlas, view), atlas.axes, style),
        subject=_term_id,
    ),
    "term-genes": Item(sheets=_term_genes, subject=_term_id),
    "flow": Item(_flow, tall=True),
    "counterpart": Item(sheets=_counterpart),
    "chance": Item(lambda atlas, view, style: beside_chance(comparison(atlas, view), style)),
    "matches": Item(
        sheets=lambda atlas, view: {"matches": comparison(atlas, view).chosen(view.relation)}
    ),
}
