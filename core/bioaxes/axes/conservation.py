"""The axes by degree and class, in two ways: by their members' orthologues, and by their terms."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, row_sizes
from bioaxes.axes.age import AGES, NO_ORTHOLOGS, members_found
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.support import SUPPORTED
from bioaxes.data.taxa import UNKNOWN_CLASS, short_name
from bioaxes.semantics.keywords import words

NEEDS_GO = "Conservation by terms needs GO terms, and this run's gene sets are not part of GO."
RANDOM_DRAWS = 200
_OLDEST_FIRST = "prokaryotes", UNKNOWN_CLASS, "eukaryotes", "vertebrates"


def conservation_class(taxon_classes: Iterable[str]) -> str | None:
    """Return the oldest class among the taxa, or 'unknown' where one of them might be older."""
    present = set(taxon_classes)
    return next((name for name in _OLDEST_FIRST if name in present), None)


@dataclass(frozen=True)
class Conservation:
    """One way of measuring, on one atlas."""

    atlas: Atlas
    by_terms: bool

    @classmethod
    def of(cls, atlas: Atlas, by: str | None) -> "Conservation":
        """Unless told, go by genes, or by terms where only they say anything."""
        has_only_terms = not atlas.dataset.orthologs.taxa and not atlas.dataset.taxa.empty
        return cls(atlas, by == "terms" if by else has_only_terms)

    @property
    def group(self) -> str:
        """The column of `Atlas.axes` with the class."""
        return "conservation_class" if self.by_terms else "age"

    @property
    def degree(self) -> str:
        return "conservation_degree" if self.by_terms else "ortholog_degree"

    @property
    def species(self) -> list[str]:
        dataset = self.atlas.dataset
        if self.by_terms:
            return dataset.taxa["name"].tolist()
        return [short_name(taxon or None) for taxon in dataset.orthologs.taxa]

    @property
    def obstacle(self) -> str:
        """Why this way says nothing about the run, if so."""
        return "" if self.species else NEEDS_GO if self.by_terms else NO_ORTHOLOGS

    def axes(self, *, chance: bool, group: str = "", degree: int | None = None) -> pd.DataFrame:
        """Return the supported axes that have a degree, and with `chance` the others too.

        They come by class from the oldest, and within a class by support.
        """
        axes = self.atlas.axes.dropna(subset=self.degree)
        axes = axes[chance | (axes["support"] == SUPPORTED)]
        axes = axes[axes[self.group] == group] if group else axes
        axes = axes if degree is None else axes[axes[self.degree] == degree]
        return axes.loc[axes[self.group].map(AGES.index).sort_values(kind="stable").index]

    def shares(self, axes: "pd.Index[int]") -> Array:
        """Return axes × species: the share of an axis's members, or terms, that each one has."""
        atlas, dataset = self.atlas, self.atlas.dataset
        if self.by_terms:
            by_axis = pd.DataFrame(dataset.term_taxa, dtype=float).groupby(atlas.terms["axis"])
            return by_axis.mean().loc[axes].to_numpy()
        holds = atlas.membership[axes.to_numpy()]
        return np.asarray(members_found(holds, dataset.orthologs) / row_sizes(holds)[:, None])


def with_random_terms(atlas: Atlas, axes: pd.DataFrame) -> tuple[Array, float]:
    """Give each axis as many of the tested terms as it has, drawn at random, many times over.

    Returns draws × axes of degrees, and the share of them that reach a prokaryote.
    """
    annotated, counts = atlas.dataset.term_taxa, axes["terms"].to_numpy(int)
    # A panel has at most 61 taxa, so each term's fit in the bits of one number.
    bits = 1 << np.arange(annotated.shape[1], dtype=np.int64)
    rng, taxa_of, starts = np.random.default_rng(0), annotated @ bits, counts.cumsum() - counts
    drawn = (rng.permutation(taxa_of)[: counts.sum()] for _ in range(RANDOM_DRAWS))
    unions = np.array([np.bitwise_or.reduceat(terms, starts) for terms in drawn])
    prokaryotes = bits[atlas.dataset.taxa["taxon_class"] == "prokaryotes"].sum()
    degrees = sum((unions & bit) > 0 for bit in bits)
    return np.asarray(degrees), float(np.mean((unions & prokaryotes) > 0))


def typical_words(
    axes: pd.DataFrame, terms: pd.DataFrame, group: str, most: int = 6
) -> dict[str, list[str]]:
    """Return, for each class among the axes, the words of their terms that most set it apart.

    A word counts once for each axis, so that one axis with many terms cannot speak for its class.
    """
    names = terms.groupby("axis")["name"].agg(" ".join).reindex(axes.index, fill_value="")
    uses = (
        axes[[group]].assign(word=names.map(lambda text: sorted(set(words(text))))).explode("word")
    )
    counts = uses.groupby(["word", group]).size().unstack(fill_value=0)
    # Axes with more terms use more words, so compare with a class's share of all uses.
    expected = (
        counts.sum(axis=1).to_numpy()[:, None] * (counts.sum() / counts.sum().sum()).to_numpy()
    )
    excess = ((counts - expected) / expected**0.5).where((counts > 1) & (counts > expected))
    return {
        name: excess[name].dropna().nlargest(most).index.tolist() if name in excess else []
        for name in axes[group].unique()
    }
