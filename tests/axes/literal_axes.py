"""The association test and Lin similarity written plainly, to check the fast ones against."""

import math

import numpy as np


def literal_p_values(members, basis, orders):
    """Shuffle the columns of A, recompute U = A·pinv(Bᵀ), and count. `members` may be sparse."""
    weights = np.linalg.pinv(basis.T.astype(float))
    observed = members @ weights
    hits, draws = np.zeros(observed.shape), 0
    for order in orders:
        hits += members @ weights[order] >= observed - 1e-12
        draws += 1
    return (hits + 1) / (draws + 1)


def literal_ancestors(parents, term):
    return {term}.union(*(literal_ancestors(parents, parent) for parent in parents[term]))


def literal_lin(parents):
    """Return Lin's matrix, with structural information, for a list of each term's parents."""
    above = [literal_ancestors(parents, term) for term in range(len(parents))]
    information = [
        -math.log(sum(term in own for own in above) / len(parents)) for term in range(len(parents))
    ]
    matrix = np.eye(len(parents))
    for s, t in np.ndindex(matrix.shape):
        shared = max((information[term] for term in above[s] & above[t]), default=0)
        if s != t and shared:
            matrix[s, t] = 2 * shared / (information[s] + information[t])
    return matrix
