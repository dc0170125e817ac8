"""Matching the axes of two runs: by genes within a species, by terms across species."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.shared_vectors import Vectors, by_genes, by_terms, common_genes
from bioaxes.errors import SettingError

By = Literal["genes", "terms"]
MATCH, SPLIT, MERGE, ONLY_FIRST, ONLY_SECOND = RELATIONS = (
    "match",
    "split",
    "merge",
    "only in first",
    "only in second",
)
WEAKEST = {"genes": 0.4, "terms": 0.25}
EXAMPLES = 12


@dataclass(frozen=True)
class Comparison:
    first: Atlas
    second: Atlas
    by: By
    common: int
    """The number of genes or terms that both runs have."""
    pairs: pd.DataFrame
    """One row for each link between two axes, and for each axis without one, with its `nearest`."""
    best: Array
    """The similarity of each compared axis of the first run to its nearest in the second."""
    chance: Array
    """The same for shuffles × axes, with the second run's genes shuffled."""

    @cached_property
    def counts(self) -> dict[str, int]:
        """The number of each relation. A split or a merge counts once, not once a link."""
        ends = {MERGE: "other_axis", ONLY_SECOND: "other_axis"}
        return {name: self.chosen(name)[ends.get(name, "axis")].nunique() for name in RELATIONS}

    def chosen(self, relation: str) -> pd.DataFrame:
        """Return one relation's rows. A link can be part of a split and of a merge."""
        pairs, is_own = self.pairs, self.pairs["relation"] == relation
        if end := {SPLIT: "axis", MERGE: "other_axis"}.get(relation):
            is_own = pairs[end].isin(pairs[end][is_own])
        return pairs if relation == "all" else pairs[is_own]


@lru_cache(maxsize=4)
def compare(first: Atlas, second: Atlas, *, by: By | None = None) -> Comparison:
    """Link each axis to its nearest in the other run, if they are more alike than by chance.

    By terms, only supported axes are compared: the terms of the others could be chance.
    """
    taxa = {first.dataset.report.taxon, second.dataset.report.taxon} - {None}
    if by not in (None, "genes", "terms"):
        raise SettingError("Compare by genes or by terms.", field="by")
    if by == "genes" and len(taxa) > 1:
        raise SettingError("Runs of two species share no genes. Compare by terms.", field="by")
    by = by or ("genes" if len(taxa) < 2 and len(common_genes(first, second)[0]) else "terms")
    vectors = (by_genes if by == "genes" else by_terms)(first, second)
    if not len(vectors.names):
        raise SettingError(f"The runs have no {by} in common. Choose another run.", field="other")
    own, other = vectors.compared
    if not len(own) or not len(other):
        raise SettingError("One run has no supported axis, so terms cannot match.", field="other")
    real = vectors.cosines(vectors.second)
    chance, other_chance = vectors.chance()
    # By terms, chance depends on which run is shuffled, so each run gets its own.
    if by == "terms":
        other_chance, _ = by_terms(second, first).chance()
    bars = np.add.outer(chance.max(axis=0), other_chance.max(axis=0)) / 2
    pairs = _links(real, bars, WEAKEST[by], own, other)
    pairs = pairs.join(_shared(vectors, pairs.dropna(subset=["axis", "other_axis"])))
    about = ["label", "support", "support_q"]
    pairs = pairs.join(first.axes[about], on="axis")
    pairs = pairs.join(second.axes[about].add_prefix("other_"), on="other_axis")
    return Comparison(first, second, by, len(vectors.names), pairs, real.max(axis=1), chance)


def _links(cosines: Array, chance: Array, weakest: float, own: Array, other: Array) -> pd.DataFrame:
    """Link each axis to its nearest if that beats chance, and mark matches, splits and merges."""
    nearest, other_nearest = np.zeros((2, *cosines.shape), bool)
    nearest[np.arange(len(own)), cosines.argmax(axis=1)] = True
    other_nearest[cosines.argmax(axis=0), np.arange(len(other))] = True
    linked = (
        (nearest | other_nearest) & (cosines >= weakest) & ((cosines > chance) | (cosines == 1))
    )
    rows, columns = np.nonzero(linked)
    forks, joins = linked.sum(axis=1)[rows] > 1, linked.sum(axis=0)[columns] > 1
    splits = forks & (other_nearest[rows, columns] | ~joins)
    lone, other_lone = np.flatnonzero(~linked.any(axis=1)), np.flatnonzero(~linked.any(axis=0))
    near, other_near = cosines[lone].argmax(axis=1), cosines[:, other_lone].argmax(axis=0)

    def measured(rows: Array, columns: Array) -> dict[str, Any]:
        return {"similarity": cosines[rows, columns], "chance": chance[rows, columns]}

    relations = np.select([splits, joins], [SPLIT, MERGE], MATCH)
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
    return pairs[["axis", "other_axis", "relation", "similarity", "chance", "nearest"]]


def _shared(vectors: Vectors, links: pd.DataFrame) -> pd.DataFrame:
    """Count and name the genes or terms that make each link."""
    own, other = vectors.first.tocsc(), vectors.second.tocsc()
    both = own[:, links["axis"].to_numpy(int)] * other[:, links["other_axis"].to_numpy(int)]
    both, found = both.tocsc(), []
    for start, end in zip(both.indptr[:-1], both.indptr[1:], strict=True):
        weights, items = both.data[start:end], both.indices[start:end]
        # Genes with a trace on both axes do not count as shared.
        order = np.argsort(-weights, kind="stable")[: (weights >= weights.max() / 20).sum()]
        found.append((len(order), "; ".join(vectors.names[items[order[:EXAMPLES]]])))
    table = pd.DataFrame(found, links.index, ["shared", "examples"])
    return table.astype({"shared": "Int64", "examples": "str"})
