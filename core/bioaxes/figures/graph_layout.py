"""Drawing a network on fixed places, so that no two of its labels collide."""

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment

from bioaxes.arrays import Array


def place_in_slots(graph: nx.Graph, slots: Array) -> Array:
    """Lay the graph out, then move each gene to the nearest free slot."""
    hops = np.minimum(nx.floyd_warshall_numpy(graph), 3)
    distances = {a: dict(zip(graph, row, strict=True)) for a, row in zip(graph, hops, strict=True)}
    free = np.array(list(nx.kamada_kawai_layout(graph, dist=distances).values()))
    spread = np.abs(slots).max(axis=0) * min(1, 0.3 + np.sqrt(2 * len(graph) / len(slots)))
    wanted = free / np.maximum(np.abs(free).max(axis=0), 1e-9) * spread
    _, chosen = linear_sum_assignment(np.square(wanted[:, None] - slots).sum(axis=2))
    return np.asarray(slots[chosen])
