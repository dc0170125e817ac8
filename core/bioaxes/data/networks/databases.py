"""Networks as the interaction databases publish them: BioGRID, PSI-MITAB and STRING."""

import re
from collections.abc import Iterator

import pandas as pd

from bioaxes.data.genes import Gene
from bioaxes.data.networks.interactions import Interactions, one_taxon
from bioaxes.data.networks.kinds import NOT_PROTEINS, physical_only
from bioaxes.data.numbers import read_numbers
from bioaxes.data.settings import ReadSettings
from bioaxes.data.table_rows import Row
from bioaxes.data.tables import Table

MITAB_COLUMNS = 15


def is_network(table: Table) -> bool:
    """Tell whether a table is in a format that only networks have."""
    is_mitab = any(map(is_mitab_row, table.body))
    return (
        is_mitab or ".sif" in table.suffixes or bool(biogrid_header(table) or string_header(table))
    )


def biogrid_header(table: Table) -> Row | None:
    return table.header_with("entrezgeneinteractora", "experimentalsystemtype")


def read_biogrid(table: Table, header: Row, settings: ReadSettings) -> Interactions:
    """Read tab2 or tab3. A gene goes by its Entrez ID, or else by its systematic name or symbol."""
    table.report.format = "BioGRID tab3" if header.find("publicationsource") else "BioGRID tab2"
    if version := re.search(r"-(\d+\.\d+\.\d+)\.", table.path.name):
        table.report.release = f"BioGRID {version[1]}"
    names = {"kind": header.find("experimentalsystemtype")}
    names["method"] = header.find("experimentalsystem", "experimentalsystemname")
    for end in "ab":
        names |= {
            end: header.find(f"entrezgeneinteractor{end}"),
            f"taxon_{end}": header.find(f"organismidinteractor{end}", f"organisminteractor{end}"),
            f"symbol_{end}": header.find(f"officialsymbolinteractor{end}"),
            f"systematic_{end}": header.find(f"systematicnameinteractor{end}"),
            f"uniprot_{end}": header.find(f"swissprotaccessionsinteractor{end}"),
        }
    columns = {name: number for name, number in names.items() if number is not None}
    described: dict[str, Gene] = {}

    def frames() -> Iterator[pd.DataFrame]:
        for block in table.blocks(header.line + 1):
            rows = block.frame(columns).reindex(columns=list(names), fill_value="").replace("-", "")
            table.require(rows, "kind", r"\w.*", "an Experimental System Type")
            for end in "ab":
                rows[end] = table.gene_cells(rows[end])
                own = rows[[end, f"systematic_{end}", f"symbol_{end}", f"uniprot_{end}"]]
                for entrez, systematic, symbol, uniprot in own.drop_duplicates().to_numpy():
                    gene = Gene(symbol, entrez, ids=[systematic, *uniprot.split("|")])
                    described.setdefault(entrez or systematic or symbol, gene)
                for other in f"systematic_{end}", f"symbol_{end}":
                    rows[end] = rows[end].where(rows[end] != "", rows[other])
            yield physical_only(rows, settings, table.report)[["a", "b", "taxon_a", "taxon_b"]]

    return _with_genes(*one_taxon(frames(), table, settings.taxon), described)


def is_mitab_row(row: Row) -> bool:
    return len(row.cells) >= MITAB_COLUMNS and any(
        cell.startswith("taxid:") for cell in row.cells[9:11]
    )


def read_mitab(table: Table, start: int, settings: ReadSettings) -> Interactions:
    """Read PSI-MITAB 2.5 to 2.8. A gene goes by its Entrez or UniProt ID where it has one."""
    table.report.format = "PSI-MITAB"
    columns = {"a": 0, "b": 1, "other_a": 2, "other_b": 3, "alias_a": 4, "alias_b": 5}
    columns |= {"taxon_a": 9, "taxon_b": 10, "kind": 11, "negative": 35}
    columns |= {"method": 6, "type_a": 20, "type_b": 21}
    described: dict[str, Gene] = {}

    def frames() -> Iterator[pd.DataFrame]:
        for block in table.blocks(start):
            rows = block.frame(columns)
            table.require(rows, "taxon_b", "-|taxid:.*", "a taxid in column 11")
            for end in "ab":
                name_of, other = {}, []
                own = rows[[end, f"other_{end}", f"alias_{end}", f"type_{end}"]].drop_duplicates(
                    end
                )
                for primary, others, aliases, kind in own.to_numpy():
                    if settings.interactions == "physical" and _is_no_protein(
                        primary, aliases, kind
                    ):
                        other.append(primary)
                    name_of[primary], gene = _mitab_gene(primary, others, aliases)
                    described.setdefault(name_of[primary], gene)
                rows = table.report.without(rows, rows[end].isin(other), NOT_PROTEINS, end)
                rows[end] = rows[end].map(name_of).astype("str")
            rows["method"] = rows["method"].where(rows["type_a"] == "", "")  # Types are surer.
            negative = rows["negative"].str.lower() == "true"
            rows = table.report.without(rows, negative, "shown not to interact", "a", "b")
            yield physical_only(rows, settings, table.report)[["a", "b", "taxon_a", "taxon_b"]]

    return _with_genes(*one_taxon(frames(), table, settings.taxon), described)


