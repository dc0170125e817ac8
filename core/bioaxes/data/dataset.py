"""A network with its annotations, ready for any lens."""

from functools import cached_property

import pandas as pd

from bioaxes.arrays import Array, Arrays, Sparse, unpack
from bioaxes.bundle import Bundle
from bioaxes.data.genes import GeneIndex
from bioaxes.data.naming_sets import SETS_FILE, NamingSets
from bioaxes.data.report import Report, annotation_type
from bioaxes.data.run_orthologs import RunOrthologs

OTHER_GENES_FILE = "input_other_genes.parquet"
"""The organism's genes outside the network, unless the shipped gene table has them."""


class Dataset:
    """Genes, edges and terms. Rows and columns follow the order of `genes` and `terms`."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle

    @cached_property
    def report(self) -> Report:
        """What was read, mapped and dropped."""
        return Report.model_validate(self.bundle.json("input_report.json"))

    @cached_property
    def genes(self) -> pd.DataFrame:
        """Columns gene (the user's ID), symbol, name, entrez, synonyms and description."""
        return self.bundle.table("input_genes.parquet")

    @cached_property
    def gene_index(self) -> GeneIndex:
        """Finds a gene's row by any of its names."""
        from bioaxes.data.run_genes import gene_index

        has_others = OTHER_GENES_FILE in self.bundle.files
        return gene_index(self.genes, self.bundle.table(OTHER_GENES_FILE) if has_others else None)

    @cached_property
    def gene_texts(self) -> "pd.Series[str]":
        """Each gene's description, or else its full name."""
        return self.genes["description"].where(self.genes["description"] != "", self.genes["name"])

    @cached_property
    def terms(self) -> pd.DataFrame:
        """Columns term and name."""
        return self.bundle.table("input_terms.parquet")

    @cached_property
    def taxa(self) -> pd.DataFrame:
        """The conservation panel: taxon, name, latin and taxon_class. Empty outside GO."""
        return self.bundle.table("input_taxa.parquet")

    @cached_property
    def orthologs(self) -> RunOrthologs:
        return RunOrthologs.of_run(self.bundle, self.genes, self.report.taxon)

    @cached_property
    def adjacency(self) -> Sparse:
        """genes × genes, symmetric and boolean."""
        return self.network.astype(bool)

    @cached_property
    def network(self) -> Sparse:
        """The same with the edges' weights, if the file has any and the method uses them."""
        upper = unpack("edges", self._arrays)
        return (upper + upper.T).tocsr()

    @cached_property
    def term_genes(self) -> Sparse:
        """terms × genes, after propagation."""
        return unpack("members", self._arrays)

    @cached_property
    def naming_sets(self) -> NamingSets:
        """The sets of every aspect and evidence. A run of format 1 has only its tested terms."""
        if SETS_FILE in self.bundle.files:
            return NamingSets.stored(self.bundle)
        source = "GO" if self.report.in_ontology else annotation_type(self.report, "")
        return NamingSets(
            self.terms.assign(source=source, is_complex=False, depth=0), self.term_genes
        )

    @cached_property
    def ancestors(self) -> Sparse:
        """terms × their ancestors over every relation, themselves included."""
        return unpack("ancestors", self._arrays)

    @cached_property
    def embedding(self) -> Array | None:
        """The user's own embedding, genes × dimensions, if one was given."""
        given = any(file.role == "embedding" for file in self.report.files)
        return self.bundle.matrix("embedding.parquet") if given else None

    @cached_property
    def ontology_links(self) -> Sparse:
        """The whole ontology as an undirected graph."""
        parents = unpack("ontology", self._arrays)
        return (parents + parents.T).tocsr()

    @property
    def ontology_rows(self) -> Array:
        """Each term's row in `ontology_links`."""
        return self._arrays["ontology_rows"]

    @property
    def term_levels(self) -> Array:
        return self._arrays["term_levels"]

    def information(self, kind: str) -> Array:
        """Return each ancestor's 'structural' or 'annotation' information content."""
        return self._arrays[f"information_{kind}"]

    @property
    def term_taxa(self) -> Array:
        """terms × taxa: where each term is annotated."""
        return self._arrays["term_taxa"]

    @cached_property
    def _arrays(self) -> Arrays:
        return self.bundle.arrays("input_matrices.npz")
