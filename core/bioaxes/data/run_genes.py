"""Finding a run's genes by name, without mistaking a gene that it lacks for one that it has."""

from functools import cached_property

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.gene_tables import shipped_table
from bioaxes.data.genes import AMBIGUOUS, OUTSIDE, UNKNOWN, Gene, GeneIndex, Match


def other_genes(index: GeneIndex, numbers: Array) -> pd.DataFrame:
    """Return the organism's genes that a run lacks, as `gene_index` takes them.

    NCBI lists many thousands of regions that have only a number, and that nobody asks for.
    """
    rows = [
        (gene.entrez, gene.symbol, gene.entrez, "|".join([*gene.synonyms, *gene.ids]))
        for gene in map(index.genes.__getitem__, np.setdiff1d(range(len(index.genes)), numbers))
        if gene.symbol and not gene.symbol.startswith("LOC")
    ]
    return pd.DataFrame(rows, columns=["gene", "symbol", "entrez", "synonyms"], dtype="str")


def gene_index(genes: pd.DataFrame, others: pd.DataFrame | None = None) -> GeneIndex:
    """Index a table such as `Dataset.genes`, so that a gene's number is its row.

    The organism's `others` are found as OUTSIDE. Without that table, those of human and mouse
    come from the shipped gene table.
    """
    return _RunIndex(genes, others)


class _RunIndex(GeneIndex):
    def __init__(self, genes: pd.DataFrame, others: pd.DataFrame | None) -> None:
        super().__init__(_genes_of(genes))
        self._others = others

    def match(self, name: str) -> Match:
        """Let the genes outside the run compete. SPP2 is one, though GPKOW was called Spp2."""
        own = super().match(name)
        if own.doubt == 0:
            return own
        other = self._outside.match(name)
        if other.number == UNKNOWN or own.doubt < other.doubt:
            return own
        is_clear = other.number >= 0 and other.doubt < own.doubt
        return other._replace(number=OUTSIDE if is_clear else AMBIGUOUS)

    @cached_property
    def _outside(self) -> GeneIndex:
        if self._others is not None:
            return GeneIndex(_genes_of(self._others))
        return GeneIndex(shipped_table().others_than([gene.entrez for gene in self.genes]))


def _genes_of(table: pd.DataFrame) -> list[Gene]:
    columns = (table[name].tolist() for name in ("gene", "symbol", "entrez", "synonyms"))
    return [
        Gene(symbol, entrez, ids=[gene], synonyms=synonyms.split("|"))
        for gene, symbol, entrez, synonyms in zip(*columns, strict=True)
    ]
