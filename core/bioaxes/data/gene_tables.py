"""Files about genes: gene_info, tables of IDs, and descriptions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from bioaxes import paths
from bioaxes.data.genes import NO_GENE, Gene, GeneIndex
from bioaxes.data.report import FileReport
from bioaxes.data.spellings import parts_of
from bioaxes.data.string_aliases import aliases_header, one_row_each
from bioaxes.data.table_rows import is_among, plain
from bioaxes.data.tables import Table, stack
from bioaxes.data.taxon_columns import taxon_numbers

MAX_ROWS = 2_000_000
GENE_INFO = {"taxon": 0, "entrez": 1, "symbol": 2, "locus": 3, "synonyms": 4, "ids": 5, "name": 8}

_DATABASE = r"(^|\|)[^|:]+:([^|\d])"
_LISTS = "ids", "synonyms"
_ROLES = {
    "taxon": r"taxid|taxon|taxonid",
    "entrez": r"geneid|.*entrez.*|ncbi.*",
    "synonyms": r".*(synonym|alias|prev).*",
    "symbol": r".*symbol|genename|preferredname|standardname|to",
    "name": r".*description|(approved|full|protein)?names?|annotation",
    "ids": r"gene|from|.*(id|ids|accession|ensembl|uniprot|entry|locus|locustag|orf|systematic.*)",
}


class GeneTable:
    """NCBI's gene_info, or any table that has one gene's names in each row."""

    def __init__(self, path: Path, report: FileReport) -> None:
        self.table = table = Table(path, report)
        self.columns: dict[str, list[int]] = defaultdict(list)
        self._proteins: pd.DataFrame | None = None
        if aliases := aliases_header(table):
            report.format, self._proteins = "STRING aliases", one_row_each(table, aliases)
            return
        if start := _gene_info_start(table):
            report.format, self.start = "gene_info", start
            for role, number in GENE_INFO.items():
                self.columns["ids" if role == "locus" else role].append(number)
            return
        report.format = "table of genes"
        header, self.start = table.layout()
        for number, cell in enumerate(header.cells if header else []):
            roles = (role for role, words in _ROLES.items() if re.fullmatch(words, plain(cell)))
            if role := next(roles, ""):
                self.columns[role].append(number)
        used = {
            at for role, own in self.columns.items() for at in own[: None if role in _LISTS else 1]
        }
        titles = header.cells if header else []
        report.unused_columns(
            [title for at, title in enumerate(titles) if title and at not in used]
        )
        if sum(map(len, self.columns.values())) < 2:
            raise table.error(
                "it has no header that names two kinds of gene ID. Give NCBI's gene_info, or head "
                "the columns with names such as 'symbol', 'entrez', 'ensembl' and 'uniprot'.",
                table.body[0].line,
            )

    @property
    def is_gene_info(self) -> bool:
        return self.table.report.format == "gene_info"

    def survey(self, names: "pd.Index[str]") -> pd.DataFrame:
        """Count, for each taxon, how many of the names are its `ids` and its `symbols`."""
        found, spelled = [], [part for name in names.tolist() for part in parts_of(name)]
        for rows in self._frames(counted=False):
            taxon = taxon_numbers(rows["taxon"])
            ids = is_among(rows["entrez"], spelled)
            if not names.str.isdigit().all():
                others = rows["ids"].str.replace(_DATABASE, r"\1\2", regex=True)
                listed = others.str.split("|").explode().astype("str")
                ids |= rows.index.isin(listed[is_among(listed, spelled)].index)
            matches = {"genes": 1, "ids": ids, "symbols": is_among(rows["symbol"], spelled)}
            found.append(pd.DataFrame(matches).groupby(taxon).sum())
        return (
            stack(found, self.table, limit=MAX_ROWS)
            .groupby(level=0)
            .sum()
            .drop(index=0, errors="ignore")
        )

    def read(self, taxon: int | None) -> list[Gene]:
        """Read one taxon's genes. Rows that name no taxon count as any."""

        def frames() -> Iterator[pd.DataFrame]:
            for rows in self._frames(counted=True):
                other = ~taxon_numbers(rows["taxon"]).isin([0, taxon or 0])
                yield self.table.report.without(rows, other, "of another organism", "symbol")

        return _genes(stack(frames(), self.table, limit=MAX_ROWS))

    def other_names(self, names: "pd.Index[str]") -> "pd.Index[str]":
        """Translate names into Entrez IDs or symbols, as far as the table knows them."""
        rows = stack(self._frames(counted=False), self.table, limit=MAX_ROWS)
        index = GeneIndex(_genes(rows[rows["taxon"] == ""].copy()))
        found = ((name, index.find(name)[0]) for name in names.tolist())
        return pd.Index(
            [_best_name(index.genes[at]) or name if at >= 0 else name for name, at in found],
            dtype="str",
        )

    def others_than(self, entrez: list[str]) -> list[Gene]:
        """Read the other genes of the organism that has most of these, if there is one."""
        rows = stack(self._frames(counted=False), self.table, limit=MAX_ROWS)
        is_given = is_among(rows["entrez"], entrez)
        taxa = rows["taxon"][is_given].value_counts()
        if taxa.empty or 2 * taxa.iloc[0] < len(entrez):
            return []
        return _genes(rows[~is_given & (rows["taxon"] == taxa.index[0])].copy())

    def _frames(self, *, counted: bool) -> Iterator[pd.DataFrame]:
        if self._proteins is not None:
            yield self._proteins.reindex(columns=list(_ROLES), fill_value="").astype("str")
            return
        for block in self.table.blocks(self.start, counted=counted):
            rows = pd.DataFrame("", index=block.lines, columns=list(_ROLES), dtype="str")
            for role, (first, *others) in self.columns.items():
                cells = block.column(first)
                for number in others if role in _LISTS else ():
                    cells += "|" + block.column(number)
                rows[role] = cells.mask(cells.isin(NO_GENE), "")
            rows["entrez"] = self.table.gene_cells(rows["entrez"])
            yield rows


