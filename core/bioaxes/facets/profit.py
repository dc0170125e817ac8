"""FUSE's profit model, with the penalty that keeps facets apart."""

import heapq
from typing import NamedTuple

import numpy as np

from bioaxes.arrays import Array, Sparse
from bioaxes.facets.candidates import Candidates
from bioaxes.facets.settings import FacetsSettings

DIGITS = 9
"""Profits are rounded, so that ties are broken by rule and not by the order of a sum."""


class Selection(NamedTuple):
    """Modules in the order of their choice."""

    modules: Array
    """Rows of the candidates."""
    facet: Array
    profit: Array
    """Revenue less cost, without the cross-facet penalty."""


def costs(candidates: Candidates, module_size: int, settings: FacetsSettings) -> Array:
    excess = np.maximum(candidates.sizes - module_size, 0)
    return np.asarray(settings.module_cost + excess**2, float)


def opening_profits(candidates: Candidates, cost: Array, settings: FacetsSettings) -> Array:
    """Return each candidate's profit while all budgets are full, which it can never exceed."""
    revenue = candidates.sizes * np.minimum(settings.budget, candidates.density)
    return np.asarray(np.round(revenue - cost, DIGITS))


def select(
    candidates: Candidates, cost: Array, facet_of: Array, likeness: Sparse, settings: FacetsSettings
) -> Selection:
    """Let the facets take turns in choosing the most profitable of their own candidates.

    With one facet this is FUSE. Profits only fall, so each facet keeps a heap of earlier profits
    and rescores only its top.
    """
    facets = int(facet_of.max(initial=0)) + 1
    # Lists beat arrays here, as most candidates have only a few proteins.
    budgets = [[float(settings.budget)] * candidates.genes.shape[1] for _ in range(facets)]
    genes_of, densities, fees = candidates.gene_lists, candidates.density.tolist(), cost.tolist()
    penalties, like_others = (settings.penalty * candidates.edges).tolist(), np.zeros(len(cost))
    heaps: list[list[tuple[float, float, int]]] = [[] for _ in range(facets)]
    ranks = -opening_profits(candidates, cost, settings), -candidates.specificity
    for row, (loss, breadth) in enumerate(np.column_stack(ranks).tolist()):
        heapq.heappush(heaps[facet_of[row]], (loss, breadth, row))

    def best_of(facet: int) -> tuple[int, float] | None:
        heap = heaps[facet]
        while heap:
            _, breadth, row = heapq.heappop(heap)
            left, density = budgets[facet], densities[row]
            paid = [left[gene] if left[gene] < density else density for gene in genes_of[row]]
            gain = sum(paid) - fees[row]
            entry = -round(gain - penalties[row] * like_others.item(row), DIGITS), breadth, row
            if entry[0] >= 0:
                continue
            if not heap or entry < heap[0]:
                return row, gain
            heapq.heappush(heap, entry)
        return None

    chosen, profits = [], []
    while any(heaps):
        for facet in range(facets):
            if (best := best_of(facet)) is None:
                continue
            row, left = best[0], budgets[facet]
            for gene in genes_of[row]:
                left[gene] = max(left[gene] - densities[row], 0.0)
            entries = slice(*likeness.indptr[row : row + 2])
            alike = likeness.indices[entries]
            across = likeness.data[entries] * (facet_of[alike] != facet)
            like_others[alike] = np.maximum(like_others[alike], across)
            chosen.append(row)
            profits.append(best[1])
    modules = np.array(chosen, int)
    return Selection(modules, facet_of[modules], np.array(profits))
