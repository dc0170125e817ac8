"""Matching the axes of two runs: by genes within a species, by orthologues or terms across."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, row_sizes
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.shared_members import (
    SharedMembers,
    are_of_two_species,
    orthologous_genes,
    same_genes,
)
from bioaxes.axes.shared_vectors import Vectors, by_attached_terms, by_basis, by_member_terms
from bioaxes.data.taxa import short_name
from bioaxes.errors import SettingError

By = Literal["genes", "orthologs", "terms"]
MATCH, NESTED, SPLIT, MERGE, ONLY_FIRST, ONLY_SECOND = RELATIONS = (
    "match",
    "nested",
    "split",
    "merge",
    "only in first",
    "only in second",
)
WEAKEST = {"genes": 0.4, "orthologs": 0.3, "terms": 0.25, "member terms": 0.5}
NOUNS = {"genes": "genes", "orthologs": "orthologues", "terms": "terms"}
_ENDS = "axis", "other_axis"
SAME_MACHINE = 0.5
"""Two axes of a run are one machine at two scales if the smaller shares this much of itself."""


@dataclass(frozen=True)
class Comparison:
    first: Atlas
    second: Atlas
    by: By
    common: int
    """How many of the first run's genes or terms the second has too, or has orthologues of."""
    pairs: pd.DataFrame
    """One row for each link between two axes, and for each axis without one, with its `nearest`."""
    best: Array
    """The similarity of each compared axis of the first run to its nearest in the second."""
    chance: Array
    """The same for shuffles × axes, with the second run's genes shuffled."""
    weakest: float
    """The least similarity of a link."""

    @cached_property
    def counts(self) -> dict[str, int]:
        """The number of each relation. A split or a merge counts once, not once a link."""
        ends = {MERGE: "other_axis", ONLY_SECOND: "other_axis"}
        counts = {name: self.chosen(name)[ends.get(name, "axis")].nunique() for name in RELATIONS}
        return counts | {NESTED: len(self.chosen(NESTED))}

    def chosen(self, relation: str) -> pd.DataFrame:
        """Return one relation's rows. A link can be part of a split and of a merge."""
        pairs, is_own = self.pairs, self.pairs["relation"] == relation
        if end := {SPLIT: "axis", MERGE: "other_axis"}.get(relation):
            is_own = pairs[end].isin(pairs[end][is_own]) & (pairs["relation"] != NESTED)
        return pairs if relation == "all" else pairs[is_own]

    def about(self, axis: int | None = None, other_axis: int | None = None) -> pd.DataFrame:
        """Return the rows of an axis of either run, the best first. By terms, there may be none.

        Given both, these are the rows of `axis`, and any with `other_axis` comes first.
        """
        pairs = self.pairs.sort_values("similarity", ascending=False, kind="stable")
        is_other = pairs["other_axis"].isin([] if other_axis is None else [other_axis])
        if axis is not None:
            self.first.require_axis(axis)
            is_own = pairs["axis"].isin([axis])
            return pd.concat([pairs[is_own & is_other], pairs[is_own & ~is_other]])
        if other_axis is not None:
            self.second.require_axis(other_axis)
        return pairs[is_other]

    @staticmethod
    def ends(row: "pd.Series[Any]") -> tuple[int | None, int | None]:
        """Return a row's two axes. A lone axis goes with its nearest, if it has one."""
        ends = (row[end] if pd.notna(row[end]) else row["nearest"] for end in _ENDS)
        own, other = (None if pd.isna(axis) else int(axis) for axis in ends)
        return own, other

    def members(self, axis: int, other_axis: int | None = None) -> pd.DataFrame:
        """Return two axes' members side by side: shared, missing from the second, and gained.

        The second is by default the nearest to the first.
        """
        rows = self.about(axis)
        if other_axis is None and (
            rows.empty or (other_axis := self.ends(rows.iloc[0])[1]) is None
        ):
            raise SettingError(f"No axis of the other run is like axis {axis}.", field="axis")
        self.second.require_axis(other_axis)
        members = self.genes.side_by_side(axis, other_axis)
        return members.assign(axis=axis, other_axis=other_axis)[[*_ENDS, *members]]

    @property
    def names(self) -> tuple[str, str]:
        """Tell the runs apart in a word."""
        if not are_of_two_species(self.first, self.second):
            return "first", "second"
        return short_name(self.first.dataset.report.taxon), short_name(
            self.second.dataset.report.taxon
        )

    @property
    def genes(self) -> SharedMembers:
        return _genes(self.first, self.second)[1]


