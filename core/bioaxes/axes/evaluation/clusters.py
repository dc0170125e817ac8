"""The usual way to read an embedding: cluster its genes, then test the clusters for terms."""

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Matrix, Sparse, dense, incidence, row_sizes
from bioaxes.semantics.hypergeometric import log_tail

ROUNDS, GENES_AT_ONCE = 20, 1024


def cosine_clusters(embedding: Matrix, clusters: int, rng: np.random.Generator) -> Array:
    """Return each gene's cluster, by k-means on the unit sphere. One at the origin has -1."""
    placed = np.flatnonzero(_lengths(embedding) > 0)
    directions = _unit_rows(embedding[placed])
    centres = dense(directions[rng.permutation(len(placed))[:clusters]])
    labels = np.full(embedding.shape[0], -1)
    for _ in range(ROUNDS):
        columns = np.ascontiguousarray(centres.T)
        for first in range(0, len(placed), GENES_AT_ONCE):
            some = slice(first, first + GENES_AT_ONCE)
            labels[placed[some]] = (directions[some] @ columns).argmax(axis=1)
        members = incidence(labels[placed], np.arange(len(placed)), (len(centres), len(placed)))
        filled = row_sizes(members) > 0
        centres[filled] = dense(_unit_rows(members[filled].astype(np.float32) @ directions))
    return labels


def enriched_terms(term_genes: Sparse, labels: Array, clusters: int, threshold: float) -> Sparse:
    """Return clusters × terms: hypergeometric among annotated genes, corrected over terms."""
    annotated = np.unique(term_genes.indices)
    placed = annotated[labels[annotated] >= 0]
    in_cluster = incidence(labels[placed], placed, (clusters, len(labels)))
    shared = (in_cluster.astype(np.int32) @ term_genes.T).tocoo()
    sizes = row_sizes(term_genes)[shared.col], row_sizes(in_cluster)[shared.row]
    p = np.exp(log_tail(shared.data, *sizes, len(annotated)))
    # Benjamini–Hochberg in each cluster. Terms that share no gene with it have p = 1 and rank last.
    order = np.lexsort((p, shared.row))
    cluster, term, p = shared.row[order], shared.col[order], p[order]
    rank = np.arange(len(p)) - np.searchsorted(cluster, cluster) + 1
    passes, largest = p * shared.shape[1] / rank <= threshold, np.full(clusters, -1.0)
    np.maximum.at(largest, cluster[passes], p[passes])
    kept = p <= largest[cluster]
    return incidence(cluster[kept], term[kept], shared.shape)


def _lengths(matrix: Matrix) -> Array:
    return np.asarray(np.sqrt((matrix * matrix).sum(axis=1)))


def _unit_rows(matrix: Matrix) -> Matrix:
    return sparse.diags_array(1 / np.maximum(_lengths(matrix), 1e-30)) @ matrix
