"""Networks as the interaction databases publish them: BioGRID, PSI-MITAB and STRING."""

import re
from collections.abc import Iterator

import pandas as pd

from bioaxes.data.genes import Gene
from bioaxes.data.networks.interactions import Interactions, one_taxon, physical_only
from bioaxes.data.settings import ReadSettings
from bioaxes.data.table_rows import Row
from bioaxes.data.tables import Table

MITAB_COLUMNS = 15


def read_biogrid(table: Table, header: Row, settings: ReadSettings) -> Interactions:
    """Read tab2 or tab3. A gene goes by its Entrez ID, or else by its systematic name or symbol."""
    table.report.format = "BioGRID tab3" if header.find("publicationsource") else "BioGRID tab2"
    if version := re.search(r"-(\d+\.\d+\.\d+)\.", table.path.name):
        table.report.release = f"BioGRID {version[1]}"
    names = {"kind": header.find("experimentalsystemtype")}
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
    described: dict[str, Gene] = {}

    def frames() -> Iterator[pd.DataFrame]:
        for block in table.blocks(start):
            rows = block.frame(columns)
            table.require(rows, "taxon_b", "-|taxid:.*", "a taxid in column 11")
            for end in "ab":
                name_of = {}
                own = rows[[end, f"other_{end}", f"alias_{end}"]].drop_duplicates(end)
                for primary, others, aliases in own.to_numpy():
                    name_of[primary], gene = _mitab_gene(primary, others, aliases)
                    described.setdefault(name_of[primary], gene)
                rows[end] = rows[end].map(name_of).astype("str")
            negative = rows["negative"].str.lower() == "true"
            rows = table.report.without(rows, negative, "shown not to interact", "a", "b")
            yield physical_only(rows, settings, table.report)[["a", "b", "taxon_a", "taxon_b"]]

    return _with_genes(*one_taxon(frames(), table, settings.taxon), described)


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


def read_string(table: Table, header: Row, settings: ReadSettings) -> Interactions:
    """Read STRING's links files, or a table exported from its web site."""
    table.report.format = "STRING links"
    if version := re.search(r"\.v(\d+\.\d+)", table.path.name):
        table.report.release = f"STRING {version[1]}"
    score = header.find("combinedscore")
    assert score is not None
    ends = {"a": header.find("protein1", "node1") or 0, "b": header.find("protein2", "node2") or 1}
    # The web site's tables name genes by symbol, and keep the taxon in columns further right.
    for end, column in ("a", "node1stringid"), ("b", "node2stringid"):
        ends[f"taxon_{end}"] = header.find(column) or ends[end]

    def frames() -> Iterator[pd.DataFrame]:
        scale = 0
        for block in table.blocks(header.line + 1):
            rows = block.frame(ends | {"score": score})
            table.require(rows, "score", r"\d+([.,]\d*)?|[.,]\d+", "a combined score")
            scores = rows["score"].str.replace(",", ".").astype(float)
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
