"""Choosing the groups of genes that become axes. Groups may overlap and nest."""

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Sparse, entry_rows, row_sizes
from bioaxes.embedding.local.tree import SMALLEST_GROUP, tree_groups
from bioaxes.row_operations import with_entries

MOST_AXES = 1500
JOINS, STAYS = 0.85, 0.6
"""The share of a group's mean affinity that an outside gene needs to join, and a member to stay."""
OUTSIDE_WEIGHT, SIZE_POWER = 0.5, 0.7
WEAKEST_GROUP = 0.02
LARGEST_JACCARD = 0.5
EXPLAINED_WEIGHT = 5 / 16
"""What is left of a pair's affinity, for the second tree, once a chosen group holds the pair."""


def find_groups(x: Sparse, network: Sparse) -> Sparse:
    """Return groups × genes, strongest first, with each member's mean affinity to the others.

    A tree puts each gene in one line of groups only. So a second tree is grown on the pairs that
    the first choice leaves unexplained, and finds the other machines of shared subunits.
    """
    first, strengths = _candidates(x, x, network)
    chosen = first[_choose(first, strengths)].astype(bool)
    explained = x.multiply(chosen.T @ chosen)
    second, more = _candidates(x - (1 - EXPLAINED_WEIGHT) * explained, x, network)
    both = sparse.vstack([first, second], format="csr")
    return both[_choose(both, np.concatenate([strengths, more]))]


def _candidates(unexplained: Sparse, x: Sparse, network: Sparse) -> tuple[Sparse, Array]:
    """Refine a tree's nodes, and return the distinct strong ones with their strengths."""
    # Squaring lets a few strong pairs outweigh many weak ones.
    groups = _distinct(_refined(tree_groups(unexplained.power(2)), x))
    # Genes that merely share a partner with the group, and bind none of it, are not members.
    groups = with_entries(groups, _touches(groups, network))
    groups = _distinct(groups[row_sizes(groups) >= SMALLEST_GROUP])
    inside, outside, density = _affinities(groups, x)
    closest = outside.max(axis=1).toarray()
    strengths = (density - OUTSIDE_WEIGHT * closest) * (row_sizes(groups) - 2.0) ** SIZE_POWER
    strong = (strengths > WEAKEST_GROUP) & (row_sizes(inside) == row_sizes(groups))
    return inside[strong], strengths[strong]


def _affinities(groups: Sparse, x: Sparse) -> tuple[Sparse, Sparse, Array]:
    """Return the mean affinity to each group of its members, of other genes, and of its pairs."""
    sizes, sums = row_sizes(groups), groups.astype(np.float64) @ x
    inside = sums.multiply(groups).tocsr()
    outside = sums - inside
    density = inside.sum(axis=1) / (sizes * (sizes - 1))
    inside.data /= sizes[entry_rows(inside)] - 1
    outside.data /= sizes[entry_rows(outside)]
    return inside, outside, density


def _refined(groups: Sparse, x: Sparse) -> Sparse:
    inside, outside, density = _affinities(groups, x)
    staying = with_entries(inside, inside.data >= STAYS * density[entry_rows(inside)])
    return staying + with_entries(outside, outside.data >= JOINS * density[entry_rows(outside)])


def _touches(groups: Sparse, network: Sparse) -> Array:
    """Tell, for each entry of `groups`, whether that gene has an edge within that group."""
    return np.asarray((groups @ network)[entry_rows(groups), groups.indices])


def _distinct(groups: Sparse) -> Sparse:
    groups = groups.sorted_indices()
    rows = np.split(groups.indices, groups.indptr[1:-1])[: groups.shape[0]]
    return groups[np.array(list({row.tobytes(): at for at, row in enumerate(rows)}.values()), int)]


def _choose(groups: Sparse, strengths: Array) -> Array:
    """Take the strongest group, weaken those that resemble it, and go on. Return their rows."""
    sizes, holds = row_sizes(groups), groups.astype(bool).astype(np.int32)
    shared = holds @ holds.T
    jaccard = shared.data / (sizes[entry_rows(shared)] + sizes[shared.indices] - shared.data)
    left = np.where(jaccard > LARGEST_JACCARD, 0, 1 - 2 * jaccard**2)
    strengths, chosen = strengths.copy(), list[int]()
    while len(chosen) < MOST_AXES and strengths.max(initial=0) > WEAKEST_GROUP:
        chosen.append(best := int(strengths.argmax()))
        resembling = slice(shared.indptr[best], shared.indptr[best + 1])
        strengths[shared.indices[resembling]] *= left[resembling]
    return np.array(chosen, int)
