"""Terms as the words that stand beside the words of their extended definitions."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Sparse
from bioaxes.data.ontology import Ontology
from bioaxes.row_operations import column_sizes
from bioaxes.semantics.keywords import words

CONTEXT_WORDS = 1500
COMMONEST_WORDS = 20
"""The columns are the most frequent words after these, which stand beside everything."""


@dataclass(frozen=True)
class SecondOrder:
    """The matrix of terms × context words, kept as its three sparse factors."""

    links: Sparse
    """terms × terms: parents, which lend their words to their children and the other way round."""
    context: Sparse
    """terms × terms: where and when a term happens, which only lend theirs."""
    counts: Sparse
    """terms × words."""
    together: Sparse
    """words × context words: how often the two stand side by side, in either order."""
    damped: bool
    """Whether each word's row is divided by the root of its total, so that rare words count."""

    def vectors(self, rows: Array) -> Array:
        """Return the mean co-occurrence of the words in these terms' extended definitions."""
        shares, counts, together = self._factors(rows)
        return np.asarray(shares @ (counts @ together.toarray()))

    def products(self, rows: Array, columns: Array) -> Array:
        """Return the dot products of two sets of terms' vectors."""
        few = self.vectors(rows)
        if len(columns) <= 2 * len(rows):
            return np.asarray(few @ (few if columns is rows else self.vectors(columns)).T)
        shares, counts, together = self._factors(columns)
        return np.asarray(shares @ (counts @ (together @ few.T))).T

    def _factors(self, rows: Array) -> tuple[Sparse, Sparse, Sparse]:
        shares = self._shares[rows]
        near = np.flatnonzero(column_sizes(shares))
        counts = self.counts[near]
        used = np.flatnonzero(column_sizes(counts))
        return shares[:, near], counts[:, used], self._weighted[used]

    @cached_property
    def _weighted(self) -> Sparse:
        roots = np.sqrt(np.maximum(self.together.sum(axis=1), 1))
        return sparse.diags_array(1 / roots) @ self.together if self.damped else self.together

    @cached_property
    def _shares(self) -> Sparse:
        """terms × the terms of their extended definitions, divided by its number of words."""
        itself = sparse.eye_array(self.links.shape[0], dtype=bool, format="csr")
        near = (itself + self.links + self.links.T + self.context).astype(np.float32)
        totals = np.maximum(near @ self.counts.sum(axis=1), 1)
        return (sparse.diags_array(1 / totals) @ near).tocsr()


def count_words(
    ontology: Ontology, wording: pd.DataFrame, bigrams: pd.DataFrame | None
) -> tuple[Sparse, Sparse]:
    """Return `counts` and `together`."""
    terms = len(ontology.terms)
    names = pd.DataFrame({"row": range(terms), "tag": "name", "text": ontology.terms["name"]})
    texts = pd.concat([names, wording])
    tokens = [words(text) for text in texts["text"].tolist()]
    text_of = np.repeat(np.arange(len(texts)), list(map(len, tokens)))
    spelled = pd.Series(list(chain.from_iterable(tokens)), dtype="str").str.lower()
    # A term's words are those of its name and its definition, but not of its synonyms.
    defining = (texts["tag"] != "synonym").to_numpy()[text_of]
    vocabulary = spelled[defining].value_counts().index
    rows, codes = texts["row"].to_numpy()[text_of], vocabulary.get_indexer(pd.Index(spelled))
    once = np.ones(defining.sum())
    counts = _summed(rows[defining], codes[defining], once, (terms, len(vocabulary)))
    if bigrams is None:
        first = np.flatnonzero(text_of[1:] == text_of[:-1])
        sides = {"first": spelled.array[first], "second": spelled.array[first + 1]}
        bigrams = pd.DataFrame(sides).assign(count=1)
    return counts, _together(bigrams, vocabulary)


def _together(bigrams: pd.DataFrame, vocabulary: "pd.Index[Any]") -> Sparse:
    """Return C = B + Bᵀ, with the definitions' words as rows and context words as columns."""
    codes, spelled = pd.factorize(pd.concat([bigrams["first"], bigrams["second"]]), sort=True)
    rows, others = vocabulary.get_indexer(spelled)[codes], np.roll(codes, len(bigrams))
    counts, kept = np.tile(bigrams["count"].to_numpy(float), 2), rows >= 0
    together = _summed(rows[kept], others[kept], counts[kept], (len(vocabulary), len(spelled)))
    totals = together.sum(axis=0)
    by_frequency = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    skipped = COMMONEST_WORDS if len(by_frequency) > CONTEXT_WORDS else 0
    return together[:, by_frequency[skipped : skipped + CONTEXT_WORDS]]


def _summed(rows: Array, columns: Array, values: Array, shape: tuple[int, int]) -> Sparse:
    return sparse.csr_array((values.astype(np.float32), (rows, columns)), shape=shape)
