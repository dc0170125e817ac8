"""The usual way to read an embedding: cluster its genes, then test the clusters for terms."""

import numpy as np

from bioaxes.arrays import Array, Sparse, incidence, row_sizes
from bioaxes.semantics.hypergeometric import log_tail
from bioaxes.statistics import benjamini_hochberg

ROUNDS = 20


def cosine_clusters(embedding: Array, clusters: int, rng: np.random.Generator) -> Array:
    """Return each gene's cluster, by k-means on the unit sphere."""
    directions = _unit_rows(np.ascontiguousarray(embedding))
    centres = directions[rng.choice(len(directions), clusters, replace=False)]
    for _ in range(ROUNDS):
        labels = (directions @ centres.T).argmax(axis=1)
        members = incidence(labels, np.arange(len(labels)), (clusters, len(labels)))
        filled = row_sizes(members) > 0
        centres[filled] = _unit_rows(members.astype(np.float32) @ directions)[filled]
    return np.asarray(labels)


def enriched_terms(members: Sparse, labels: Array, clusters: int, threshold: float) -> list[Array]:
    """Return each cluster's terms: hypergeometric among annotated genes, corrected over terms."""
    annotated = np.unique(members.indices)
    in_cluster = incidence(annotated, labels[annotated], (len(labels), clusters))
    shared = (members.astype(np.int32) @ in_cluster).tocoo()
    term_sizes, cluster_sizes = (
        row_sizes(members),
        np.bincount(labels[annotated], minlength=clusters),
    )
    p = np.ones((clusters, len(term_sizes)))
    p[shared.col, shared.row] = np.exp(
        log_tail(shared.data, term_sizes[shared.row], cluster_sizes[shared.col], len(annotated))
    )
    return [np.flatnonzero(q <= threshold) for q in benjamini_hochberg(p)]


def _unit_rows(matrix: Array) -> Array:
    return np.asarray(matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-30))
