"""Annotation files: those of GO, Reactome, InterProScan and complexes, GMT, and plain tables."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from bioaxes.data import complexes, taxa
from bioaxes.data.annotation_tables import (
    BETWEEN_GENES,
    MAX_COLUMNS,
    NEGATED,
    WEIGHT,
    are_lists,
    table_columns,
)
from bioaxes.data.dialect import SPACES
from bioaxes.data.genes import NO_GENE, Gene, without_stray_numbers
from bioaxes.data.networks.databases import is_network
from bioaxes.data.ontology import GO_ID
from bioaxes.data.report import FileReport
from bioaxes.data.settings import EXPERIMENTAL
from bioaxes.data.spellings import SYSTEMATIC
from bioaxes.data.table_rows import Block, Row, column_title
from bioaxes.data.tables import Table, stack
from bioaxes.data.taxon_columns import tally, taxon_numbers

MAX_ROWS = 20_000_000

_GENE2GO = {"taxon": 0, "gene": 1, "term": 2, "evidence": 3, "qualifier": 4}
_GAF = {"database": 0, "gene": 1, "qualifier": 3, "term": 4, "evidence": 6, "taxon": 12}
_GAF_NAMES = {"symbol": 2, "name": 9, "synonyms": 10, "product": 16}
_GPAD_1 = {"database": 0, "gene": 1, "qualifier": 2, "term": 3, "evidence": 5}
_GPAD_2 = {"gene": 0, "qualifier": 1, "term": 3, "evidence": 5}
_REACTOME = {"gene": 0, "term": 1, "name": 3, "taxon": 5}
_INTERPROSCAN = {"gene": 0, "term": 13}
_REACTOME_ID = re.compile(r"R-[A-Z]{3}-\d+")
_FIXED_FORMATS: tuple[tuple[str, dict[str, int], dict[int, str]], ...] = (
    ("gene2go", _GENE2GO, {0: r"\d+", 1: r"\d+", 2: GO_ID.pattern, 4: ".*"}),
    ("GAF", _GAF, {4: GO_ID.pattern, 12: "(?i).*taxon:.*"}),
    ("GPAD 2", _GPAD_2, {0: r"\S+:\S+", 1: "(NOT)?", 3: GO_ID.pattern, 5: r"ECO:\d+"}),
    ("GPAD 1", _GPAD_1, {0: r"\w+", 3: GO_ID.pattern, 5: r"ECO:\d+", 8: r"\d{8}"}),
    ("NCBI2Reactome", _REACTOME, {1: f"{_REACTOME_ID.pattern}.*", 2: ".*/.*", 5: ".*"}),
    ("InterProScan", _INTERPROSCAN, {1: "(?i)[0-9a-f]{32}", 10: ".*"}),
)
"""Each format's name, its columns, and what the cells of one of its rows match."""
_ORGANISMS = {taxon.latin: number for number, taxon in taxa.TAXA.items()} | complexes.ORGANISMS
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
        self._go: list[int] = []
        self.other_evidence: list[pd.DataFrame] = []
        """The rows that only their evidence code kept out. They can still name an axis."""
        report.format = self._recognise()
        dates = (
            re.search(r"(?i)(?:date.generated|generated):\s*(\S+)", row.cells[0])
            for row in self.table.head
            if row.is_comment
        )
        report.release = next((date[1] for date in dates if date), "")

    @property
    def is_free_form(self) -> bool:
        return self.report.format.startswith(_TABLE)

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
        self._note_unused(evidence)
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
        if self.is_free_form or self.report.format == "GMT":
            rows = without_stray_numbers(rows, ["gene"], self.report)
        return Annotations(rows, list(described.values()))

    def _recognise(self) -> str:
        table = self.table
        if table.separator == SPACES and table.header_with("term") and table.header_with("id"):
            raise table.error("this is an ontology, not annotations. Give it as --ontology.")
        if is_network(table):
            raise table.error("this is a network, not annotations. Were two files swapped?")
        for name, columns, patterns in _FIXED_FORMATS:
            if first := next((row for row in table.body if _fits(row, patterns)), None):
                self.columns, self.start = columns, first.line
                return name
        if header := complexes.complexes_header(table):
            self.header, self.start = header, header.line + 1
            self.columns = complexes.complex_columns(table, header, bool)
            return complexes.source_of(header)
        header, self.start = table.layout()
        if ".gmt" in table.suffixes or (not header and _are_sets(table.body, self.start)):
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
        if self.header and self.report.format == complexes.CORUM:
            self.columns = complexes.complex_columns(self.table, self.header, is_gene)
        if self.is_free_form:
            self.columns, self._go = table_columns(self.table, self.header, self.start, is_gene)
            used = [self.columns["gene"], *(self._go or [self.columns["term"]])]
            *others, last = (column_title(self.header, at) for at in used)
            listed = ", ".join(others if len(others) < 5 else [*others[:2], "…"])
            self.report.format = f"{_TABLE} (columns {listed} and {last})"

    def _note_unused(self, evidence: str) -> None:
        if self.is_free_form and self.header:
            used = {*self.columns.values(), *self._go}
            titles = [title for at, title in enumerate(self.header.cells) if at not in used]
            self.report.unused_columns([title for title in titles if title])
        is_go = self._go or self.columns is _INTERPROSCAN
        expected = evidence != "all" and (is_go or evidence != EXPERIMENTAL)
        if expected and "evidence" not in self.columns:
            self.report.unused_setting("--evidence", "the file has no evidence codes")

    def _taxa(self, block: Block) -> "pd.Series[int]":
        cells = block.column(self.columns["taxon"])
        if self.report.format in ("NCBI2Reactome", complexes.CORUM):
            return cells.str.capitalize().str.rstrip(".").map(_ORGANISMS).fillna(0).astype(int)
        return taxon_numbers(cells)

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
        if self.columns in (_GENE2GO, _GAF, _GPAD_1, _GPAD_2):
            self.table.require(rows, "term", r"(?i)GO[:_]\d{1,7}", "a GO ID")
            return rows.assign(gene=_own_ids(rows)) if "database" in rows else rows
        if self.report.format in (complexes.CORUM, complexes.PORTAL):
            return complexes.subunit_rows(rows, self.report.format, self.report)
        if len(self._go) > 1:
            rows["term"] = _all_terms(block, self._go)
        if are_lists(rows["gene"]):
            cells = rows["gene"].str.replace(WEIGHT, "", regex=True)
            listed = rows.assign(gene=cells.str.split(BETWEEN_GENES)).explode("gene")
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
            codes = evidence_codes(rows["evidence"])
            unwanted = codes == "ND" if evidence == "all" else ~codes.isin(evidence.split(","))
            reason = "another evidence code (--evidence)"
            self.other_evidence.append(
                rows[["gene", "term"]][(unwanted & (codes != "ND")).to_numpy()]
            )
            rows = without(rows, unwanted, reason, "gene", "term", "evidence")
        return rows[[name for name in ("gene", "term", "name") if name in rows]]


