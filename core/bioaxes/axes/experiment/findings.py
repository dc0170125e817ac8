"""One condition's tests as tables of axes and of gene sets, folded and linked to each other."""

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Sparse, row_sizes
from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.experiment.conditions import Condition
from bioaxes.axes.experiment.library import Sets
from bioaxes.axes.experiment.testing import FEWEST_MEASURED, Tested, run_tests
from bioaxes.semantics.folding import fold

CARRIED_SHARE, MOST_CARRIERS = 1 / 3, 3
"""An axis carries a set that holds this share of its members, two of them behind the hit."""
PATHWAY_WEIGHT = 0.8
"""Reactome's pathways hold whole machines, so that a hit on the proteasome would be named after
one of dozens. Such a set leads a group only if its ln p is clearly the best."""
_STATISTICS = ["p", "q", "shift", "fold", "size", "genes", "symbols", "group"]


def axis_names(atlas: Atlas) -> pd.DataFrame:
    """Describe the axes by their number. None is named after terms that could be chance."""
    axes = atlas.axes.sort_index()
    is_by_chance = (axes["support"] != support.SUPPORTED) & (
        axes["label"] == axes["computed_label"]
    )
    names = axes["label"]
    if atlas.record.format_version == 1:  # Later runs name such axes by their genes themselves.
        leading = atlas.members.groupby("axis").head(3).groupby("axis")["symbol"].agg(", ".join)
        names = names.mask(is_by_chance, leading + ", …")
    return axes[["axis", "label", "support", "support_q", "stability"]].assign(label=names)


def axis_findings(axes: Sets, condition: Condition, symbols: Array) -> pd.DataFrame:
    tested = run_tests([[axes]], condition, symbols)
    table = tested.table.assign(condition=condition.name, group=_groups(tested))
    about = axes.table.take(table.index.to_numpy())
    parts = table[["condition", "direction"]], about[["axis", "label"]], table[_STATISTICS]
    return pd.concat([*parts, about.drop(columns=["axis", "label"])], axis=1)


def set_findings(
    families: list[list[Sets]], axes: Sets, condition: Condition, symbols: Array
) -> pd.DataFrame:
    """Leave out the sets that were not tested, and those that share no gene with a list."""
    tested, every = run_tests(families, condition, symbols), [s for own in families for s in own]
    about = pd.concat([sets.table for sets in every], ignore_index=True)
    weights = np.where(about["source"] == "Reactome", PATHWAY_WEIGHT, 1)[tested.table.index]
    table = tested.table.assign(condition=condition.name, group=_groups(tested, weights))
    hits = table.index[: tested.behind.shape[0]].to_numpy()
    members = sparse.vstack([sets.members for sets in every], format="csr")[hits]
    carriers = _carriers(members, tested.behind, axes.members) + [""] * (len(table) - len(hits))
    table["axes"] = pd.array(carriers, "str")
    table = table[(table["size"] >= FEWEST_MEASURED) & (table["fold"] != 0)]
    parts = table[["condition"]], about[["source", "term", "name"]].take(table.index.to_numpy())
    return pd.concat([*parts, table[["direction", *_STATISTICS, "axes"]]], axis=1)


def _groups(tested: Tested, weights: Array | float = 1) -> "pd.arrays.IntegerArray":
    """Return for each hit the row of the best hit that rests on the same genes.

    `weights` scales each row's ln p, to say which is best.
    """
    groups, hits = np.zeros(len(tested.table), np.int64), tested.behind.shape[0]
    merit = (np.log(tested.table["p"].to_numpy()) * weights)[:hits].round(6)
    order = np.argsort(merit, kind="stable")
    groups[order] = tested.table.index.to_numpy()[order[fold(tested.behind[order])]]
    return pd.arrays.IntegerArray(groups, np.arange(len(groups)) >= hits)


def _carriers(members: Sparse, behind: Sparse, axes: Sparse) -> list[str]:
    of_genes, sizes = axes.T.tocsr().astype(np.int32), row_sizes(axes)
    inside = members @ of_genes
    inside.data = (inside.data >= CARRIED_SHARE * sizes[inside.indices]).astype(np.int32)
    shared = (behind @ of_genes).multiply(inside).tocoo()
    found: list[list[str]] = [[] for _ in range(members.shape[0])]
    order = np.lexsort((shared.col, -(shared.data**2) / sizes[shared.col]))
    order = order[shared.data[order] > 1]
    for row, axis in zip(shared.row[order].tolist(), shared.col[order].tolist(), strict=True):
        found[row].append(str(axis))
    return [" ".join(own[:MOST_CARRIERS]) for own in found]
