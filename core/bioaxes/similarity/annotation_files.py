"""Annotation files, with their evidence codes, and the paper's format of one gene on each line."""

from collections.abc import Callable

import pandas as pd

from bioaxes.data.annotations import AnnotationFile, Annotations, evidence_codes
from bioaxes.data.genes import NO_GENE, Gene
from bioaxes.data.ontology import GO_ID
from bioaxes.data.table_rows import Block, Row

_LINES = "lines of a gene and its terms"


class TermsFile(AnnotationFile):
    def read(self, taxon: int | None, evidence: str, is_gene: Callable[[str], bool]) -> Annotations:
        self._named: list[Gene] = []
        found = super().read(taxon, evidence, is_gene)
        return Annotations(found.rows, found.genes + self._named)

    def _recognise(self) -> str:
        listing = [row for row in self.table.body if _names_before_terms(row)]
        if 2 * len(listing) <= len(self.table.body) or not any(
            row.width > _names_before_terms(row) + 1 for row in listing
        ):
            return super()._recognise()
        self._name_columns = max(map(_names_before_terms, listing))
        header, start = self.table.layout()
        self.start = start if header and start <= listing[0].line else listing[0].line
        return _LINES

    def _rows(self, block: Block) -> pd.DataFrame:
        if self.report.format != _LINES:
            return super()._rows(block)
        ids = self.table.gene_cells(block.column(0))
        symbols = block.column(self._name_columns - 1)
        has_symbol = ~symbols.str.match(GO_ID.pattern) & ~symbols.isin(NO_GENE)
        if self._name_columns > 1:
            names = zip(ids.tolist(), symbols.where(has_symbol, "").tolist(), strict=True)
            self._named += [Gene(symbol, ids=[gene]) for gene, symbol in names]
        terms = pd.concat([symbols[~has_symbol], block.from_column(self._name_columns)])
        terms = terms[~terms.isin(NO_GENE)]
        self.report.without(ids.to_frame("gene"), ~ids.index.isin(terms.index), "no terms", "gene")
        self.report.rows += len(terms) - terms.index.nunique()
        rows = pd.DataFrame({"gene": ids[terms.index].array, "term": terms.array}, terms.index)
        self.table.require(rows, "term", GO_ID.pattern, "a GO ID")
        return rows

    def _accepted(self, rows: pd.DataFrame, evidence: str) -> pd.DataFrame:
        kept = super()._accepted(rows, evidence)[["gene", "term"]]
        if "evidence" not in rows:
            return kept.assign(electronic=False)
        return kept.assign(
            electronic=evidence_codes(rows["evidence"]).str.startswith("IEA")[kept.index]
        )


def _names_before_terms(row: Row) -> int:
    """Return how many names a row has, if it is one or two of them and then only GO IDs."""
    is_term = [bool(GO_ID.fullmatch(cell)) for cell in row.cells if cell]
    names = is_term.count(False)
    return names if names in (1, 2) and len(is_term) > names and all(is_term[names:]) else 0
