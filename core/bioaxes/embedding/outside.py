"""The axes of an embedding that was made elsewhere."""

import numpy as np

from bioaxes.embedding.factorise import Factors
from bioaxes.embedding.loss import overlap, relative_squared_error
from bioaxes.embedding.panel_product import TINY, Floats
from bioaxes.embedding.ppmi import Ppmi


def fit_basis(x: Ppmi, embedding: Floats) -> Factors:
    """Find the basis that best explains X with the embedding as it is: B = Xᵀ·pinv(Eᵀ)."""
    ordered = embedding[np.argsort(x.rows, kind="stable")]
    basis = x.times(np.linalg.pinv(ordered.T.astype(np.float64)).astype(np.float32))
    axes = basis / np.maximum(np.linalg.norm(basis, axis=0), TINY)
    rse = relative_squared_error(x, ordered, basis)
    return Factors(embedding, basis[x.rows], rse, overlap(axes.T @ axes), rounds=0)
