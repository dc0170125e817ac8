"""The Lin heatmap of one axis."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.common_ground import common_ground, has_own_terms, partner_overlap
from bioaxes.axes.term_similarity import axis_similarity, check_measure, term_similarity
from bioaxes.axes.wording import axis_title
from bioaxes.figures.cells import span_of
from bioaxes.figures.chart import Chart
from bioaxes.figures.matrix import draw_matrix
from bioaxes.figures.style import Style
from bioaxes.figures.text import unbroken
from bioaxes.semantics.lin import jaccard
from bioaxes.semantics.measure_names import IN_NATS, TERM_MEASURES
from bioaxes.semantics.term_measures import clustered
from bioaxes.wording import plural

GENE_OVERLAP = "Gene overlap (Jaccard)"


def lin_heatmap(
    atlas: Atlas, axis: int, style: Style, lit: Collection[str] = (), measure: str = "lin"
) -> Chart:
    """Draw how alike an axis's terms are, by any of `TERM_MEASURES`. Those in `lit` stand out.

    An axis with too few terms shows what its members have in common.
    """
    check_measure(atlas, measure)
    row, in_ontology = atlas.axis(axis), atlas.dataset.report.in_ontology
    chart = Chart(axis_title(row), "", pd.DataFrame(), style)
    title = f"{TERM_MEASURES[measure]} similarity" if in_ontology else GENE_OVERLAP
    if has_own_terms(row):
        similarity, terms = axis_similarity(atlas, axis, measure), atlas.terms_of(axis)
        terms = terms[["term", "name"]][terms["term"].isin(similarity.index)]
        order = pd.Index(terms["term"]).get_indexer(similarity.index)
        which = "terms" if len(terms) == row["terms"] else "best-supported terms"
        chart.caption = f"{title} of its {len(terms):,} {which}, clustered."
        _draw_terms(chart, terms, order, similarity.to_numpy(), title, lit, measure)
    else:
        _draw_common_ground(chart, atlas, axis, title, lit, measure)
    chart.table = chart.table.assign(axis=axis, support=row["support"], support_q=row["support_q"])
    return chart


def _draw_common_ground(
    chart: Chart, atlas: Atlas, axis: int, title: str, lit: Collection[str], measure: str
) -> None:
    row, found = atlas.axis(axis), common_ground(atlas, axis)
    rows = found.rows.index.to_numpy()
    attached = f"only {plural(row['terms'], 'term')}" if row["terms"] else "no term"
    if found.kind == "partners":
        which = "its" if len(rows) == row["members"] else f"the {len(rows)} leading of its"
        chart.caption = (
            f"The share of their partners that {which} {row['members']} members have in common. "
            f"They share too few terms to compare, and the test attached {attached}."
        )
        _draw_members(chart, found.rows, partner_overlap(atlas, rows), lit)
        return
    if found.kind == "tested terms":
        values, kind = term_similarity(atlas, rows, measure), f"{atlas.annotation_type} terms"
    else:
        values, kind = jaccard(atlas.dataset.naming_sets.genes, rows, rows), "terms, of any type,"
        title, measure = GENE_OVERLAP, ""
    chart.caption = (
        f"{title} of the {len(rows)} {kind} that its members share most. "
        f"They were not chosen by the test, which attached {attached}."
    )
    order = clustered(values)
    shares = found.rows["members"].map(lambda count: unbroken(f" ({count}/{row['members']})"))
    terms = found.rows.assign(share=shares)
    _draw_terms(chart, terms, order, values[np.ix_(order, order)], title, lit, measure)


def _draw_terms(
    chart: Chart,
    ranked: pd.DataFrame,
    order: Array,
    values: Array,
    title: str,
    lit: Collection[str],
    measure: str,
) -> None:
    """`ranked` has the best-supported term first, and `values` has them in `order`."""
    terms = ranked.iloc[order]
    chart.table = _table(terms.filter(["term", "name", "source", "members"]), values)
    names, is_lit = terms["name"] + terms.get("share", ""), terms["term"].isin(lit).to_numpy()
    draw_matrix(
        chart,
        values,
        names.tolist(),
        measure=title,
        priority=np.lexsort((order, ~is_lit)),
        is_lit=is_lit,
        if_crowded=" Named: the best-supported term of each stretch.",
        span=span_of(np.append(values, 0)) if measure in IN_NATS else (0, 1),
    )


def _draw_members(chart: Chart, ranked: pd.DataFrame, values: Array, lit: Collection[str]) -> None:
    order = clustered(values)
    genes, values = ranked.iloc[order], values[np.ix_(order, order)]
    chart.table = _table(genes[["gene", "symbol"]], values)
    # The diagonal's 1 would leave all other cells pale.
    values = np.where(np.eye(len(values), dtype=bool), np.nan, values)
    draw_matrix(
        chart,
        values,
        genes["symbol"].tolist(),
        measure="Shared partners (Jaccard)",
        priority=np.argsort(order, kind="stable"),
        is_lit=genes["gene"].isin(lit).to_numpy(),
        if_crowded=" Named: the leading member of each stretch.",
        span=span_of(np.append(values, 0)),
        symbols=True,
    )


def _table(rows: pd.DataFrame, values: Array) -> pd.DataFrame:
    """Put the matrix beside its rows' names. The first of their columns heads its columns."""
    matrix = pd.DataFrame(values, columns=rows.iloc[:, 0].tolist())
    return pd.concat([rows.reset_index(drop=True), matrix], axis=1)
