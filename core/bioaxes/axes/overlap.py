"""How unlikely the overlap between a term's genes and an axis's genes is."""

import numpy as np
from scipy.special import gammaln

from bioaxes.arrays import Array, Sparse
from bioaxes.axes.support import SHUFFLES
from bioaxes.parallel import kernel, thread_map
from bioaxes.progress import SUPPORT, Progress, silent


def overlap_log_p(members: Sparse, gene_axis: Array, term_axis: Array, axes: int) -> Array:
    """Return ln of the hypergeometric p between each term and the genes of its own axis."""
    return _score(members, gene_axis, term_axis, axes)[0]


def chance_log_p(
    members: Sparse, gene_axis: Array, axes: int, *, seed: int, progress: Progress = silent
) -> Array:
    """Return shuffles × axes: each axis's smallest ln p over all terms, with genes shuffled."""
    any_axis = np.full(members.shape[0], -1)

    def shuffled(rng: np.random.Generator) -> Array:
        return _score(members, rng.permutation(gene_axis), any_axis, axes)[1]

    scores = []
    for score in thread_map(shuffled, np.random.default_rng([seed, 1]).spawn(SHUFFLES)):
        scores.append(score)
        progress(SUPPORT, len(scores) / SHUFFLES)
    return np.array(scores, np.float32)


def _score(members: Sparse, gene_axis: Array, term_axis: Array, axes: int) -> tuple[Array, Array]:
    # Genes without an axis (-1) gather in one more bin, which is never scored.
    bins = np.where(gene_axis < 0, axes, gene_axis).astype(np.int64)
    by_term, by_axis = np.zeros(members.shape[0]), np.zeros(axes + 1)
    by_axis[axes] = -np.inf
    _smallest_log_p(
        members.indptr.astype(np.int64),
        members.indices.astype(np.int32, copy=False),
        bins,
        np.bincount(bins, minlength=axes + 1),
        gammaln(np.arange(1, len(bins) + 2)),
        term_axis.astype(np.int64),
        by_term,
        by_axis,
    )
    return by_term, by_axis[:axes]


@kernel
def _smallest_log_p(
    starts: Array,
    genes: Array,
    gene_axis: Array,
    axis_sizes: Array,
    log_factorial: Array,
    term_axis: Array,
    by_term: Array,
    by_axis: Array,
) -> None:
    """Score each term on its `term_axis`, or where that is -1 on every axis."""
    total = len(gene_axis)
    counts = np.zeros(len(axis_sizes), np.int64)
    for term in range(len(term_axis)):
        size = starts[term + 1] - starts[term]
        for entry in range(starts[term], starts[term + 1]):
            counts[gene_axis[genes[entry]]] += 1
        for entry in range(starts[term], starts[term + 1]):
            axis = gene_axis[genes[entry]]
            shared, drawn = counts[axis], axis_sizes[axis]
            counts[axis] = 0
            if shared == 0 or (term_axis[term] >= 0 and term_axis[term] != axis):
                continue
            neither = total - size - drawn + shared
            log_p = log_factorial[size] + log_factorial[total - size] - log_factorial[total]
            log_p += log_factorial[drawn] + log_factorial[total - drawn] - log_factorial[neither]
            log_p -= log_factorial[shared] + log_factorial[size - shared]
            log_p -= log_factorial[drawn - shared]
            # The tail is at least its first part, so most pairs are ruled out already.
            if term_axis[term] < 0 and log_p >= by_axis[axis]:
                continue
            part, tail = 1.0, 1.0
            while shared < min(size, drawn) and 1e-16 * tail < part < 1e300:
                neither += 1
                part *= (size - shared) * (drawn - shared) / ((shared + 1) * neither)
                tail += part
                shared += 1
            log_p = 0.0 if part >= 1e300 else min(log_p + np.log(tail), 0.0)
            by_term[term] = min(by_term[term], log_p)
            by_axis[axis] = min(by_axis[axis], log_p)