@lru_cache(maxsize=4)
def compare(first: Atlas, second: Atlas, *, by: By | None = None) -> Comparison:
    """Link each axis to its nearest in the other run, if they are more alike than by chance.

    The genes of two species are compared through their orthologues. Without any, the terms of the
    supported axes are compared: the terms of the others could be chance.
    """
    if by not in (None, *get_args(By)):
        raise SettingError("Compare by genes, orthologs or terms.", field="by")
    kind, genes = _genes(first, second)
    if by not in (None, "terms") and not genes.common:
        whose = "Runs of two species" if are_of_two_species(first, second) else "The runs"
        raise SettingError(
            f"{whose} share no genes, and no table gives orthologues of these. Compare by terms, "
            "or recompute one run with your own table of orthologues.",
            field="by",
        )
    by = kind if by != "terms" and genes.common else "terms"
    is_local = "local" in (first.settings.method, second.settings.method)
    there: SharedMembers | Vectors = genes
    back: SharedMembers | Vectors = genes.reverse
    if by == "terms":
        by_terms = by_member_terms if is_local else by_attached_terms
        there, back = by_terms(first, second), by_terms(second, first)
    elif by == "genes" and not is_local:
        there, back = by_basis(first, second), by_basis(second, first)
    if not there.common:
        raise SettingError(f"The runs have no {by} in common. Choose another run.", field="other")
    own, other = there.compared
    if not len(own) or not len(other):
        raise SettingError("One run has no supported axis with terms to match.", field="other")
    real, chance = there.similarities(), there.chance()
    bars = np.add.outer(chance.max(axis=0), back.chance().max(axis=0)) / 2
    weakest = WEAKEST["member terms" if by == "terms" and is_local else by]
    pairs = _links(real, bars, weakest, (_Side.of(first, own), _Side.of(second, other)))
    pairs = pairs.join(there.shared(pairs.dropna(subset=["axis", "other_axis"])))
    # A whole proteasome says more than three genes that happen to be the same.
    evidence = (pairs["similarity"] * pairs["shared"]).fillna(0).to_numpy(float)
    order = np.lexsort((-evidence, pairs["relation"] == NESTED, evidence == 0))
    pairs = pairs.iloc[order].reset_index(drop=True)
    about = ["label", "support", "support_q"]
    pairs = pairs.join(first.axes[about], on="axis")
    pairs = pairs.join(second.axes[about].add_prefix("other_"), on="other_axis")
    return Comparison(first, second, by, there.common, pairs, real.max(axis=1), chance, weakest)


@lru_cache(maxsize=4)
def _genes(first: Atlas, second: Atlas) -> tuple[By, SharedMembers]:
    pairs = same_genes(first, second)
    if pairs.nnz:
        return "genes", SharedMembers(first, second, pairs)
    return "orthologs", SharedMembers(first, second, orthologous_genes(first, second))


@dataclass(frozen=True)
class _Side:
    """One run's compared axes."""

    numbers: Array
    sizes: Array
    overlaps: Array
    """axes × axes: which are one machine at two scales."""

    @classmethod
    def of(cls, atlas: Atlas, axes: Array) -> "_Side":
        holds = atlas.membership[axes].astype(bool).astype(np.int32)
        sizes, shared = row_sizes(holds), (holds @ holds.T).toarray()
        return cls(axes, sizes, shared >= SAME_MACHINE * np.minimum.outer(sizes, sizes))


def _links(alike: Array, chance: Array, weakest: float, sides: tuple[_Side, _Side]) -> pd.DataFrame:
    """Link each axis to its nearest if that beats chance, and name each link's relation."""
    first, second = sides
    # Nested axes may differ only in genes that the other run lacks. Then the closer in size wins.
    sizes = first.sizes, second.sizes
    ranking = alike + 1e-5 * np.minimum.outer(*sizes) / np.maximum.outer(*sizes)
    nearest, other_nearest = ranking.argmax(axis=1), ranking.argmax(axis=0)
    linked = np.zeros(alike.shape, bool)
    linked[np.arange(len(nearest)), nearest] = True
    linked[other_nearest, np.arange(len(other_nearest))] = True
    linked &= (alike >= weakest) & ((alike > chance) | (alike == 1))
    rows, columns = np.nonzero(linked)
    lone, other_lone = np.flatnonzero(~linked.any(axis=1)), np.flatnonzero(~linked.any(axis=0))

    nested = (other_nearest[columns] != rows) & first.overlaps[rows, other_nearest[columns]]
    nested |= (nearest[rows] != columns) & second.overlaps[columns, nearest[rows]]
    linked[rows[nested], columns[nested]] = False
    forks, joins = linked.sum(axis=1)[rows] > 1, linked.sum(axis=0)[columns] > 1
    splits = forks & ((other_nearest[columns] == rows) | ~joins)

    def measured(rows: Array, columns: Array) -> dict[str, Any]:
        return {"similarity": alike[rows, columns], "chance": chance[rows, columns]}

    own, other = first.numbers, second.numbers
    near, other_near = nearest[lone], other_nearest[other_lone]
    relations = np.select([nested, splits, joins], [NESTED, SPLIT, MERGE], MATCH)
    parts = [
        measured(rows, columns)
        | {"axis": own[rows], "other_axis": other[columns], "relation": relations},
        measured(lone, near) | {"axis": own[lone], "nearest": other[near], "relation": ONLY_FIRST},
        measured(other_near, other_lone)
        | {"other_axis": other[other_lone], "nearest": own[other_near], "relation": ONLY_SECOND},
    ]
    ranked = (
        pd.DataFrame(part).sort_values("similarity", ascending=False, kind="stable")
        for part in parts
    )
    pairs = pd.concat(ranked, ignore_index=True).astype(
        dict.fromkeys(["axis", "other_axis", "nearest"], "Int64")
    )
    pairs.loc[pairs["similarity"] <= 0, ["nearest", "chance"]] = np.nan
    return pairs[["axis", "other_axis", "relation", "similarity", "chance", "nearest"]]
