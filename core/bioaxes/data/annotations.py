"""Annotation files: gene2go, GAF, GMT, NCBI2Reactome and plain tables of genes and terms."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from bioaxes.data import taxa
from bioaxes.data.annotation_tables import BETWEEN_GENES, NEGATED, are_lists, table_columns
from bioaxes.data.dialect import SPACES
from bioaxes.data.genes import NO_GENE, Gene
from bioaxes.data.ontology import GO_ID
from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import Block, Row, column_title
from bioaxes.data.tables import Table, stack
from bioaxes.data.taxon_columns import tally, taxon_numbers

MAX_ROWS = 20_000_000

_GENE2GO = {"taxon": 0, "gene": 1, "term": 2, "evidence": 3, "qualifier": 4}
_GAF = {"gene": 1, "qualifier": 3, "term": 4, "evidence": 6, "taxon": 12}
_GAF_NAMES = {"gene": 1, "symbol": 2, "name": 9, "synonyms": 10, "product": 16}
_REACTOME = {"gene": 0, "term": 1, "name": 3, "taxon": 5}
_REACTOME_ID = re.compile(r"R-[A-Z]{3}-\d+")
_SYSTEMATIC = re.compile(r"Y[A-P][LR]\d{3}[WC](-[A-Z])?|Q0\d{3}|FBgn\d{7}|AT[1-5CM]G\d{5}")
_LATIN = {taxon.latin: str(number) for number, taxon in taxa.TAXA.items()}
_TABLE = "table of genes and terms"


@dataclass
class Annotations:
    rows: pd.DataFrame
    """Columns gene and term, and perhaps the term's name, indexed by line."""
    genes: list[Gene]
    """What the file itself says about its genes' other names."""


