"""One organism's genes with their GO terms."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Arrays, Sparse, row_sizes, unpack
from bioaxes.bundle import Bundle
from bioaxes.compact_arrays import expanded, unsqueezed
from bioaxes.data.genes import GeneIndex
from bioaxes.data.ontology import read_ontology
from bioaxes.data.run_genes import gene_index
from bioaxes.errors import SettingError
from bioaxes.record import InputRecord
from bioaxes.row_operations import with_entries
from bioaxes.semantics.definitions import Definitions
from bioaxes.semantics.lin import Measure
from bioaxes.semantics.measure_names import TERM_MEASURES
from bioaxes.semantics.term_measures import Hierarchy
from bioaxes.semantics.wang import Wang
from bioaxes.similarity.genes import GeneTerms
from bioaxes.store import known_files

VECTORS_FILE = "term_vectors.npz"


class Corpus:
    """Matrices follow the order of `genes` and `terms`."""

    def __init__(self, bundle: Bundle, definitions: Callable[[], Bundle] | None = None) -> None:
        """`definitions` is called when they are first needed, if the bundle lacks them."""
        self.bundle, self._definitions = bundle, definitions or (lambda: bundle)

    @cached_property
    def genes(self) -> pd.DataFrame:
        """Columns gene, symbol, name, entrez and synonyms. Some genes have no annotation."""
        return self.bundle.table("genes.parquet")

    @cached_property
    def terms(self) -> pd.DataFrame:
        """Columns term, name and aspect, for the annotated terms and their ancestors."""
        return self.bundle.table("terms.parquet")

    @cached_property
    def index(self) -> GeneIndex:
        return gene_index(self.genes)

    @cached_property
    def symbols(self) -> Array:
        return self.genes["symbol"].to_numpy(object)

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions.of_arrays(self._definitions().arrays("definitions.npz"))

    @cached_property
    def definition_rows(self) -> Array:
        return np.asarray(self.definitions.terms.get_indexer(pd.Index(self.terms["term"])))

    def exact_vectors(self) -> Array:
        """Compute the terms' pretrained embeddings."""
        return self.definitions.embeddings(self.definition_rows)

    @cached_property
    def vectors(self) -> Array:
        """The pretrained embeddings, rounded as a run keeps them."""
        if VECTORS_FILE not in self.bundle.files:
            return self.exact_vectors()
        return expanded("vectors", self.bundle.arrays(VECTORS_FILE))

    @cached_property
    def iea(self) -> str:
        """'with' or 'without' electronic annotations, or 'unknown' if the files did not say."""
        return str(self.bundle.json("corpus.json")["iea"])

    @cached_property
    def taxon(self) -> int | None:
        taxon: int | None = self.bundle.json("corpus.json")["taxon"]
        return taxon

    @cached_property
    def annotated(self) -> Array:
        """The rows of the genes that have a term."""
        return np.flatnonzero(row_sizes(self.annotations.direct))

    @cached_property
    def annotations(self) -> GeneTerms:
        direct, aspects = unpack("direct", self._arrays), self.terms["aspect"].to_numpy("U2")
        hierarchy = Hierarchy(unpack("parents", self._arrays))
        return GeneTerms.counted(direct, aspects, hierarchy, self._measures)

    @cached_property
    def curated(self) -> GeneTerms:
        """The annotations without IEA, with the information counted again."""
        every = self.annotations
        direct = with_entries(every.direct, ~self._arrays["electronic"])
        return GeneTerms.counted(direct, every.aspects, every.measures.hierarchy, self._measures)

    @property
    def _measures(self) -> dict[str, Measure]:
        return {"simdef": self._simdef, "wang": lambda rows, columns: self._wang(rows, columns)}

    @cached_property
    def _wang(self) -> Wang:
        hierarchy = self.annotations.measures.hierarchy
        if self._is_a is None:
            raise SettingError(
                "Wang's measure needs this run's ontology file, which is no longer on this "
                "computer. Recompute the run, or choose another --measure.",
                field="measure",
            )
        return Wang(hierarchy.parents, self._is_a, hierarchy.ancestors)

    @property
    def term_measures(self) -> list[str]:
        """The term measures that can be computed."""
        return [name for name in TERM_MEASURES if name != "wang" or self._is_a is not None]

    @cached_property
    def _is_a(self) -> Sparse | None:
        """The links by is_a. A run of version 0.1 did not keep them, so its ontology is read."""
        if "is_a" in self._arrays:
            return with_entries(unpack("parents", self._arrays), self._arrays["is_a"])
        read = next(file for file in self.bundle.json("inputs.json") if file["role"] == "ontology")
        path = known_files.locate(InputRecord(file=read["file"], sha256=read["sha256"])).path
        if not path.is_file():
            return None
        ontology = read_ontology(path)
        rows = ontology.locate(self.terms["term"])
        return ontology.is_a[rows][:, rows]

    def _simdef(self, rows: Array, columns: Array) -> Array:
        own = self.definition_rows[rows]
        return self.definitions.cosines(
            own, own if columns is rows else self.definition_rows[columns]
        )

    @cached_property
    def _arrays(self) -> Arrays:
        return unsqueezed(self.bundle.arrays("annotations.npz"))
