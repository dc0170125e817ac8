"""All the gene sets that a run has, of any aspect and evidence. They name and judge its axes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Sparse, incidence, pack, row_sizes, unpack
from bioaxes.bundle import Bundle
from bioaxes.data.ontology import Ontology
from bioaxes.data.report import FileReport, source_name
from bioaxes.data.settings import ASPECTS
from bioaxes.data.terms import are_ontology_terms, locate_terms, plain_sets

SETS_FILE, GENES_FILE = NAMING_FILES = "input_naming.parquet", "input_naming.npz"
SMALLEST, LARGEST = 2, 2000
LARGE_PLACES = "GO:0005634", "GO:0005829", "GO:0005856", "GO:0005886"
"""Nucleus, cytosol, cytoskeleton and plasma membrane: the map needs them at any size."""
PROTEIN_COMPLEX = "GO:0032991"


@dataclass(frozen=True)
class NamingSets:
    sets: pd.DataFrame
    """Columns term, name, source ('GO CC', 'Reactome', a file's name), is_complex, and depth:
    the number of a term's ancestors."""
    genes: Sparse
    """sets × network genes."""

    @classmethod
    def stored(cls, bundle: Bundle) -> "NamingSets":
        return cls(bundle.table(SETS_FILE), unpack("genes", bundle.arrays(GENES_FILE)))

    def files(self) -> dict[str, Any]:
        return {SETS_FILE: self.sets, GENES_FILE: pack("genes", self.genes)}


def naming_sets(
    annotations: list[tuple[pd.DataFrame, FileReport]], genes: int, ontology: Ontology
) -> NamingSets:
    """Join several files' rows of (position, term), in an order that is not the files'."""
    parts = [_of_file(rows, report, genes, ontology) for rows, report in annotations if len(rows)]
    sets = pd.concat([part.sets for part in parts], ignore_index=True)
    members = sparse.vstack([part.genes for part in parts], format="csr")
    sizes = row_sizes(members)
    sets = sets[(sizes >= SMALLEST) & ((sizes <= LARGEST) | sets["term"].isin(LARGE_PLACES))]
    sets = sets.sort_values(["source", "term"], kind="stable")
    return NamingSets(sets.reset_index(drop=True), members[sets.index.to_numpy()])


def _of_file(rows: pd.DataFrame, report: FileReport, genes: int, ontology: Ontology) -> NamingSets:
    if not are_ontology_terms(rows, ontology):
        table, members = plain_sets(rows, genes)
        return NamingSets(
            table.assign(source=source_name(report.file), is_complex=False, depth=0), members
        )
    rows, terms = locate_terms(rows, ontology, report), ontology.terms
    direct = incidence(rows["position"], rows["row"], (genes, len(terms)))
    sources = {namespace: f"GO {aspect}" for aspect, namespace in ASPECTS.items()}
    complexes = reached = np.asarray(terms["term"] == PROTEIN_COMPLEX)
    while (reached := (ontology.is_a @ reached) & ~complexes).any():
        complexes = complexes | reached
    table = terms[["term", "name"]].assign(
        source=terms["namespace"].map(sources).fillna("Ontology").astype("str"),
        is_complex=complexes,
        depth=row_sizes(ontology.ancestors),
    )
    return NamingSets(table, ontology.propagate(direct).T.tocsr())