def shipped_table() -> GeneTable:
    """Open the table of human and mouse genes."""
    return GeneTable(paths.STARTER / "gene_info.gz", FileReport(role="genes", file="gene_info.gz"))


def _genes(rows: pd.DataFrame) -> list[Gene]:
    for role in _LISTS:
        rows[role] = rows[role].str.replace(r"\s*(?:\||[;,] )\s*", "|", regex=True)
    # 'MGI:MGI:88276' is known as MGI:88276; 'MIM:191170' must not pass for an Entrez ID.
    rows["ids"] = rows["ids"].str.replace(_DATABASE, r"\1\2", regex=True)
    # STRING's 9606.ENSP00000269305 is Ensembl's ENSP00000269305, and is found as either.
    rows["ids"] = rows["ids"].str.replace(r"(^|\|)\d+\.([A-Za-z])", r"\1\2", regex=True)
    cells = (rows[role].tolist() for role in ("symbol", "entrez", "name", "ids", "synonyms"))
    genes: dict[str | int, Gene] = {}
    for number, gene in enumerate(_gene(*row) for row in zip(*cells, strict=True)):
        # ID converters give a gene one row for each of its transcripts or proteins.
        first = genes.setdefault(
            next(filter(None, [gene.entrez, gene.symbol, *gene.ids]), number), gene
        )
        if first is not gene:
            first.ids += gene.ids
            first.synonyms += gene.synonyms
    return list(genes.values())


def _best_name(gene: Gene) -> str:
    return gene.entrez or gene.symbol


def _gene(symbol: str, entrez: str, name: str, ids: str, synonyms: str) -> Gene:
    if not entrez.isdigit():
        ids, entrez = f"{ids}|{entrez}", ""
    return Gene(symbol, entrez, name, _listed(ids), _listed(synonyms))


def _listed(cell: str) -> list[str]:
    return [name for name in cell.split("|") if name not in NO_GENE]


def _gene_info_start(table: Table) -> int | None:
    header = table.header_with("taxid", "geneid", "locustag")
    if not header and table.layout()[0]:
        return None
    wide = (row for row in table.body if len(row.cells) >= 13)
    return next((row.line for row in wide if all(map(str.isdigit, row.cells[:2]))), None)


def read_descriptions(path: Path, report: FileReport) -> pd.DataFrame:
    """Return columns gene, symbol (perhaps empty) and text, from gene_info, Alliance or a table."""
    table = Table(path, report)
    header, start = table.layout()
    curie = next((row for row in table.body if re.fullmatch(r"[A-Za-z]+:\S+", row.cells[0])), None)
    if info_start := _gene_info_start(table):
        report.format, start = "gene_info", info_start
        columns = {"gene": GENE_INFO["entrez"], "text": GENE_INFO["name"]}
    elif curie and len(curie.cells) == 3:
        report.format, start = "Alliance gene descriptions", curie.line
        columns = {"gene": 0, "symbol": 1, "text": 2}
    else:
        report.format = "table of genes and texts"
        sample = table.sample(start)
        lengths = [sample.column(n).str.len().sum() for n in range(sample.widths.max(initial=0))]
        if len(lengths) < 2 or table.separator == " ":
            raise table.error("expected a gene and its description, separated by a tab.", start)
        text = lengths.index(max(lengths))
        named = header and header.find("geneid", "entrez", "gene", "symbol", "id")
        columns = {"gene": named or int(text == 0), "text": text}
    rows = stack((block.frame(columns) for block in table.blocks(start)), table, limit=MAX_ROWS)
    empty = rows["text"].isin([*NO_GENE, "No description available"])
    return report.without(rows, empty, "no description", "gene").reindex(
        columns=["gene", "symbol", "text"], fill_value=""
    )
