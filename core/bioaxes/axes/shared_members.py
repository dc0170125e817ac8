"""How far two runs' axes have the same members, or members that are orthologues."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, incidence, row_members, row_sizes
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.members import ranked_members
from bioaxes.axes.shared_vectors import EXAMPLES, SHUFFLES, common_genes

FEWEST_SHARED = 2
"""One gene belongs to several machines, so it makes no two axes alike."""
SHARED, MISSING, GAINED = "shared", "missing", "gained"


def are_of_two_species(first: Atlas, second: Atlas) -> bool:
    return len({first.dataset.report.taxon, second.dataset.report.taxon} - {None}) == 2


def same_genes(first: Atlas, second: Atlas) -> Sparse:
    """Return the first run's genes × the second's, true where they are one gene."""
    shape = len(first.dataset.genes), len(second.dataset.genes)
    if are_of_two_species(first, second):
        return incidence([], [], shape)
    return incidence(*common_genes(first, second), shape)


def orthologous_genes(first: Atlas, second: Atlas) -> Sparse:
    """The same for orthologues: those in a shipped group, and those in either run's own table."""
    shipped = first.dataset.orthologs.groups @ second.dataset.orthologs.groups.T
    return (shipped + _in_own_table(first, second) + _in_own_table(second, first).T).tocsr()


def _in_own_table(first: Atlas, second: Atlas) -> Sparse:
    own, shape = first.dataset.orthologs.own, (len(first.dataset.genes), len(second.dataset.genes))
    if own is None:
        return incidence([], [], shape)
    own = own[(own["taxon"] == second.dataset.report.taxon) & (own["gene"] != "")]
    rows = np.array([second.dataset.gene_index.find(name)[0] for name in own["gene"]], int)
    return incidence(own["position"][rows >= 0], rows[rows >= 0], shape)


@dataclass(frozen=True)
class SharedMembers:
    first: Atlas
    second: Atlas
    pairs: Sparse
    """The first run's genes × the second's, true where one stands for the other."""

    @property
    def compared(self) -> tuple[Array, Array]:
        return np.arange(len(self.first.axes)), np.arange(len(self.second.axes))

    @property
    def common(self) -> int:
        return int(np.count_nonzero(row_sizes(self.pairs)))

    @cached_property
    def reverse(self) -> "SharedMembers":
        return SharedMembers(self.second, self.first, self.pairs.T.tocsr())

    @cached_property
    def _holds(self) -> Sparse:
        return self.first.membership.astype(bool).astype(np.float32)

    @cached_property
    def _comparable(self) -> Array:
        """Count each axis's members that the other network could have had on an axis."""
        return np.asarray(self._holds @ (row_sizes(self.pairs) > 0))

    def similarities(self) -> Array:
        return np.asarray(self._similarities(self.reverse._holds).toarray().astype(float).round(4))

    def _similarities(self, others: Sparse) -> Sparse:
        """Return the geometric mean of the two axes' shares of members that the other has too."""
        own = self._holds @ (self.pairs @ others.T).astype(bool)
        theirs = (self._holds @ self.pairs).astype(bool) @ others.T
        both = (
            own.multiply(own >= FEWEST_SHARED) * theirs.multiply(theirs >= FEWEST_SHARED)
        ).tocoo()
        sizes = self._comparable[both.row] * self.reverse._comparable[both.col]
        both.data = np.sqrt(both.data / sizes)
        return both

    def chance(self) -> Array:
        """Return each axis's best similarity when the other run's genes are shuffled."""
        rng, best = np.random.default_rng(0), []
        order, paired = (
            np.arange(self.pairs.shape[1]),
            np.flatnonzero(row_sizes(self.reverse.pairs)),
        )
        for _ in range(SHUFFLES):
            order[paired] = rng.permutation(paired)
            best.append(self._similarities(self.reverse._holds[:, order]).max(axis=1).toarray())
        return np.array(best, float).round(4)

    def split(self, axis: int, other_axis: int) -> tuple[Array, Array]:
        """Return the rows of an axis's members that the other axis has too, and of the rest."""
        rows = ranked_members(self.first.membership, axis)
        theirs = {*row_members(self.second.membership, other_axis).tolist()}
        is_shared = np.array(
            [not theirs.isdisjoint(row_members(self.pairs, r)) for r in rows], bool
        )
        return rows[is_shared], rows[~is_shared]

    def shared(self, links: pd.DataFrame) -> pd.DataFrame:
        """Count and name the members that make each link, and name those of only one side."""
        own, other = (run.dataset.genes["symbol"].to_numpy() for run in (self.first, self.second))
        found = []
        for axis, other_axis in links[["axis", "other_axis"]].to_numpy(int).tolist():
            both, missing = self.split(axis, other_axis)
            theirs, gained = self.reverse.split(other_axis, axis)
            names = own[both[:EXAMPLES]], own[missing], other[gained]
            # A gene that was duplicated in one species is still one shared gene.
            found.append((min(len(both), len(theirs)), *map("; ".join, names)))
        table = pd.DataFrame(found, links.index, [SHARED, "examples", MISSING, GAINED])
        return table.astype("str").astype({SHARED: "Int64"})

    def side_by_side(self, axis: int, other_axis: int) -> pd.DataFrame:
        """Return one row for each member of the first axis, and for each gained by the second.

        Where only one axis has a gene, the other side names its counterparts in that network.
        """
        both, missing = self.split(axis, other_axis)
        gained = self.reverse.split(other_axis, axis)[1]
        theirs = row_members(self.second.membership, other_axis)
        rows = [(SHARED, *self._named(row, theirs)) for row in both]
        rows += [(MISSING, *self._named(row)) for row in missing]
        rows += [(GAINED, *self.reverse._named(row)[::-1]) for row in gained]
        return pd.DataFrame(rows, columns=["status", "symbol", "other_symbol"])

    def _named(self, row: int, among: Array | None = None) -> tuple[str, str]:
        others = np.sort(row_members(self.pairs, row))
        others = others if among is None else others[np.isin(others, among)]
        symbols = self.second.dataset.genes["symbol"].take(others)
        return self.first.dataset.genes["symbol"].iloc[row], ", ".join(symbols)
