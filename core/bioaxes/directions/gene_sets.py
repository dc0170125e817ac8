"""Gene sets on the expression's rows, whichever kinds of gene name the two files use."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, row_sizes
from bioaxes.data.annotations import AnnotationFile
from bioaxes.data.gene_tables import GeneTable
from bioaxes.data.genes import BY_SYNONYM, GeneIndex
from bioaxes.data.ontology import GO_ID, read_ontology
from bioaxes.data.organism import Organism
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ReadSettings
from bioaxes.data.terms import Terms, are_ontology_terms, gene_sets, ontology_terms
from bioaxes.directions.matrix import Matrix, refuse, some
from bioaxes.directions.settings import DirectionsSettings
from bioaxes.errors import InputError


@dataclass(frozen=True)
class GeneSets:
    table: pd.DataFrame
    """Columns term (as its file calls it), name and id."""
    members: Sparse
    """sets × the expression's genes."""
    genes: pd.DataFrame
    """Columns gene (as the expression calls it), symbol and name."""
    taxon: int | None


class SetFiles:
    """The files that describe genes, opened before the expression's orientation is known."""

    def __init__(self, paths: dict[str, Path], reports: dict[str, FileReport]) -> None:
        self.paths, self.reports = paths, reports
        self.file = AnnotationFile(paths["gene_sets"], reports["gene_sets"])
        self.gene_table = GeneTable(paths["genes"], reports["genes"])

    def count_genes(self, names: "pd.Index[str]") -> int:
        """Count roughly how many of the names are genes. Bare numbers could be anything."""
        names = names[~names.str.isdigit()]
        known = self.gene_table.survey(names)[["ids", "symbols"]].to_numpy().max(initial=0)
        listed = self.file.table.sample(self.file.start).from_column(0)
        return max(int(known), int(names.isin(listed).sum()))

    def read(self, matrix: Matrix, taxon: int | None, settings: DirectionsSettings) -> GeneSets:
        names, report = matrix.genes, self.reports["gene_sets"]
        organism = self._organism(names, taxon)
        index = organism.index
        rows = organism.read(self.file, settings.evidence, self.reports["expression"])
        listed = pd.Index(rows["gene"].unique())
        numbers = self._numbers(matrix, index)
        at = _rows(listed, matrix, numbers, index, report)
        rows = rows.assign(position=at[listed.get_indexer(pd.Index(rows["gene"]))])
        if not (at >= 0).any():
            raise refuse(
                report.file,
                f"none of its genes (such as {some(listed)}) is in the expression (such as "
                f"{some(names)}). Give sets of the same organism, or a gene table (--genes) that "
                "links the two kinds of ID.",
                "gene_sets",
            )
        terms = self._terms(rows, len(names), settings)
        genes = _described(names, numbers, index)
        return GeneSets(terms.table, terms.members, genes, organism.taxon)

    def _organism(self, names: "pd.Index[str]", taxon: int | None) -> Organism:
        try:
            return Organism.of(names, self.gene_table, self.file, taxon)
        except InputError as error:
            if error.field != "taxon":
                raise
            raise self.file.table.error(
                f"it covers several organisms, and the expression's genes (such as {some(names)}) "
                "match no single one. Give --species, or one organism's gene sets."
            ) from None

    def _numbers(self, matrix: Matrix, index: GeneIndex) -> Array:
        numbers = index.resolve(matrix.genes.tolist(), self.reports["expression"])
        if matrix.ids is not None:
            by_id = np.array([index.find(name)[0] for name in matrix.ids.tolist()])
            numbers = np.where(by_id >= 0, by_id, numbers)
        numbers[numbers < 0] = index.add_unknown(matrix.genes[numbers < 0].tolist())
        return numbers

    def _terms(self, rows: pd.DataFrame, genes: int, settings: DirectionsSettings) -> Terms:
        report = self.reports["gene_sets"]
        is_gmt = report.format == "GMT"
        ontology = None if is_gmt else read_ontology(self.paths["ontology"])
        ids = rows["term"]
        if is_gmt:
            rows = rows.assign(term=rows["name"])
        matched = report.without(
            rows, rows["position"] < 0, "the gene is not in the expression", "gene"
        )
        reading = ReadSettings.checked({"aspect": settings.aspect, "min_genes": 1})
        if ontology and are_ontology_terms(rows, ontology):
            own = self.reports["ontology"]
            own.format, own.release, own.rows = "OBO", ontology.release, len(ontology.terms)
            terms = ontology_terms(matched, genes, ontology, reading, report)
            table = terms.table.assign(id=terms.table["term"])
        else:
            del self.reports["ontology"]
            terms = gene_sets(matched, genes, reading, report)
            unmatched = pd.Index(rows["term"].unique()).difference(terms.table["term"].tolist())
            report.drop("no gene of the expression", len(unmatched), unmatched, "sets")
            first_ids = ids.groupby(rows["term"].to_numpy()).first()
            table = terms.table.assign(id=terms.table["term"].map(first_ids))
            bare = table["name"].str.replace(rf"\s*\({GO_ID.pattern[4:]}\)$", "", regex=True)
            table["name"] = bare.where(bare != "", table["name"])
        enough = row_sizes(terms.members) >= settings.min_genes
        reason = f"fewer than {settings.min_genes} genes of the expression (--min-genes)"
        report.drop(reason, int((~enough).sum()), table["name"][~enough], "sets")
        if not enough.any():
            problem = (
                f"no set has {settings.min_genes} genes of the expression. Give other sets, or "
                "lower --min-genes."
            )
            raise refuse(report.file, problem, "gene_sets")
        return Terms(table[enough].reset_index(drop=True), terms.members[enough])


def _described(names: "pd.Index[str]", numbers: Array, index: GeneIndex) -> pd.DataFrame:
    """An ID is shown by its symbol, but an older symbol stays as the user knows it."""
    rows = []
    for name, number in zip(names.tolist(), numbers.tolist(), strict=True):
        gene = index.genes[number]
        found, how = index.find(name)
        is_replaced = gene.symbol and found == number and how != BY_SYNONYM
        rows.append((name, gene.symbol if is_replaced else name, gene.name))
    return pd.DataFrame(rows, columns=["gene", "symbol", "name"])


def _rows(
    listed: "pd.Index[str]", matrix: Matrix, numbers: Array, index: GeneIndex, report: FileReport
) -> Array:
    """Return each listed gene's row in the expression, or -1. The very same name comes first."""
    rows = matrix.genes.get_indexer(listed)
    if matrix.ids is not None and matrix.ids.is_unique:
        rows = np.where(rows < 0, matrix.ids.get_indexer(listed), rows)
    # If two rows are one gene, that with the current symbol wins, by being assigned last.
    is_current = matrix.genes.to_numpy() == [index.genes[number].symbol for number in numbers]
    row_of, order = np.full(len(index.genes), -1), np.argsort(is_current, kind="stable")
    row_of[numbers[order]] = order
    found = index.resolve(listed[rows < 0].tolist(), report)
    rows[rows < 0] = np.where(found >= 0, row_of[np.maximum(found, 0)], -1)
    return np.asarray(rows)