def _is_no_protein(primary: str, aliases: str, kind: str) -> bool:
    """Go by the interactor's type. Version 2.5 has none, but its IDs and IntAct's labels tell."""
    if kind not in ("", "-") and "unknown participant" not in kind:
        return not re.search(r"MI:032[67]|\((?:protein|peptide)\)", kind)
    is_labelled = re.search(r"_(?:gene|[a-z]{0,3}[rd]na|promoter)\w*\(display_short", aliases)
    return bool(is_labelled and not primary.startswith("uniprot")) or primary.startswith(
        ("chebi:", "rnacentral:", "complex portal:", "ddbj/embl/genbank:", "mirbase:")
    )


def _mitab_gene(primary: str, others: str, aliases: str) -> tuple[str, Gene]:
    fields = f"{primary}|{others}"
    entrez = re.findall(r"entrez ?gene(?:/locuslink)?:(\d+)(?:\||$)", fields)
    uniprot = re.findall(r"uniprot(?:kb|/swiss-prot):([A-Z]\d[A-Z0-9]{3}\d[A-Z0-9]*)", fields)
    symbols = re.findall(r':"?([^|:"]+)"?\(gene name\)', f"{others}|{aliases}")
    symbols += re.findall(r"locuslink:([^|]*[A-Za-z][^|]*)", others)
    loci = re.findall(r":([^|:]+)\((?:locus|orf) name\)", aliases)
    first = primary.split("|")[0].split(":", 1)[-1].strip('"')
    gene = Gene(next(iter(symbols), ""), next(iter(entrez), ""), ids=[first, *uniprot[:1], *loci])
    return [*entrez, *uniprot, first][0], gene


def string_header(table: Table) -> Row | None:
    """Find the header of STRING's links, of a table from its web site, or of one from its API."""
    return (
        table.header_with("protein1", "protein2", "combinedscore")
        or table.header_with("node1", "node2", "combinedscore")
        or table.header_with("preferrednamea", "preferrednameb", "score")
    )


def read_string(table: Table, header: Row, settings: ReadSettings) -> Interactions:
    table.report.format = "STRING links"
    if version := re.search(r"\.v(\d+\.\d+)", table.path.name):
        table.report.release = f"STRING {version[1]}"
    score = header.find("combinedscore", "score") or 0
    ends = {}
    for end, number in ("a", 1), ("b", 2):
        ends[end] = header.find(f"protein{number}", f"node{number}", f"preferredname{end}") or 0
        # Where genes go by their symbol, STRING's own IDs still tell the taxon.
        ids = header.find(f"node{number}stringid", f"stringid{end}", "ncbitaxonid")
        ends[f"taxon_{end}"] = ends[end] if ids is None else ids

    def frames() -> Iterator[pd.DataFrame]:
        scale = 0
        for block in table.blocks(header.line + 1):
            rows = block.frame(ends | {"score": score})
            scores = read_numbers(rows["score"], table)
            table.refuse(rows["score"][~((scores >= 0) & (scores <= 1000))], "a combined score")
            scale = scale or (1000 if scores.max() <= 1 else 1)
            scores = (scores * scale).round(6)
            rows["weight"] = scores / 1000
            weak = scores < settings.min_score
            reason = f"score below {settings.min_score} (--min-score)"
            rows = table.report.without(rows, weak, reason, "a", "b", "score").drop(columns="score")
            for end in "taxon_a", "taxon_b":
                rows[end] = rows[end].str.replace(r"^(?:(\d+)\.)?.*", r"\1", regex=True)
            yield rows

    pairs, taxon = one_taxon(frames(), table, settings.taxon)
    return Interactions(pairs, taxon, weight_column=header.cells[score])


def _with_genes(pairs: pd.DataFrame, taxon: int | None, genes: dict[str, Gene]) -> Interactions:
    kept = pd.concat([pairs["a"], pairs["b"]]).drop_duplicates().tolist()
    return Interactions(pairs, taxon, [genes[name] for name in kept if name not in ("", "-")])
