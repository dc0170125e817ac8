"""The subnetworks that can become modules: the connected parts of each term's proteins."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from bioaxes.arrays import Array, Sparse, incidence, row_sizes

SMALLEST_MODULE = 3
TERMS_AT_ONCE = 64


@dataclass(frozen=True)
class Candidates:
    """Subnetworks, each with the term that all its proteins share."""

    term: Array
    genes: Sparse
    """candidates × genes."""
    edges: Array
    """How many edges each has."""
    specificity: Array
    """Its share of its term's proteins."""

    def __len__(self) -> int:
        return len(self.term)

    def __getitem__(self, rows: Array) -> "Candidates":
        return Candidates(
            self.term[rows], self.genes[rows], self.edges[rows], self.specificity[rows]
        )

    @cached_property
    def sizes(self) -> Array:
        return row_sizes(self.genes)

    @cached_property
    def gene_lists(self) -> list[list[int]]:
        return [row.tolist() for row in np.split(self.genes.indices, self.genes.indptr[1:-1])]

    @cached_property
    def density(self) -> Array:
        """Edges per protein."""
        return np.asarray(self.edges / self.sizes)


def find_candidates(adjacency: Sparse, members: Sparse) -> Candidates:
    """Return every connected part of three or more proteins of every term, in the terms' order."""
    upper = sparse.triu(adjacency, 1, format="csr")
    members, firsts = members.sorted_indices(), range(0, members.shape[0], TERMS_AT_ONCE)
    batches = [_parts(upper, members[first : first + TERMS_AT_ONCE], first) for first in firsts]
    terms, genes, edges = zip(*batches, strict=True)
    term, found = np.concatenate(terms), sparse.vstack(genes, format="csr")
    specificity = row_sizes(found) / row_sizes(members)[term]
    return Candidates(term, found, np.concatenate(edges), specificity)


def _parts(upper: Sparse, members: Sparse, first: int) -> tuple[Array, Sparse, Array]:
    """Split some terms at once, in one graph with a node for each gene of each term."""
    term, gene = members.nonzero()
    node_of = np.full(members.shape, -1, np.int32)
    node_of[term, gene] = np.arange(len(gene))
    node, neighbour = upper[gene].nonzero()
    partner = node_of[term[node], neighbour]
    links = incidence(node[partner >= 0], partner[partner >= 0], (len(gene), len(gene)))
    parts, part_of = connected_components(links, directed=False)
    _, leader, sizes = np.unique(part_of, return_index=True, return_counts=True)
    kept = np.flatnonzero(sizes >= SMALLEST_MODULE)
    edges = np.bincount(part_of, row_sizes(links)).astype(int)
    genes = incidence(part_of, gene, (parts, members.shape[1]))
    return first + term[leader[kept]].astype(int), genes[kept], edges[kept]


def edge_likeness(first: Candidates, second: Candidates, adjacency: Sparse) -> Sparse:
    """Return first × second: the Jaccard index of their edges, which is 1 − structural distance.

    Only the edges inside `second` are looked at, so `first` may hold huge candidates.
    """
    together = second.genes.T @ second.genes
    a, b = sparse.triu(adjacency.multiply(together), 1).nonzero()

    def edge_sets(candidates: Candidates) -> Sparse:
        of_gene = candidates.genes.T.tocsr()
        return of_gene[a].multiply(of_gene[b]).astype(np.int32)

    shared = (edge_sets(first).T @ edge_sets(second)).tocoo()
    either = first.edges[shared.row] + second.edges[shared.col] - shared.data
    return sparse.csr_array((shared.data / either, (shared.row, shared.col)), shape=shared.shape)
