"""Choosing the groups of genes that become axes. Groups may overlap and nest."""

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Sparse, entry_rows, row_sizes
from bioaxes.embedding.local import MOST_LOCAL_AXES
from bioaxes.embedding.local.tree import SMALLEST_GROUP, tree_groups
from bioaxes.parallel import kernel

JOINS, STAYS = 0.9, 0.6
"""The share of a group's density that an outside gene needs to join, and a member to stay."""
BINDING_ALL, FEWEST_BOUND = 0.75, 5
"""A gene that binds all of at least five members needs less to join: its affinity may be low only
because it also works in another machine."""
REDRAWINGS = 3
LOOSEST_MEMBER = 0.5
"""A group that still has a looser member after that is drifting, and is dropped."""
OUTSIDE_WEIGHT, SIZE_POWER = 0.5, 0.65
WEAKEST_GROUP = 0.02
LARGEST_JACCARD = 0.5
EXPLAINED_WEIGHT = 5 / 16
"""What is left of a pair's affinity, for the second tree, once a chosen group holds the pair."""


def find_groups(x: Sparse, network: Sparse) -> Sparse:
    """Return groups × genes, strongest first, with each member's mean affinity to the others.

    A tree puts each gene in one line of groups only. So a second tree is grown on the pairs that
    the first choice leaves unexplained, and finds the other machines of shared subunits.
    """
    # One matrix tells the kernel both things: a pair without an edge has a negative sign.
    signed = 2 * x.multiply(network.astype(bool)) - x
    first, strengths = _candidates(x, signed)
    chosen = first[_choose(first, strengths)].astype(bool)
    explained = x.multiply((chosen.T @ chosen).tocsr().sorted_indices())
    second, more = _candidates(x - (1 - EXPLAINED_WEIGHT) * explained, signed)
    both = sparse.vstack([first, second], format="csr")
    return both[_choose(both, np.concatenate([strengths, more]))]


def strength(density: Array, sizes: Array, closest: Array | float = 0) -> Array:
    """Rank groups by their pairs' mean affinity, less that of the `closest` outside gene."""
    return np.asarray((density - OUTSIDE_WEIGHT * closest) * (sizes - 2.0) ** SIZE_POWER)


def _candidates(unexplained: Sparse, signed: Sparse) -> tuple[Sparse, Array]:
    """Refine a tree's nodes, and return the distinct strong ones with their strengths."""
    # Squaring lets a few strong pairs outweigh many weak ones.
    groups = tree_groups(unexplained.power(2))
    for _ in range(REDRAWINGS):
        groups = redrawn(groups, signed, STAYS, JOINS)[0]
        groups = _distinct(groups[row_sizes(groups) >= SMALLEST_GROUP])
    members, density, closest = redrawn(groups, signed, LOOSEST_MEMBER, np.inf)
    strengths = strength(density, row_sizes(groups), closest)
    # Any few genes of a dense group are dense too. A group needs a border: nobody left to join.
    is_settled = (closest < JOINS * density) & (row_sizes(members) == row_sizes(groups))
    strong = is_settled & (strengths > WEAKEST_GROUP)
    return members[strong], strengths[strong]


def redrawn(
    groups: Sparse, signed: Sparse, stays: float, joins: float
) -> tuple[Sparse, Array, Array]:
    """Keep in each group the genes that have an edge to it, and enough mean affinity.

    Returns those affinities as groups × genes, and of the groups as given: their density (their
    pairs' mean affinity), and the largest mean affinity of a gene outside.
    """
    count, genes = groups.shape
    density, closest, ends = np.zeros(count), np.zeros(count), np.zeros(count + 1, np.int64)
    given = groups.indptr.astype(np.int64), groups.indices.astype(np.int32)
    pairs = signed.indptr.astype(np.int64), signed.indices.astype(np.int32), signed.data
    scratch = np.zeros(genes), np.zeros(genes + 1, np.int32), np.zeros((2, genes), np.int32)
    room = 2 * groups.nnz
    while True:
        kept, means = np.empty(room, np.int32), np.empty(room)
        outputs = ends, kept, means, density, closest
        _redraw(*given, *pairs, float(stays), float(joins), *outputs, *scratch)
        if ends[-1] <= room:
            break
        room = ends[-1]
    found = sparse.csr_array((means[: ends[-1]], kept[: ends[-1]], ends), shape=groups.shape)
    return found.sorted_indices(), density, closest


@kernel
def _redraw(
    firsts: Array,
    genes: Array,
    starts: Array,
    others: Array,
    values: Array,
    stays: float,
    joins: float,
    ends: Array,
    kept: Array,
    means: Array,
    density: Array,
    closest: Array,
    sums: Array,
    reached: Array,
    flags: Array,
) -> None:
    """Genes that do not fit into `kept` are only counted. The last three arrays are scratch."""
    is_member, edges, written = flags[0], flags[1], 0
    for group in range(len(density)):
        size, count, inside = firsts[group + 1] - firsts[group], 0, 0.0
        for place in range(firsts[group], firsts[group + 1]):
            for pair in range(starts[genes[place]], starts[genes[place] + 1]):
                other = np.uint32(others[pair])
                reached[count] = other
                count += sums[other] == 0
                sums[other] += abs(values[pair])
                edges[other] += values[pair] > 0
        for place in range(firsts[group], firsts[group + 1]):
            is_member[genes[place]] = True
            inside += sums[genes[place]]
        density[group] = inside / (size * (size - 1))
        for place in range(count):
            gene = np.uint32(reached[place])
            mean = sums[gene] / (size - is_member[gene])
            if not is_member[gene] and mean > closest[group]:
                closest[group] = mean
            binds_all = edges[gene] == size >= FEWEST_BOUND
            needed = stays if is_member[gene] else joins * (BINDING_ALL if binds_all else 1)
            if edges[gene] and mean >= needed * density[group]:
                if written < len(kept):
                    kept[written], means[written] = gene, mean
                written += 1
            sums[gene], edges[gene] = 0, 0
        for place in range(firsts[group], firsts[group + 1]):
            is_member[genes[place]] = False
        ends[group + 1] = written


def _distinct(groups: Sparse) -> Sparse:
    genes, ends = groups.indices, groups.indptr.tolist()
    rows = {genes[ends[row] : ends[row + 1]].tobytes(): row for row in range(groups.shape[0])}
    return groups[np.array(list(rows.values()), int)]


def _choose(groups: Sparse, strengths: Array) -> Array:
    """Take the strongest group, weaken those that resemble it, and go on. Return their rows."""
    sizes, holds = row_sizes(groups), groups.astype(bool).astype(np.int32)
    shared = holds @ holds.T
    jaccard = shared.data / (sizes[entry_rows(shared)] + sizes[shared.indices] - shared.data)
    left = np.where(jaccard > LARGEST_JACCARD, 0, 1 - 2 * jaccard**2)
    strengths, chosen = strengths.copy(), list[int]()
    while len(chosen) < MOST_LOCAL_AXES and strengths.max(initial=0) > WEAKEST_GROUP:
        chosen.append(best := int(strengths.argmax()))
        resembling = slice(shared.indptr[best], shared.indptr[best + 1])
        strengths[shared.indices[resembling]] *= left[resembling]
    return np.array(chosen, int)
