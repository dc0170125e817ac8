"""Axes into compartments and systems, whose names are true of most of their axes.

An axis moves together with the axes inside it, as one nest.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster import hierarchy

from bioaxes.arrays import Array, Sparse, dense, incidence, row_sizes
from bioaxes.axes import support
from bioaxes.axes.cell_map.naming import FEWEST_AXES, NestTerms, known_members, shares_of
from bioaxes.axes.cell_map.places import place_sets, sets_for_the_map
from bioaxes.axes.members import ranked_members
from bioaxes.bundle import Bundle
from bioaxes.data.dataset import Dataset

GROUP_FILES = "systems.parquet", "compartments.parquet"
SYSTEM_COST, BROAD_COST = 0.75, 1.3
"""What one more term must gain: for a system, and for the stand-in for a compartment in a run that
has no cellular components."""
PLACED_SHARE = 0.4
"""The share of a nest's members, and of its neighbours', that a place needs to claim it."""
CLOSE, LOWEST_SHARE = 0.2, 2 / 3
"""A nest that no system's term fits joins the one that has this share of its ties, as long as the
term stays true of that share of the system."""
NESTS_PER_UNNAMED = 10
NO_PLACE, NO_BROAD_TERM = "No single place", "No shared term"

_COLUMNS = ["label", "term", "source", "true_of", "axes"]


@dataclass(frozen=True)
class Grouping:
    theme: Array
    """Each axis's system."""
    systems: pd.DataFrame
    """Each one's `branch`, which is its compartment, and its `label`. That is the name of the
    `term` from `source`, which is `true_of` so many of its `axes`. Without a term, it is empty."""
    compartments: pd.DataFrame
    """The same, without `branch`."""

    @classmethod
    def stored(cls, bundle: Bundle, axes: pd.DataFrame) -> "Grouping":
        theme = axes["theme"].sort_index().to_numpy(int)
        return cls(theme, *map(bundle.table, GROUP_FILES))

    def files(self) -> dict[str, object]:
        return dict(zip(GROUP_FILES, (self.systems, self.compartments), strict=True))


def group_axes(dataset: Dataset, membership: Sparse, axes: pd.DataFrame) -> Grouping:
    """Group all `axes`, by their columns inside and support."""
    is_supported = axes["support"].sort_index().to_numpy() == support.SUPPORTED
    roots, nest = np.unique(outermost(outer_axes(axes)), return_inverse=True)
    nests = incidence(nest, np.arange(len(nest)), (len(roots), len(nest))).astype(np.float64)
    ties = nests @ axis_ties(dataset.adjacency, membership) @ nests.T
    np.fill_diagonal(ties, 0)
    naming = sets_for_the_map(dataset)
    known = known_members(membership, naming)
    places = NestTerms(place_sets(naming), known, nests, is_supported)
    terms = NestTerms(naming, known, nests, is_supported, or_enriched=places.sets.empty)
    everything = np.ones(len(roots), bool)
    if len(places.sets):
        telling = nests @ shares_of(known, place_sets(naming, telling=True).genes)
        broad, place, rest = places, _places(places, dense(telling), ties), NO_PLACE
    else:
        broad, place, rest = terms, terms.cover(everything, BROAD_COST, broadly=True), NO_BROAD_TERM

    sizes = pd.Series(place[nest]).value_counts(sort=False).sort_index()
    order = sorted(sizes.index, key=lambda own: (own < 0, -sizes[own]))
    theme, systems, compartments = np.zeros(len(roots), int), list[dict[str, object]](), []
    for branch, own in enumerate(order):
        compartments.append(
            broad.describe(own, place == own) | ({"label": rest} if own < 0 else {})
        )
        for term, chosen in _systems(terms, ties, place == own):
            theme[chosen] = len(systems)
            systems.append({"branch": branch} | terms.describe(term, chosen))
    table = pd.DataFrame(systems, columns=["branch", *_COLUMNS])
    for system in table.index[table["term"] == ""]:
        held = np.flatnonzero(theme[nest] == system)
        table.loc[system, "label"] = _leading_genes(dataset, membership, held, set(table["label"]))
    return Grouping(theme[nest], table, pd.DataFrame(compartments, columns=_COLUMNS))


def outer_axes(axes: pd.DataFrame) -> Array:
    """Return, by axis number, the axis that each lies inside, or -1."""
    return axes["inside"].sort_index().fillna(-1).to_numpy(int)


