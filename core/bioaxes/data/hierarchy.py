"""Climbing from terms to their ancestors, and how much a term says about a gene."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Sparse
from bioaxes.row_operations import column_sizes


def climb(start: Sparse, parents: Sparse) -> Iterator[tuple[Sparse, Sparse]]:
    """Climb one step at a time from a boolean matrix of anything × terms.

    Yields the terms that each step reaches for the first time, and all those reached so far.
    """
    reached = new = start
    while new.nnz:
        yield new, reached
        new = (new @ parents) > reached
        reached = reached + new


def with_ancestors(start: Sparse, parents: Sparse) -> Sparse:
    """Extend a boolean matrix of anything × terms to the terms' ancestors."""
    reached = start
    for _, so_far in climb(start, parents):
        reached = so_far
    return reached


def each_term(parents: Sparse) -> Sparse:
    """Return terms × terms, with each term in its own row: the start of a climb."""
    return sparse.eye_array(parents.shape[0], dtype=bool, format="csr")


def annotation_information(direct: Sparse, ancestors: Sparse, aspects: Array) -> Array:
    """Return each term's −ln(share of its aspect's annotated genes that lie at or below it).

    `direct` is genes × terms. Genes climb the same `ancestors` as the search for common ones, so
    an ancestor is never more informative than its descendant, and Lin stays within 0 and 1.
    """
    genes = np.maximum(column_sizes(direct @ ancestors), 1)
    annotated = np.zeros(len(aspects))
    for aspect in set(aspects.tolist()):
        own = aspects == aspect
        annotated[own] = np.count_nonzero(direct @ own)
    return np.asarray(np.log(np.maximum(annotated, genes) / genes))
