"""Functions for a gene, from other genes' terms, and how often such suggestions are right.

Each method weighs the annotated genes by how near they are. A term's score is its share of that
weight.
"""

from typing import Any

import numpy as np

from bioaxes.arrays import Array, Sparse, row_sizes
from bioaxes.axes.geometry import directions

METHODS = {"axes": "Axes", "neighbours": "Neighbour voting", "propagation": "Network propagation"}
SHOWN = 10
HIDDEN_SHARE, MOST_TESTED, FEWEST_TESTED = 0.2, 1000, 20
LARGEST_TERM_SHARE, ALWAYS_SPECIFIC = 0.02, 30
STEPS, ONWARD = 3, 0.7
BINS, PARTS = 10, 8


class Voters:
    """The genes whose terms are known."""

    def __init__(self, members: Sparse, adjacency: Sparse, coordinates: Sparse) -> None:
        sizes = row_sizes(members)
        largest = max(LARGEST_TERM_SHARE * members.shape[1], ALWAYS_SPECIFIC)
        self.terms = np.flatnonzero((sizes > 0) & (sizes <= largest))
        """The terms that may be suggested. General ones are easy to get right, and say little."""
        self.members = members[self.terms].astype(np.float32)
        self.is_known = (members.sum(axis=0) > 0).astype(np.float32)
        self.adjacency = adjacency.astype(np.float32)
        self.scale = (np.maximum(row_sizes(adjacency), 1)[:, None] ** -0.5).astype(np.float32)
        self.weights = directions(coordinates).power(2)
        self.axis_shares = (self.members @ self.weights).toarray() / (
            self.is_known @ self.weights + 1
        )
        """terms × axes: the share of the known genes along an axis that have a term."""

    def scores(self, genes: Array) -> dict[str, Array]:
        """Return terms × genes for each method."""
        neighbours = self.adjacency[genes].T.toarray(order="C")
        walk = self.scale * neighbours
        reached = walk.copy()
        for _ in range(STEPS - 1):
            walk = ONWARD * self.scale * (self.adjacency @ (self.scale * walk))
            reached += walk
        reached[genes, np.arange(len(genes))] = 0
        return {
            "axes": self.axis_shares @ self.weights[genes].T.toarray(),
            # The 1 in the divisor keeps a single neighbour from giving its terms a score of 1.
            "neighbours": self.members @ neighbours / (self.is_known @ neighbours + 1),
            "propagation": self.members @ reached / np.maximum(self.is_known @ reached, 1e-30),
        }


def measure_precision(
    members: Sparse, adjacency: Sparse, coordinates: Sparse, *, seed: int
) -> dict[str, Any]:
    """Hide the terms of a fifth of the annotated genes, and count how many come back."""
    from bioaxes.parallel import thread_map  # Numba would slow the page.

    annotated = np.random.default_rng([seed, 2]).permutation(np.unique(members.indices))
    hidden = annotated[: round(HIDDEN_SHARE * len(annotated))]
    known = members.multiply(~np.isin(np.arange(members.shape[1]), hidden)).tocsr()
    known.eliminate_zeros()
    voters, tested = Voters(known, adjacency, coordinates), hidden[:MOST_TESTED]
    if len(tested) < FEWEST_TESTED or not len(voters.terms):
        return {"genes": len(tested), "methods": {}}
    truth = members[voters.terms][:, tested].toarray()
    commonest = np.broadcast_to(row_sizes(voters.members)[:, None], truth.shape)
    parts = list(thread_map(voters.scores, np.array_split(tested, PARTS)))
    scores = [np.hstack([part[name] for part in parts]) for name in METHODS]
    chance, *judged = thread_map(lambda own: _precision(own, truth), [commonest, *scores])
    return {
        "genes": len(tested),
        "methods": dict(zip(METHODS, judged, strict=True)),
        "commonest_terms_precision": chance["precision"],
    }


def _best_rows(scores: Array, count: int) -> Array:
    """Return the rows of each column's highest scores, best first. A tie goes to the first row."""
    left, columns, best = scores.T.astype(float, order="C"), np.arange(scores.shape[1]), []
    for _ in range(count):
        best.append(left.argmax(axis=1))
        left[columns, best[-1]] = -np.inf
    return np.array(best)


def _precision(scores: Array, truth: Array) -> dict[str, Any]:
    """Judge each gene's best suggestions. A place that stays empty counts as wrong."""
    from scipy.optimize import isotonic_regression  # It would slow the dashboard's start.

    best = _best_rows(scores, min(SHOWN, len(scores)))
    top = np.take_along_axis(scores, best, axis=0)
    is_right = np.take_along_axis(truth, best, axis=0) & (top > 0)
    bins = np.array_split(np.argsort(top, axis=None, kind="stable"), BINS)
    by_score = isotonic_regression([is_right.ravel()[rows].mean() for rows in bins]).x
    return {
        "precision": round(float(is_right.mean()), 4),
        "first_precision": round(float(is_right[0].mean()), 4),
        "scores": [float(f"{np.median(top.ravel()[rows]):.4g}") for rows in bins],
        "precision_by_score": by_score.round(4).tolist(),
    }
