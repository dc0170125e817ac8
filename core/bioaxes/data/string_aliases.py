"""STRING's aliases file, which has a row for each of a protein's hundreds of names."""

import pandas as pd

from bioaxes.data.table_rows import plain
from bioaxes.data.tables import Table, stack

MAX_ROWS = 5_000_000
_SOURCES = {
    "entrez": r"_entrez_id\b|_GeneID\b|Ensembl_EntrezGene\b|KEGG_GENEID",
    "symbol": r"HGNC_symbol\b|_MGI_symbol\b|BioMart_HUGO|UniProt_GN_Name\b|UniProt_GN\b",
    "ids": r"UniProt_AC\b|Ensembl_gene\b|_ensembl_gene_id\b|GN_OrderedLocusNames",
}
"""The sources that name the protein's own gene. Others name its paralogues or its domains."""


def aliases_start(table: Table) -> int | None:
    """Return the first line of data, if this is such a file."""
    first = table.head[0]
    is_header = plain("".join(first.cells)) == "stringproteinidaliassource"
    return first.line + 1 if is_header else None


def one_row_each(table: Table, start: int) -> pd.DataFrame:
    """Return each protein's entrez, symbol and ids. Of several, the most cited one counts."""
    blocks = (b.frame({"protein": 0, "alias": 1, "source": 2}) for b in table.blocks(start))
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
