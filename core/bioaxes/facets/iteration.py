"""The iteration: terms move to their nearest facet, and each facet chooses its modules again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Sparse
from bioaxes.facets.candidates import edge_likeness, find_candidates
from bioaxes.facets.profit import DIGITS, Selection, costs, opening_profits, select
from bioaxes.facets.settings import FacetsSettings

TermDistances = Callable[[Array, Array], Array]
"""Gives the functional distances between two lists of terms."""


@dataclass(frozen=True)
class Start:
    """Where one start ended."""

    bundles: Array
    """The facet of each of `Search.terms`."""
    selection: Selection
    moved: list[int]
    """The terms that changed facet in each round from the second on."""
    objectives: list[float]
    """The objective after each round."""
    converged: bool

    @property
    def filled(self) -> int:
        """The number of facets that have a module."""
        return len(np.unique(self.selection.facet))


class Search:
    """All that the starts on one network share."""

    def __init__(
        self, adjacency: Sparse, members: Sparse, distances: TermDistances, settings: FacetsSettings
    ) -> None:
        self.settings = settings
        self.found = found = find_candidates(adjacency, members)
        self.terms, term_of = np.unique(found.term, return_inverse=True)
        """The terms that have a candidate, as rows of `members`."""
        self.module_size = settings.size_among(len(np.unique(members.indices)))
        cost = costs(found, self.module_size, settings)
        viable = np.flatnonzero(opening_profits(found, cost, settings) > 0)
        self._cost, self.term_of = cost[viable], term_of[viable]
        self.candidates = found[viable]
        """The candidates that could make a profit. The others only help choose their term's
        facet."""
        likeness = edge_likeness(found, self.candidates, adjacency)
        self.likeness = likeness[viable]
        shares = found.specificity / np.bincount(term_of, found.specificity)[term_of]
        of_term = shares, (term_of, np.arange(len(found)))
        self._term_likeness = sparse.csr_array(of_term, (len(self.terms), len(found))) @ likeness
        labels, self._label_of = np.unique(self.candidates.term, return_inverse=True)
        self._steps = distances(self.terms, labels) if len(labels) else np.zeros((0, 0))

    @cached_property
    def fuse(self) -> Selection:
        """The single decomposition of FUSE."""
        return self.decompose(np.zeros(len(self.terms), int))

    def decompose(self, bundles: Array) -> Selection:
        facet_of = bundles[self.term_of]
        return select(self.candidates, self._cost, facet_of, self.likeness, self.settings)

    def facets_of(self, selection: Selection) -> list[Sparse]:
        """Return each facet as a matrix of modules × genes."""
        own = (selection.modules[selection.facet == n] for n in range(self.settings.facets))
        return [self.candidates.genes[modules] for modules in own]

    def protein_sets(self, selection: Selection) -> list[tuple[int, ...]]:
        """Identify modules by their proteins, whatever their terms."""
        return [tuple(self.candidates.gene_lists[row]) for row in selection.modules]

    def term_distances(self, selection: Selection) -> Array:
        """Return terms × facets: from each term's candidates to each facet's modules."""
        modules, weights, gamma = selection.modules, self._weights(selection), self._gamma
        functional = self._steps[:, self._label_of[modules]] @ weights
        structural = 1 - self._term_likeness[:, modules] @ weights
        distance = np.round(gamma * functional + (1 - gamma) * structural, DIGITS)
        return np.where(weights.any(axis=0), distance, np.inf)

    def refilled(self, selection: Selection) -> Selection:
        """Give each empty facet the module that fits its own facet worst, as k-means does."""
        for empty in np.setdiff1d(np.arange(self.settings.facets), selection.facet):
            facet = selection.facet.copy()
            misfit = self.term_distances(selection)[self.term_of[selection.modules], facet]
            facet[np.where(np.bincount(facet)[facet] > 1, misfit, -1).argmax()] = empty
            selection = selection._replace(facet=facet)
        return selection

    def facet_distances(self, selection: Selection) -> Array:
        """Return facets × facets: the mean distance between their modules, by specificity."""
        modules, weights, gamma = selection.modules, self._weights(selection), self._gamma
        functional = self._steps[np.ix_(self.term_of[modules], self._label_of[modules])] @ weights
        structural = weights.sum(axis=0) - self.likeness[modules][:, modules] @ weights
        return np.asarray(weights.T @ (gamma * functional + (1 - gamma) * structural))

    def orthogonality(self, selection: Selection) -> float:
        """Return by how much any two modules are further apart than two of one facet.

        The plain mean over pairs of facets would reward a tiny facet of outlying terms.
        """
        distances = self.facet_distances(selection)
        specificity = self.candidates.specificity[selection.modules]
        shares = np.bincount(selection.facet, specificity, len(distances)) / specificity.sum()
        return float(shares @ distances @ shares - shares @ distances.diagonal())

    def quality(self, selection: Selection) -> float:
        """Return the facets' mean profit, as a share of all proteins' budgets."""
        budgets = self.settings.budget * self.candidates.genes.shape[1]
        return float(selection.profit.sum() / budgets / self.settings.facets)

    def objective(self, selection: Selection) -> float:
        weight = self.settings.orthogonality_weight
        return weight * self.orthogonality(selection) + (1 - weight) * self.quality(selection)

    def start(self, rng: np.random.Generator) -> Start:
        """Share FUSE's modules out among the facets, and iterate until few terms change facet."""
        settings, converged = self.settings, False
        dealt = rng.permutation(len(self.fuse.modules)) % settings.facets
        selection, bundles = self.fuse._replace(facet=dealt), None
        moved: list[int] = []
        objectives: list[float] = []
        while not converged and len(objectives) < settings.max_rounds:
            earlier, bundles = bundles, self.term_distances(self.refilled(selection)).argmin(axis=1)
            selection = self.decompose(bundles)
            objectives.append(self.objective(selection))
            if earlier is not None:
                moved.append(int((bundles != earlier).sum()))
                filled = len(np.unique(selection.facet)) == settings.facets
                converged = filled and moved[-1] < settings.tolerance
        assert bundles is not None
        return Start(bundles, selection, moved, objectives, converged)

    @property
    def _gamma(self) -> float:
        return self.settings.function_weight

    def _weights(self, selection: Selection) -> Array:
        """Return modules × facets: each module's share of its facet's specificity."""
        own = selection.facet[:, None] == np.arange(self.settings.facets)
        weights = own * self.candidates.specificity[selection.modules, None]
        return np.asarray(weights / np.maximum(weights.sum(axis=0), 1e-300))
