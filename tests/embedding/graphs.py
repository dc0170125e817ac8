"""Small networks for the embedding's tests."""

import networkx as nx
import numpy as np
from scipy import sparse


def adjacency_of(graph: nx.Graph) -> sparse.csr_array:
    component = graph.subgraph(max(nx.connected_components(graph), key=len))
    return nx.to_scipy_sparse_array(component, weight=None, dtype=np.float32)


def modular(seed: int = 0) -> sparse.csr_array:
    """About 200 genes in 12 modules of different sizes, loosely linked."""
    return adjacency_of(nx.random_partition_graph(list(range(11, 23)), 0.35, 0.006, seed=seed))


def with_hubs(genes: int, seed: int = 0) -> sparse.csr_array:
    return adjacency_of(nx.powerlaw_cluster_graph(genes, 2, 0.5, seed=seed))


# X is all zeros for the pair and the star, and has equal rows wherever leaves share a hub.
AWKWARD = {
    "pair": adjacency_of(nx.path_graph(2)),
    "triangle": adjacency_of(nx.complete_graph(3)),
    "path": adjacency_of(nx.path_graph(9)),
    "cycle": adjacency_of(nx.cycle_graph(32)),
    "star": adjacency_of(nx.star_graph(32)),
    "clique": adjacency_of(nx.complete_graph(12)),
    "barbell": adjacency_of(nx.barbell_graph(8, 2)),
    "tree": adjacency_of(nx.balanced_tree(6, 2)),
    "hubs": with_hubs(70),
}
