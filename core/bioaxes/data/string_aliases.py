"""STRING's aliases file, which has a row for each of a protein's hundreds of names."""

import pandas as pd

from bioaxes.data.table_rows import Row, plain
from bioaxes.data.tables import Table, stack

MAX_ROWS = 5_000_000
_TITLES = "stringproteinid", "alias", "source"
_SOURCES = {
    "entrez": r"_entrez_id\b|_GeneID\b|Ensembl_EntrezGene\b|KEGG_GENEID",
    "symbol": r"HGNC_symbol\b|_MGI_symbol\b|BioMart_HUGO\b|UniProt_GN_Name\b|UniProt_GN\b",
    "ids": r"UniProt_AC\b|Ensembl_gene\b|_ensembl_gene_id\b|GN_OrderedLocusNames",
}
"""The sources that name the protein's own gene. Others name its paralogues or its domains."""


def aliases_header(table: Table) -> Row | None:
    """Find this file's header. STRING 11.0 wrote it in one cell, between ## marks."""
    first = table.head[0]
    if plain(first.cells[0]) == "".join(_TITLES):
        return Row(first.line, list(_TITLES))
    return table.header_with(*_TITLES)


def one_row_each(table: Table, header: Row) -> pd.DataFrame:
    """Return each protein's entrez, symbol and ids. Of several, the most cited one counts."""
    found = (header.find(title) or 0 for title in _TITLES)
    columns = dict(zip(("protein", "alias", "source"), found, strict=True))
    blocks = (block.frame(columns) for block in table.blocks(header.line + 1))
    useful = (rows[rows["source"].str.contains("|".join(_SOURCES.values()))] for rows in blocks)
    rows = stack(useful, table, limit=MAX_ROWS)
    proteins = pd.DataFrame(index=pd.Index(rows["protein"].unique()))
    for role, sources in _SOURCES.items():
        own = rows[rows["source"].str.contains(sources)]
        own = own[own["alias"].str.isdigit() == (role == "entrez")]
        cited = own.groupby(["protein", "alias"]).size().sort_values(ascending=False, kind="stable")
        aliases = cited.reset_index().groupby("protein")["alias"]
        proteins[role] = aliases.agg("|".join) if role == "ids" else aliases.first()
    proteins = proteins.fillna("").astype("str")
    return proteins.assign(ids=proteins.index + "|" + proteins["ids"]).reset_index(drop=True)
