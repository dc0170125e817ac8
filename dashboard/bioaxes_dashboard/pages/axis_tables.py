"""One axis's terms, genes and keywords as tables."""

from typing import Any

import pandas as pd

from bioaxes.axes.search import lit_genes, lit_terms
from bioaxes_dashboard.components.basics import notice
from bioaxes_dashboard.components.grid import column, grid, number
from bioaxes_dashboard.state import Place

_TERM_PAGES = {
    "GO:": "https://amigo.geneontology.org/amigo/term/",
    "R-": "https://reactome.org/content/detail/",
}
_GENE_PAGE = "https://www.ncbi.nlm.nih.gov/gene/"


def term_table(place: Place, axis: int) -> Any:
    atlas = place.atlas
    terms = atlas.terms_of(axis)
    if terms.empty:
        return notice("No terms", "No term reached significance on this axis. See its genes.")
    columns = [
        column("name", "Term", flex=1, cellRenderer="TwoLinesCell", tooltipField="name"),
        column("term", "ID", width=104, cellRenderer="LinkCell"),
        number("q", "q", 64, "p-value"),
        number("genes", "Genes", 58, tip="term_genes"),
        number("genes_on_axis", "On axis", 64),
        number("overlap_p", "Overlap p", 78, "p-value"),
    ]
    if panel := len(atlas.dataset.taxa):
        out_of: dict[str, Any] = {
            "cellRenderer": "OutOfCell",
            "cellRendererParams": {"total": panel},
        }
        columns.append(number("conservation_degree", "Taxa", 52, tip="term_taxa", **out_of))
    if (terms["term"] == terms["name"]).all():
        del columns[1]
    links = [
        next((page + term for start, page in _TERM_PAGES.items() if term.startswith(start)), None)
        for term in terms["term"].tolist()
    ]
    lit = terms["term"].isin(lit_terms(atlas, axis, place.highlight))
    return _lit_first("term-table", terms.assign(link=pd.array(links, "str"), lit=lit), columns)


def gene_table(place: Place, axis: int) -> Any:
    atlas = place.atlas
    genes = atlas.genes_of(axis)
    if genes.empty:
        return notice("No genes", "No gene has its largest coordinate on this axis.")
    genes = genes.assign(
        text=atlas.dataset.gene_texts,
        link=(_GENE_PAGE + genes["entrez"]).where(genes["entrez"] != ""),
        lit=genes["gene"].isin(lit_genes(atlas, axis, place.highlight)),
    )
    columns = [
        column("symbol", "Gene", width=104, cellClass="strong"),
        column("text", "Description", flex=1, cellRenderer="TwoLinesCell", tooltipField="text"),
        column("gene", "ID", width=104, cellRenderer="LinkCell"),
        number("loading", "Coordinate", 86, ".1f"),
        number("partners", "Partners", 72),
    ]
    return _lit_first("gene-table", genes, columns)


def keyword_table(place: Place, axis: int) -> Any:
    words = pd.concat([place.atlas.keywords_of(axis, source) for source in ("terms", "genes")])
    tabs = {"terms": "heatmap", "genes": "genes"}
    pairs = words[["keyword", "source"]].to_numpy()
    words = words.assign(
        link=[place.link(tab=tabs[source], highlight=word) for word, source in pairs],
        lit=words["keyword"].str.lower() == place.highlight.lower(),
        source=words["source"].map({"terms": "Term names", "genes": "Gene descriptions"}),
    )
    columns = [
        column("keyword", "Keyword", flex=1, cellRenderer="LinkCell", tip="keywords"),
        column("source", "From", width=160),
        number("count", "Mentions", 90),
        number("score", "Score", 80, ".1f"),
    ]
    return _lit_first("keyword-table", words, columns)


def _lit_first(name: str, rows: pd.DataFrame, columns: list[dict[str, Any]]) -> Any:
    rows = rows[["link", "lit", *(column["field"] for column in columns)]]
    return grid(name, rows.sort_values("lit", ascending=False, kind="stable"), columns)
