"""One axis's terms, members and keywords as tables."""

from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import row_members
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.neighbourhood import MEMBER, genes_around, naming_genes
from bioaxes.axes.search import lit_genes, lit_terms
from bioaxes_dashboard.components.basics import notice
from bioaxes_dashboard.components.grid import column, grid, number, words
from bioaxes_dashboard.databases import GENE_PAGE, term_page
from bioaxes_dashboard.state import Place, link


def term_table(place: Place, axis: int) -> Any:
    atlas = place.atlas
    terms = atlas.terms_of(axis)
    if terms.empty:
        why = "The test attached none here: it gives each term to one axis at most. "
        return notice("No terms", why + "The heatmap shows what the members have in common.")
    columns = [
        words("name", "Term"),
        column("term", "ID", width=90, cellRenderer="LinkCell"),
        number("q", "q", 56, "p-value"),
        number("genes", "Genes", 50, tip="term_genes"),
        number("genes_on_axis", "On axis", 58),
        number("overlap_p", "Overlap p", 72, "p-value"),
    ]
    if panel := len(atlas.dataset.taxa):
        out_of: dict[str, Any] = {
            "cellRenderer": "OutOfCell",
            "cellRendererParams": {"total": panel},
        }
        columns.append(number("conservation_degree", "Taxa", 44, tip="term_taxa", **out_of))
    if (terms["term"] == terms["name"]).all():
        del columns[1]
    columns.append(_stays(atlas))
    terms = terms.assign(
        link=pd.array([term_page(term) for term in terms["term"].tolist()], "str"),
        profile=[link("term", run=place.run, term=term) for term in terms["term"].tolist()],
    )
    lit = terms["term"].isin(lit_terms(atlas, axis, place.highlight))
    return _lit_first("term-table", terms.assign(lit=lit), columns)


def gene_table(place: Place, axis: int) -> Any:
    """List the ranked members, and below them, paler, the genes that are only near the axis."""
    atlas, listed = place.atlas, row_members(naming_genes(place.atlas), axis)
    genes = genes_around(atlas, axis)
    genes = genes.assign(
        profile=[link("gene", run=place.run, gene=gene) for gene in genes["gene"].tolist()],
        text=atlas.dataset.gene_texts,
        link=(GENE_PAGE + genes["entrez"]).where(genes["entrez"] != ""),
        lit=genes["gene"].isin(lit_genes(atlas, axis, place.highlight)),
        unsupported=genes["role"] != MEMBER,
        listed=np.where(genes.index.isin(listed), "yes", "no"),
        stays=genes["stays"].where(genes["axis"] == axis),
    )
    columns = [
        column("symbol", "Gene", width=88, cellClass="strong wraps", cellRenderer="TwoLinesCell"),
        words("text", "Description"),
        column("gene", "ID", width=76, cellRenderer="LinkCell"),
        number("weight", "Weight", 66, ".2f", cellRenderer="WeightCell"),
        number("binds", "Binds", 46),
        number("partners", "Partners", 62),
        column("listed", "In term", width=56, type="rightAligned", hide=not len(listed)),
        _stays(atlas),
    ]
    return _lit_first("gene-table", genes, columns)


def keyword_table(place: Place, axis: int) -> Any:
    found = pd.concat([place.atlas.keywords_of(axis, source) for source in ("terms", "genes")])
    tabs = {"terms": "heatmap", "genes": "genes"}
    pairs = found[["keyword", "source"]].to_numpy()
    found = found.assign(
        link=[place.link(tab=tabs[source], highlight=word) for word, source in pairs],
        lit=found["keyword"].str.lower() == place.highlight.lower(),
        source=found["source"].map({"terms": "Term names", "genes": "Gene descriptions"}),
    )
    columns = [
        column("keyword", "Keyword", flex=1, cellRenderer="LinkCell", tip="keywords"),
        column("source", "From", width=160),
        number("count", "Mentions", 90),
        number("score", "Score", 80, ".1f"),
    ]
    return _lit_first("keyword-table", found, columns)


def _stays(atlas: Atlas) -> dict[str, Any]:
    return number("stays", "Stays", 50, "percent", hide=atlas.stability is None)


def _lit_first(name: str, rows: pd.DataFrame, columns: list[dict[str, Any]]) -> Any:
    rows = rows.filter(
        ["link", "profile", "lit", "unsupported", *(column["field"] for column in columns)]
    )
    columns[0] |= {"cellRendererParams": {"linked": True}}
    return grid(name, rows.sort_values("lit", ascending=False, kind="stable"), columns)
