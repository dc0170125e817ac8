"""What the definitions give: simDEF, and term embeddings by PPMI and SVD."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg

from bioaxes.arrays import Array, Arrays, Sparse, pack, unpack
from bioaxes.compact_arrays import squeezed, unsqueezed
from bioaxes.data.ontology import Ontology
from bioaxes.semantics.second_order import SecondOrder, count_words

DIMENSIONS = 100
MEDLINE_SMOOTHING = 1.0
OWN_SMOOTHING = 0.003
"""The paper's +1 would swamp the counts of GO's own text."""
OWN_MOST_COUNT = 30
"""GO repeats some phrases thousands of times, such as 'frequency, rate or extent'."""

_FACTORS = "links", "context", "counts", "together"
_PLAIN = "lengths", "smoothing", "word_shares", "mean", "spread"


@dataclass(frozen=True)
class Definitions:
    """Rows follow `terms`, which are all live ones."""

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
        arrays["damped"] = np.asarray(self.second_order.damped)
        return squeezed(arrays | {"axes": self.axes.astype(np.float16)})

    @classmethod
    def of_arrays(cls, arrays: Arrays) -> "Definitions":
        arrays = unsqueezed(arrays)
        factors = [unpack(name, arrays) for name in _FACTORS]
        for name, matrix in zip(_FACTORS, factors, strict=True):
            matrix.data = arrays[f"{name}_values"].reshape(matrix.nnz)
        plain: dict[str, Any] = {name: arrays[name] for name in _PLAIN}
        terms = pd.Index(np.char.decode(arrays["terms"], "utf-8"), dtype="str")
        links, context, counts, together = factors
        second_order = SecondOrder(links, context, counts, together, bool(arrays["damped"]))
        return cls(terms, second_order, axes=arrays["axes"].astype(np.float32), **plain)


def define(
    ontology: Ontology, wording: pd.DataFrame, context: Sparse, bigrams: pd.DataFrame | None = None
) -> Definitions:
    """Pretrain on all live terms. `wording` and `context` are those of `read_wording`.

    `bigrams` has the columns first, second and count. Without it, the ontology's own names,
    definitions and synonyms are counted.
    """
    counts, together = count_words(ontology, wording, bigrams)
    if bigrams is None:
        together.data = np.minimum(together.data, OWN_MOST_COUNT)
    second_order = SecondOrder(ontology.parents, context, counts, together, bigrams is None)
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
