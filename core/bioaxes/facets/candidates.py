"""The subnetworks that can become modules: the connected parts of each term's proteins."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from bioaxes.arrays import Array, Sparse, incidence, row_members, row_sizes

SMALLEST_MODULE = 3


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
    def density(self) -> Array:
        """Edges per protein."""
        return np.asarray(self.edges / self.sizes)


def find_candidates(adjacency: Sparse, members: Sparse) -> Candidates:
    """Return every connected part of three or more proteins of every term, in the terms' order."""
    upper = sparse.triu(adjacency, 1, format="csr")
    terms, parts, edges = [], [], []
    for term in np.flatnonzero(row_sizes(members) >= SMALLEST_MODULE).tolist():
        genes = np.sort(row_members(members, term))
        induced = upper[genes][:, genes]
        _, part_of = connected_components(induced, directed=False)
        inside = np.bincount(part_of, row_sizes(induced))
        for part in np.flatnonzero(np.bincount(part_of) >= SMALLEST_MODULE):
            terms.append(term)
            parts.append(genes[part_of == part])
            edges.append(inside[part])
    sizes = np.array([len(part) for part in parts], int)
    rows, columns = np.repeat(np.arange(len(parts)), sizes), np.concatenate([*parts, []])
    return Candidates(
        term=np.array(terms, int),
        genes=incidence(rows, columns, (len(parts), members.shape[1])),
        edges=np.array(edges, int),
        specificity=sizes / row_sizes(members)[terms],
    )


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
