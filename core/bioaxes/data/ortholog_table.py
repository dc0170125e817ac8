"""A user's own table of orthologues."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from bioaxes.data import taxa
from bioaxes.data.gene_matching import Matched, on_network
from bioaxes.data.gene_tables import shipped_table
from bioaxes.data.genes import NO_GENE, GeneIndex
from bioaxes.data.panel import MAX_TAXA
from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import Row, plain
from bioaxes.data.tables import Table, stack
from bioaxes.data.taxon_columns import taxon_numbers

MAX_ROWS = 5_000_000
_TAXON = "taxid", "taxon", "taxonid", "taxonomyid", "species"
_GROUP = "group", "groupid", "orthogroup", "hid", "homologeneid"
_GENE = "geneid", "gene", "entrez", "entrezid", "symbol", "genesymbol"
_ORTHOLOG = "ortholog", "orthologue", "orthologid", "orthologueid"
_NCBI = {"anchor_taxon": "taxid", "anchor": "geneid", "taxon": "othertaxid", "gene": "othergeneid"}
_NAMED = {plain(name): str(taxon) for taxon, about in taxa.TAXA.items() for name in about[:2]}
_NAMED |= {name: str(taxon) for name, taxon in taxa.SPECIES.items()}


def match_orthologs(path: Path, matched: Matched, report: FileReport) -> pd.DataFrame:
    """Return rows of a network gene's `position`, another `taxon`, and its `gene` there."""
    table, own_taxon = Table(path, report), matched.taxon or 0
    rows = _read_groups(table, own_taxon)
    own, others = rows[rows["taxon"] == own_taxon], rows[rows["taxon"] != own_taxon]
    if own.empty:
        whose = (
            taxa.describe(own_taxon) if own_taxon else "the network's organism, which is unknown"
        )
        raise table.error(f"it has no gene of {whose}. Give another table, or the right --taxon.")
    if others["taxon"].nunique() > MAX_TAXA:
        raise table.error(f"it has more than {MAX_TAXA} taxa, the limit. Filter it first.")
    placed = on_network(own, matched.network, matched.index, report)
    if (placed["group"].value_counts() * others["group"].value_counts()).sum() > MAX_ROWS:
        raise table.error(f"it gives more than {MAX_ROWS:,} pairs, the limit. Keep fewer species.")
    pairs = placed[["group", "position"]].merge(others)[["position", "taxon", "gene"]]
    if pairs.empty:
        raise table.error(
            f"it gives no orthologue in another species to any of the network's genes (it names "
            f"{', '.join(own['gene'][:3])}; the network, "
            f"{', '.join(matched.network.genes['gene'][:3])}). Give a table of the same organism."
        )
    apart = sorted({*pairs["taxon"].tolist()} - taxa.TAXA.keys())
    report.note("not in the species tree, so counted for degrees only", len(apart), apart, "taxa")
    return pairs.assign(gene=_entrez_ids(pairs)).drop_duplicates()


def _entrez_ids(pairs: pd.DataFrame) -> "pd.Series[str]":
    """Bring human and mouse genes to the IDs of the shipped tables, from Ensembl's for example."""
    genes = pairs["gene"].copy()
    for taxon in taxa.SPECIES["human"], taxa.SPECIES["mouse"]:
        names = genes[(pairs["taxon"] == taxon) & ~genes.str.fullmatch(r"\d*")]
        if len(names):
            index = GeneIndex(shipped_table().read(taxon))
            found = {name: index.find(name)[0] for name in names.unique()}
            ids = {name: index.genes[at].entrez or name for name, at in found.items() if at >= 0}
            genes[names.index] = [ids.get(name, name) for name in names]
    return genes


def _read_groups(table: Table, own_taxon: int) -> pd.DataFrame:
    """Return each gene's `group` and `taxon`. Pairs that share their first gene make a group."""
    header = next((row for row in table.head if row.find(*_TAXON) is not None), None)
    columns, report = _columns(table, header), table.report
    # A column such as human_GeneID names its own species.
    title = plain(header.cells[columns["anchor"]]) if header and "anchor" in columns else ""
    first = next((t for name, t in taxa.SPECIES.items() if title.startswith(name)), own_taxon)

    def frames() -> Iterator[pd.DataFrame]:
        for block in table.blocks(header.line + 1 if header else 1):
            rows = block.frame(columns)
            for name in columns.keys() & {"gene", "anchor"}:
                rows[name] = table.gene_cells(rows[name].mask(rows[name].isin(NO_GENE), ""))
            key = "anchor" if "anchor" in columns else "group"
            rows = report.without(rows, rows[key].isin(NO_GENE), "no gene or group", "gene")
            rows["taxon"] = _taxa(table, rows["taxon"])
            if "anchor_taxon" in columns:  # NCBI's file has hundreds of species.
                rows["anchor_taxon"] = _taxa(table, rows["anchor_taxon"])
                is_known = rows["taxon"].isin([own_taxon, *taxa.TAXA])
                rows = report.without(rows, ~is_known, "not in the species tree", "taxon", "gene")
            if "anchor" in columns:
                rows["group"] = rows["anchor"]
                anchors = rows.assign(taxon=rows.get("anchor_taxon", first), gene=rows["anchor"])
                if first == own_taxon:  # ID converters leave a blank where they find nothing.
                    rows = report.without(rows, rows["gene"] == "", "no orthologue", "anchor")
                rows = pd.concat([anchors, rows])
            yield rows[["group", "taxon", "gene"]].drop_duplicates()

    return stack(frames(), table, limit=MAX_ROWS).drop_duplicates()


def _columns(table: Table, header: Row | None) -> dict[str, int]:
    found: dict[str, int | None] = {"gene": None}
    start = table.body[0].cells
    if header is None:
        if len(start) == 6 and all(cell.isdigit() for cell in start[:3]):
            table.report.format, found = "HomoloGene", {"group": 0, "taxon": 1, "gene": 2}
    elif header.find("othertaxid") is not None:
        table.report.format = "NCBI gene_orthologs"
        found = {name: header.find(title) for name, title in _NCBI.items()}
    elif header.find(*_GROUP) is not None:
        table.report.format = "groups of orthologues"
        found = {"group": header.find(*_GROUP), "gene": header.find(*_GENE)}
        found["taxon"] = header.find(*_TAXON)
    else:
        table.report.format = "pairs of orthologues"
        taxon, ortholog = header.find(*_TAXON), header.find(*_ORTHOLOG)
        rest = [at for at, cell in enumerate(header.cells) if cell and at not in (taxon, ortholog)]
        if ortholog is not None and rest:
            found = {"anchor": header.find(*_GENE) or rest[0], "taxon": taxon, "gene": ortholog}
        elif len(rest) == 2:
            found = {"anchor": rest[0], "taxon": taxon, "gene": rest[1]}
    columns = {name: at for name, at in found.items() if at is not None}
    if len(columns) < len(found):
        raise table.error(
            "expected a header with the columns gene, tax_id and ortholog, or with group, tax_id "
            "and gene. NCBI's gene_orthologs and homologene.data are read as they are.",
            (header or table.body[0]).line,
        )
    titles = enumerate(header.cells if header else [])
    table.report.unused_columns([cell for at, cell in titles if cell and at not in found.values()])
    return columns


def _taxa(table: Table, cells: "pd.Series[str]") -> "pd.Series[int]":
    named = {cell: _NAMED.get(plain(cell), cell) for cell in cells.unique()}
    numbers = taxon_numbers(cells.map(named).astype("str"))
    table.refuse(cells[numbers == 0], "an NCBI taxon ID")
    return numbers