def evidence_codes(cells: "pd.Series[str]") -> "pd.Series[str]":
    """Return GO's codes, such as IDA, also for cells that hold a class of the ECO ontology."""
    codes = cells.str.upper().str.rstrip(".")
    if codes.str.startswith("ECO:").any():
        from goatools.anno.eco2group import ECO2GRP

        codes = codes.map(ECO2GRP).fillna(codes).astype("str")
    return codes


def _fits(row: Row, patterns: dict[int, str]) -> bool:
    return len(row.cells) > max(patterns) and all(
        re.fullmatch(pattern, row.cells[at]) for at, pattern in patterns.items()
    )


def _are_sets(rows: list[Row], start: int) -> bool:
    """A GMT's rows are of many widths, and after the first two cells they hold no GO term."""
    rows = [row for row in rows if row.line >= start]
    widths = {row.width for row in rows}
    has_terms = any(GO_ID.search(cell) for row in rows for cell in row.cells[2:])
    return len(widths) > 2 and max(widths) > 6 and not has_terms


def _all_terms(block: Block, columns: list[int]) -> "pd.Series[str]":
    """Join each row's cells of GO terms. If they reach the last judged column, they go on."""
    if max(columns) == MAX_COLUMNS - 1:
        columns = columns + list(range(MAX_COLUMNS, block.widths.max()))
    terms = block.column(columns[0])
    for at in columns[1:]:
        terms += " " + block.column(at)
    return terms.str.strip().where(terms.str.contains("(?i)GO[:_]"), "")


def _own_ids(rows: pd.DataFrame) -> "pd.Series[str]":
    """Keep the database before a bare number that would pass for an Entrez ID, as RGD's would."""
    is_bare = rows["gene"].str.isdigit() & rows["database"].isin(["RGD", "HGNC", "MGI"])
    return rows["gene"].mask(is_bare, rows["database"] + ":" + rows["gene"])


def _is_go(cell: str) -> bool:
    return bool(GO_ID.fullmatch(cell))


def _lacks_descriptions(rows: list[Row], is_gene: Callable[[str], bool]) -> bool:
    """Tell whether a GMT has genes in its second column, where descriptions belong."""
    seconds = [row.cells[1] for row in rows if len(row.cells) > 2 and row.cells[1] != row.cells[0]]
    genes = {
        cell for cell in seconds if not cell.isdigit() and cell not in NO_GENE and is_gene(cell)
    }
    return len(genes) > max(len(rows) / 2, 1)


def _set_id(name: str, description: str) -> str:
    """Return a set's GO or Reactome ID, from its name or description, or else its name."""
    if found := GO_ID.search(f"{name} {description if _is_go(description) else ''}"):
        return found[0]
    return description if _REACTOME_ID.fullmatch(description) else name


def _gaf_genes(block: Block) -> dict[str, Gene]:
    block = block.where(~block.column(_GAF["gene"]).duplicated().to_numpy())
    ids, genes = _own_ids(block.frame({"database": 0, "gene": 1})), {}
    for symbol, name, others, product, gene in block.frame(_GAF_NAMES).assign(id=ids).to_numpy():
        synonyms = others.split("|")
        systematic = [other for other in synonyms if re.fullmatch(SYSTEMATIC, other)][:1]
        # Twin genes such as yeast's TIF1 and TIF2 make one protein, so its ID is only a synonym.
        synonyms.append(product.partition(":")[2])
        genes[gene] = Gene(symbol, name=name, ids=[gene, *systematic], synonyms=synonyms)
    return genes
