"""Terms as vectors of words: extended definitions, second-order vectors, PPMI and SVD."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg, sparse

from bioaxes.arrays import Array, Arrays, Sparse, pack, unpack
from bioaxes.axes.keywords import words
from bioaxes.data.ontology import Ontology
from bioaxes.similarity.rows import column_sizes

DIMENSIONS = 100
CONTEXT_WORDS = 1500
COMMONEST_WORDS = 20
"""The columns are the most frequent words after these, which stand beside everything."""
MEDLINE_SMOOTHING = 1.0
OWN_SMOOTHING = 0.1
"""The paper's +1 would swamp the counts of GO's own text."""

_FACTORS = "links", "context", "counts", "together"
_PLAIN = "lengths", "smoothing", "word_shares", "mean", "spread"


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
        return shares[:, near], counts[:, used], self.together[used]

    @cached_property
    def _shares(self) -> Sparse:
        """terms × the terms of their extended definitions, divided by its number of words."""
        itself = sparse.eye_array(self.links.shape[0], dtype=bool, format="csr")
        near = (itself + self.links + self.links.T + self.context).astype(np.float32)
        totals = np.maximum(near @ self.counts.sum(axis=1), 1)
        return (sparse.diags_array(1 / totals) @ near).tocsr()


@dataclass(frozen=True)
class Definitions:
    """What the definitions of all live terms give: simDEF, and the pretrained embeddings."""

    terms: "pd.Index[str]"
    second_order: SecondOrder
    lengths: Array
    """Of the second-order vectors."""
    smoothing: float
    word_shares: Array
    """Each context word's share of the smoothed matrix."""
    axes: Array
    """context words × dimensions: the right singular vectors of the PPMI matrix."""
    mean: Array
    spread: Array
    """Of each dimension, over all terms."""

    def cosines(self, rows: Array, columns: Array) -> Array:
        """Return simDEF. A term with no usable word is like only itself."""
        if len(rows) > len(columns):
            return self.cosines(columns, rows).T
        lengths = np.maximum(np.outer(self.lengths[rows], self.lengths[columns]), np.float32(1e-30))
        cosines = np.minimum(self.second_order.products(rows, columns) / lengths, 1)
        cosines[rows[:, None] == columns] = 1
        return np.asarray(cosines)

    def embeddings(self, rows: Array) -> Array:
        """Return these terms' rows of U·Σ."""
        vectors = self.second_order.vectors(rows)
        return np.asarray(_ppmi(vectors, self.smoothing, self.word_shares) @ self.axes)

    def arrays(self) -> Arrays:
        arrays = {"terms": np.char.encode(self.terms.to_numpy(str), "utf-8")}
        for name in _FACTORS:
            matrix = getattr(self.second_order, name).sorted_indices()
            arrays |= pack(name, matrix) | {f"{name}_values": matrix.data}
        arrays |= {name: np.asarray(getattr(self, name)) for name in _PLAIN}
        return arrays | {"axes": self.axes.astype(np.float16)}

    @classmethod
    def of_arrays(cls, arrays: Arrays) -> "Definitions":
        factors = [unpack(name, arrays) for name in _FACTORS]
        for name, matrix in zip(_FACTORS, factors, strict=True):
            matrix.data = arrays[f"{name}_values"].reshape(matrix.nnz)
        plain: dict[str, Any] = {name: arrays[name] for name in _PLAIN}
        terms = pd.Index(np.char.decode(arrays["terms"], "utf-8"), dtype="str")
        return cls(terms, SecondOrder(*factors), axes=arrays["axes"].astype(np.float32), **plain)


def define(
    ontology: Ontology, wording: pd.DataFrame, context: Sparse, bigrams: pd.DataFrame | None = None
) -> Definitions:
    """Pretrain on all live terms. `wording` and `context` are those of `read_wording`.

    `bigrams` has the columns first, second and count. Without it, the ontology's own names,
    definitions and synonyms are counted.
    """
    counts, together = _count_words(ontology, wording, bigrams)
    second_order = SecondOrder(ontology.parents, context, counts, together)
    smoothing = OWN_SMOOTHING if bigrams is None else MEDLINE_SMOOTHING
    vectors = second_order.vectors(np.arange(len(ontology.terms)))
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    totals = vectors.sum(axis=0, dtype=np.float64) + smoothing * len(vectors)
    shares = (totals / totals.sum()).astype(np.float32)
    ppmi = _ppmi(vectors, smoothing, shares)
    axes = _strongest_axes(ppmi)
    embedded = ppmi @ axes
    terms, moments = pd.Index(ontology.terms["term"]), (embedded.mean(axis=0), embedded.std(axis=0))
    return Definitions(terms, second_order, lengths, smoothing, shares, axes, *moments)


def _count_words(
    ontology: Ontology, wording: pd.DataFrame, bigrams: pd.DataFrame | None
) -> tuple[Sparse, Sparse]:
    terms = len(ontology.terms)
    names = pd.DataFrame({"row": range(terms), "tag": "name", "text": ontology.terms["name"]})
    texts = pd.concat([names, wording])
    tokens = [words(text) for text in texts["text"].tolist()]
    text_of = np.repeat(np.arange(len(texts)), list(map(len, tokens)))
    spelled = pd.Series(list(chain.from_iterable(tokens)), dtype="str").str.lower()
    # A name says what some definitions only allude to, and stands in where there is none.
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


def _ppmi(vectors: Array, smoothing: float, word_shares: Array) -> Array:
    """Turn second-order vectors, in place, into max(0, log₁₀(P_ij / (P_i·P_j)))."""
    vectors += smoothing
    vectors /= vectors.sum(axis=1, keepdims=True)
    vectors /= word_shares
    return np.asarray(np.log10(np.maximum(vectors, 1, out=vectors), out=vectors))


def _strongest_axes(matrix: Array) -> Array:
    """Return the first right singular vectors, and zeros where there are too few."""
    width = matrix.shape[1]
    axes = np.zeros((width, DIMENSIONS), np.float32)
    if width:
        strongest = max(width - DIMENSIONS, 0), width - 1
        found = linalg.eigh(matrix.T @ matrix, subset_by_index=strongest)[1][:, ::-1]
        # A singular vector's sign is arbitrary, but a maximum over terms depends on it.
        signs = np.sign(found[np.abs(found).argmax(axis=0), np.arange(found.shape[1])])
        axes[:, : found.shape[1]] = found * signs
    return axes
