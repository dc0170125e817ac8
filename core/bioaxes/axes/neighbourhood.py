"""The genes in and around an axis, and the axes in and around an axis or a gene."""

from functools import lru_cache

import numpy as np
import pandas as pd

from bioaxes.arrays import Sparse, incidence, row_members, row_sizes
from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas

MEMBER, NEAR, PARTNER = "member", "near", "shared partner"
SHARED_BY = 0.3
"""The share of the members that a shared partner must bind."""


def genes_around(atlas: Atlas, axis: int, partners: int = 0) -> pd.DataFrame:
    """Return an axis's ranked members, then the genes near it, then its best shared partners.

    The rows of `atlas.genes` gain a `role`, a member's `weight`, and how many members each `binds`.
    """
    members, nearest = atlas.members_of(axis), atlas.genes_of(axis).index.to_numpy()
    binds = np.bincount(atlas.dataset.adjacency[members.index].indices, minlength=len(atlas.genes))
    near = nearest[~np.isin(nearest, members.index)]
    shared = np.flatnonzero(binds >= max(2, SHARED_BY * len(members)))
    shared = np.setdiff1d(shared, np.r_[members.index, near])
    # A hub binds many of any group, so it comes after a partner that binds little else.
    closeness = binds[shared] ** 2 / atlas.genes["partners"].to_numpy()[shared]
    shared = shared[np.argsort(-closeness, kind="stable")[:partners]]
    rows = np.r_[members.index, near, shared]
    roles = np.repeat([MEMBER, NEAR, PARTNER], [len(members), len(near), len(shared)])
    return atlas.genes.take(rows).assign(role=roles, weight=members["weight"], binds=binds[rows])


def member_symbols(atlas: Atlas, most: int | None = None) -> "pd.Series[str]":
    """List each axis's leading members in one text."""
    ranked = np.split(atlas.members["symbol"].to_numpy(), atlas.membership.indptr[1:-1])
    texts = [", ".join(own[:most]) + ", …" * (len(own) > (most or len(own))) for own in ranked]
    return pd.Series(texts, dtype="str")


@lru_cache(maxsize=4)
def naming_genes(atlas: Atlas) -> Sparse:
    """Return axes × genes: the genes that the term in each axis's label lists, if any."""
    naming = atlas.dataset.naming_sets
    labels = atlas.axes[["axis", "label_source", "label_term"]]
    found = labels.merge(
        naming.sets.reset_index(),
        left_on=["label_source", "label_term"],
        right_on=["source", "term"],
    )
    return incidence(found["axis"], found["index"], (len(labels), len(naming.sets))) @ naming.genes


def has_whole_name(axes: pd.DataFrame) -> "pd.Series[bool]":
    """Tell which labels are just a term. One that goes on with genes is of a part or a mixture."""
    return (axes["label_term"] != "") & ~axes["computed_label"].str.contains(r"(?::| with) \S+, ")


def telling_first(axes: pd.DataFrame) -> pd.DataFrame:
    """Order axes by verdict, and then by how fully a term names them."""
    verdicts = pd.Index(support.VERDICTS).get_indexer(pd.Index(axes["support"]))
    return axes.iloc[np.lexsort((~has_whole_name(axes), axes["label_term"] == "", verdicts))]


@lru_cache(maxsize=4)
def ranked_axes(atlas: Atlas) -> pd.DataFrame:
    return telling_first(atlas.axes)


def axes_inside(atlas: Atlas, axis: int) -> list[int]:
    """Return the axes that nest directly in this one."""
    outer = ranked_axes(atlas)["inside"]
    return [int(inner) for inner in outer.index[outer.to_numpy(float) == axis]]


def axes_with(atlas: Atlas, gene: int) -> pd.DataFrame:
    """Return the axes that have a gene's row as a member, the most telling first.

    They gain its `weight`, and the number of other members that it `binds`.
    """
    weights = atlas.membership[:, [gene]].toarray()[:, 0].astype(float).round(3)
    own = atlas.axes.index[weights[atlas.axes.index] > 0]
    binds = row_sizes(atlas.membership[own][:, row_members(atlas.dataset.adjacency, gene)])
    axes = atlas.axes.loc[own].assign(weight=weights[own], binds=binds)
    return telling_first(axes.sort_values("weight", ascending=False, kind="stable"))