def outermost(inside: Array) -> Array:
    outer = np.where(inside < 0, np.arange(len(inside)), inside)
    for _ in range(len(inside).bit_length()):
        outer = outer[outer]
    return outer


def axis_ties(adjacency: Sparse, membership: Sparse) -> Array:
    """Return axes × axes: their shared members and interactions, where those of hubs count less."""
    holds = membership.astype(bool).astype(np.float64)
    damped = holds @ sparse.diags_array(np.maximum(row_sizes(adjacency), 1) ** -0.5)
    return dense(damped @ adjacency @ damped.T + 0.2 * holds @ holds.T).round(9)


def _places(places: NestTerms, telling: Array, ties: Array) -> Array:
    """Give each nest the place of most of its members, or -1. Its neighbours have a say too."""
    own = dense(places.shares) / places.axes[:, None]
    around = ties @ own / np.maximum(ties.sum(axis=1, keepdims=True), 1e-9)
    shares = ((3 * own + around) / 4).round(6)
    # Most proteins of a small place are also seen in a large one, such as the cytosol.
    merits = shares * places.rarity**0.5 + 0.8 * np.maximum(
        telling / places.axes[:, None] - 0.35, 0
    )
    merits = np.where(shares >= PLACED_SHARE, merits, 0).round(6)
    place = np.where(merits.any(axis=1), merits.argmax(axis=1), -1)
    for number in range(len(places.sets)):
        chosen = place == number
        if 2 * places.count(number)[chosen].sum() <= places.axes[chosen].sum():
            place[chosen & (2 * places.count(number) <= places.axes)] = -1
    return place


def _systems(terms: NestTerms, ties: Array, among: Array) -> list[tuple[int, Array]]:
    """Split one compartment. Return each system's term (-1 for none) and nests, largest first."""
    term = terms.cover(among, SYSTEM_COST)
    named = np.unique(term[term >= 0])
    if len(named):
        is_in = np.equal.outer(term, named)
        counts = np.column_stack([terms.count(number) for number in named])
        true_of, axes = (counts * is_in).sum(axis=0), terms.axes @ is_in
        pulls = (ties @ is_in / np.maximum(ties.sum(axis=1, keepdims=True), 1e-9)).round(6)
        pulls += CLOSE * counts / terms.axes[:, None]
        for nest in np.argsort(-pulls.max(axis=1), kind="stable"):
            to = pulls[nest].argmax()
            more_true, more = true_of[to] + counts[nest, to], axes[to] + terms.axes[nest]
            is_free = among[nest] and term[nest] < 0
            if is_free and pulls[nest, to] >= CLOSE and more_true >= LOWEST_SHARE * more:
                term[nest], true_of[to], axes[to] = named[to], more_true, more
    systems = [(int(number), term == number) for number in named]
    rest = np.flatnonzero(among & (term < 0))
    cluster = clusters(ties[np.ix_(rest, rest)], round(len(rest) / NESTS_PER_UNNAMED))
    sizes = np.bincount(cluster, terms.axes[rest], 1)
    cluster[sizes[cluster] < FEWEST_AXES] = np.where(sizes < FEWEST_AXES, np.inf, sizes).argmin()
    systems += [(-1, np.isin(range(len(among)), rest[cluster == n])) for n in np.unique(cluster)]
    return sorted(systems, key=lambda own: (own[0] < 0, -terms.axes[own[1]].sum()))


def clusters(ties: Array, count: int) -> Array:
    """Cluster items by where a short random walk over their ties leads."""
    if count < 2:
        return np.zeros(len(ties), int)
    step = ties + np.diag(np.maximum(ties.sum(axis=1), 1e-9))
    step /= step.sum(axis=1, keepdims=True)
    tree = hierarchy.ward(np.sqrt(np.linalg.matrix_power(step, 4)).round(6))
    return np.asarray(hierarchy.fcluster(tree, count, "maxclust"))


def _leading_genes(dataset: Dataset, membership: Sparse, axes: Array, taken: set[str]) -> str:
    """Name a group that has no term after the leading members of its largest axes."""
    largest = axes[np.argsort(-row_sizes(membership)[axes], kind="stable")]
    ranked = [
        dataset.genes["symbol"].take(ranked_members(membership, axis)) for axis in largest[:3]
    ]
    genes = list(dict.fromkeys(gene for rank in zip(*ranked, strict=False) for gene in rank))
    label = f"Around {', '.join(genes[:3])}"
    return f"{label} (axis {largest[0]})" if label in taken else label
