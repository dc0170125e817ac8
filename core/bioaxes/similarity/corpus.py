"""One organism's genes with their GO terms."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Arrays, row_sizes, unpack
from bioaxes.bundle import Bundle
from bioaxes.compact_arrays import expanded, unsqueezed
from bioaxes.data.genes import GeneIndex
from bioaxes.data.run_genes import gene_index
from bioaxes.row_operations import with_entries
from bioaxes.semantics.definitions import Definitions
from bioaxes.semantics.term_measures import Hierarchy
from bioaxes.similarity.genes import GeneTerms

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
        return GeneTerms.counted(direct, aspects, hierarchy, self._simdef)

    @cached_property
    def curated(self) -> GeneTerms:
        """The annotations without IEA, with the information counted again."""
        every = self.annotations
        direct = with_entries(every.direct, ~self._arrays["electronic"])
        return GeneTerms.counted(direct, every.aspects, every.measures.hierarchy, self._simdef)

    def _simdef(self, rows: Array, columns: Array) -> Array:
        own = self.definition_rows[rows]
        return self.definitions.cosines(
            own, own if columns is rows else self.definition_rows[columns]
        )

    @cached_property
    def _arrays(self) -> Arrays:
        return unsqueezed(self.bundle.arrays("annotations.npz"))
