"""Groups of genes at every scale: the nodes of an average-linkage tree on sparse similarities."""

import numpy as np

from bioaxes.arrays import Array, Sparse, incidence
from bioaxes.parallel import kernel

SMALLEST_GROUP, LARGEST_NODE = 3, 80


def tree_groups(similarity: Sparse) -> Sparse:
    """Return groups × genes. A group stops merging once it has more than `LARGEST_NODE` genes."""
    genes = similarity.shape[0]
    parents, sizes = average_linkage(similarity)
    nodes, leaves, found = parents[:genes], np.arange(genes), []
    while (inside := (nodes >= 0) & (sizes[nodes] <= LARGEST_NODE)).any():
        found.append((nodes := nodes[inside], leaves := leaves[inside]))
        nodes = parents[nodes]
    rows, columns = np.hstack([np.zeros((2, 0), int), *found])
    wanted = (sizes >= SMALLEST_GROUP) & (sizes <= LARGEST_NODE)
    return incidence(rows, columns, (len(sizes), genes))[wanted]


def average_linkage(similarity: Sparse) -> tuple[Array, Array]:
    """Return each node's parent (-1 for none) and size. Genes come first; unused nodes have size 0.

    Missing pairs count as 0, and groups without any pair between them never merge.
    """
    genes = similarity.shape[0]
    parents, sizes = np.full(2 * genes, -1), np.repeat([1, 0], genes)
    _merge_all(
        similarity.indptr.astype(np.int64),
        similarity.indices.astype(np.int32),
        similarity.data.astype(np.float64),
        parents,
        sizes,
        np.arange(genes),
        np.full(genes, -1),
        np.zeros((2, genes + 1), np.int64),
        np.zeros(2 * genes),
    )
    return parents, sizes


@kernel
def _merge_all(
    starts: Array,
    others: Array,
    values: Array,
    parents: Array,
    sizes: Array,
    node_of: Array,
    next_gene: Array,
    scratch: Array,
    totals: Array,
) -> None:
    """Follow chains of nearest neighbours, and merge two groups that are each other's nearest.

    A group's genes form a list through `next_gene`, which starts at its node's `first_gene`.
    """
    genes = len(node_of)
    chain, reached, first_gene = scratch[0], scratch[1], np.arange(2 * genes)
    new_node, start, length = genes, 0, 0
    while start < genes:
        if length == 0:
            chain[0], length = node_of[start], 1
        node, count = chain[length - 1], 0
        gene = first_gene[node] if sizes[node] <= LARGEST_NODE else -1
        while gene >= 0:
            for pair in range(starts[gene], starts[gene + 1]):
                other = node_of[others[pair]]
                reached[count] = other
                count += totals[other] == 0 and values[pair] > 0
                totals[other] += values[pair]
            gene = next_gene[gene]

        # The chain's previous group wins a tie, so that the chain cannot run in a circle.
        nearest = previous = chain[length - 2] if length > 1 else -1
        best = totals[previous] / sizes[previous] if length > 1 else 0.0
        for place in range(count):
            other = reached[place]
            if (
                other != node
                and sizes[other] <= LARGEST_NODE
                and totals[other] / sizes[other] > best
            ):
                nearest, best = other, totals[other] / sizes[other]
            totals[other] = 0

        if nearest < 0:
            start, length = start + 1, 0
        elif nearest != previous:
            chain[length], length = nearest, length + 1
        else:
            gene = first_gene[new_node] = first_gene[node]
            while next_gene[gene] >= 0:
                gene = next_gene[gene]
            next_gene[gene], gene = first_gene[nearest], first_gene[node]
            while gene >= 0:
                node_of[gene], gene = new_node, next_gene[gene]
            parents[node] = parents[nearest] = new_node
            sizes[new_node] = sizes[node] + sizes[nearest]
            new_node, length = new_node + 1, length - 2