class AnnotationFile:
    """An annotation file whose format has been recognised by its content."""

    def __init__(self, path: Path, report: FileReport) -> None:
        self.table = Table(path, report)
        self.report = report
        self.columns: dict[str, int] = {}
        self.header: Row | None = None
        self.start = 1
        report.format = self._recognise()
        dates = (
            re.search(r"(?i)(?:date.generated|generated):\s*(\S+)", row.cells[0])
            for row in self.table.head
            if row.is_comment
        )
        report.release = next((date[1] for date in dates if date), "")

    def survey(self, names: "pd.Index[str]") -> tuple[Counter[int], Counter[int]]:
        """Count each taxon's rows, and those of its rows whose gene is one of `names`."""
        rows: Counter[int] = Counter()
        matches: Counter[int] = Counter()
        if "taxon" in self.columns:
            self._find_columns(names.__contains__)
            for block in self.table.blocks(self.start, counted=False):
                numbers = self._taxa(block)
                rows.update(tally(numbers))
                known = block.column(self.columns["gene"]).isin(names)
                matches.update(tally(numbers[known]))
        del rows[0], matches[0]
        return rows, matches

    def read(self, taxon: int | None, evidence: str, is_gene: Callable[[str], bool]) -> Annotations:
        """Read one taxon's annotations. `is_gene` finds the gene column of a bare table."""
        self._find_columns(is_gene)
        described: dict[str, Gene] = {}
        others: Counter[int] = Counter()

        def frames() -> Iterator[pd.DataFrame]:
            for block in self.table.blocks(self.start):
                if "taxon" in self.columns and taxon:
                    block = self._only_taxon(block, taxon, others)
                if self.report.format.startswith("GAF"):
                    described.update(_gaf_genes(block))
                yield self._accepted(self._rows(block), evidence)

        rows = stack(frames(), self.table, limit=MAX_ROWS)
        if taxon and others.total() == self.report.rows:
            found = ", ".join(taxa.describe(other) for other, _ in others.most_common(4))
            raise self.table.error(
                f"it annotates {found}, but the network is of {taxa.describe(taxon)}. "
                f"Give annotations for {taxa.short_name(taxon)}."
            )
        return Annotations(rows, list(described.values()))

    def _recognise(self) -> str:
        table = self.table
        if table.separator == SPACES and table.header_with("term") and table.header_with("id"):
            raise table.error("this is an ontology, not annotations. Give it as --ontology.")
        for name, columns, fits in (
            ("gene2go", _GENE2GO, lambda c: c[0].isdigit() and c[1].isdigit() and _is_go(c[2])),
            ("GAF", _GAF, lambda c: _is_go(c[4]) and "taxon:" in c[12].lower()),
            ("NCBI2Reactome", _REACTOME, lambda c: _REACTOME_ID.match(c[1]) and "/" in c[2]),
        ):
            wide = (row for row in table.body if len(row.cells) > max(columns.values()))
            if first := next((row for row in wide if fits(row.cells)), None):
                self.columns, self.start = columns, first.line
                return name
        header, self.start = table.layout()
        widths = {row.width for row in table.body if row.line >= self.start}
        if ".gmt" in table.suffixes or (not header and len(widths) > 2 and max(widths) > 6):
            first = next((row for row in table.body if row.width > 1), table.body[0])
            self.columns, self.start = {"name": 0, "term": 1}, first.line
            return "GMT"
        self.header = header
        if header and (taxon := header.find("taxid", "taxon", "taxonid")) is not None:
            self.columns = {"taxon": taxon}
        return _TABLE

    def _find_columns(self, is_gene: Callable[[str], bool]) -> None:
        if self.report.format == "GMT" and _lacks_descriptions(self.table.body, is_gene):
            self.report.note("with a gene in place of the descriptions", 1, unit="columns")
            self.columns = {"name": 0, "term": 0}
        if self.report.format.startswith(_TABLE):
            self.columns = table_columns(self.table, self.header, self.start, is_gene)
            gene, term = (column_title(self.header, self.columns[n]) for n in ("gene", "term"))
            self.report.format = f"{_TABLE} (columns {gene} and {term})"

    def _taxa(self, block: Block) -> "pd.Series[int]":
        cells = block.column(self.columns["taxon"])
        is_latin = self.columns is _REACTOME
        return taxon_numbers(cells.map(_LATIN).fillna("").astype("str") if is_latin else cells)

    def _only_taxon(self, block: Block, taxon: int, others: Counter[int]) -> Block:
        numbers = self._taxa(block)
        if self.columns in (_GENE2GO, _GAF) and (numbers == 0).any():
            broken = block.where((numbers == 0).to_numpy()).frame(self.columns)
            self.table.require(broken, "taxon", r"\d+", f"a whole {self.report.format} row's taxon")
        other = numbers[numbers != taxon]
        others.update(tally(other))
        examples = (f"line {line}: taxon {number}" for line, number in other.items())
        self.report.drop("of another organism", len(other), examples)
        return block.where((numbers == taxon).to_numpy())

    def _rows(self, block: Block) -> pd.DataFrame:
        rows = block.frame({name: n for name, n in self.columns.items() if name != "taxon"})
        if self.report.format == "GMT":
            genes = block.from_column(self.columns["term"] + 1)
            again = rows["name"][rows["name"].duplicated()]
            self.report.note(
                "named like an earlier set, and joined to it", len(again), again, "sets"
            )
            rows = self.report.without(rows, ~rows.index.isin(genes.index), "an empty set", "name")
            self.report.rows += len(genes) - len(rows)
            rows["term"] = [_set_id(*cells) for cells in rows[["name", "term"]].to_numpy()]
            return rows.loc[genes.index].assign(gene=genes.array).astype("str")
        if self.columns in (_GENE2GO, _GAF):
            self.table.require(rows, "term", r"(?i)GO[:_]\d{1,7}", "a GO ID")
            return rows
        if are_lists(rows["gene"]):
            listed = rows.assign(gene=rows["gene"].str.split(BETWEEN_GENES)).explode("gene")
            self.report.rows += len(listed) - len(rows)
            rows = listed.astype("str")
        return rows.assign(gene=self.table.gene_cells(rows["gene"]))

    def _accepted(self, rows: pd.DataFrame, evidence: str) -> pd.DataFrame:
        without = self.report.without
        missing = rows["gene"].isin(NO_GENE) | rows["term"].isin(NO_GENE)
        rows = without(rows, missing, "a gene or term is missing", "gene", "term")
        if "qualifier" in rows:
            negated = rows["qualifier"].str.contains(NEGATED)
            rows = without(rows, negated, "a NOT annotation", "gene", "term")
        if "evidence" in rows:
            codes = rows["evidence"].str.upper().str.rstrip(".")
            unwanted = codes == "ND" if evidence == "all" else ~codes.isin(evidence.split(","))
            reason = "another evidence code (--evidence)"
            rows = without(rows, unwanted, reason, "gene", "term", "evidence")
        return rows[[name for name in ("gene", "term", "name") if name in rows]]


def _is_go(cell: str) -> bool:
    return bool(GO_ID.fullmatch(cell))


def _lacks_descriptions(rows: list[Row], is_gene: Callable[[str], bool]) -> bool:
    """A GMT's second column is its description. Numbers there could be anything."""
    seconds = [row.cells[1] for row in rows if len(row.cells) > 2 and row.cells[1] != row.cells[0]]
    genes = {
        cell for cell in seconds if not cell.isdigit() and cell not in NO_GENE and is_gene(cell)
    }
    return len(genes) > max(len(rows) / 2, 1)


def _set_id(name: str, description: str) -> str:
    """A GMT's second column may hold an ID, a link or nothing of use."""
    if found := GO_ID.search(f"{name} {description if _is_go(description) else ''}"):
        return found[0]
    return description if _REACTOME_ID.fullmatch(description) else name


def _gaf_genes(block: Block) -> dict[str, Gene]:
    first_rows = ~block.column(_GAF["gene"]).duplicated().to_numpy()
    genes = {}
    for gene, symbol, name, others, product in block.where(first_rows).frame(_GAF_NAMES).to_numpy():
        synonyms = others.split("|")
        systematic = [other for other in synonyms if _SYSTEMATIC.fullmatch(other)][:1]
        # Twin genes such as yeast's TIF1 and TIF2 make one protein, so its ID is only a synonym.
        synonyms.append(product.partition(":")[2])
        genes[gene] = Gene(symbol, name=name, ids=[gene, *systematic], synonyms=synonyms)
    return genes
