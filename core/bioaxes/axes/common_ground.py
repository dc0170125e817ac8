"""What an axis's members have in common, for the heatmap of an axis with too few terms.

The association test gives each term to one axis at most, so most small axes get none. Their
members still share terms, and failing that, partners.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, row_members, row_sizes
from bioaxes.axes.atlas import Atlas
from bioaxes.semantics.hypergeometric import log_tail
from bioaxes.semantics.lin import jaccard

FEWEST_TERMS = 3
"""With fewer, a heatmap shows next to nothing."""
MOST_TERMS, MOST_MEMBERS = 14, 24
LARGEST_P = 1e-4
GENERAL = 0.1
"""A term with more than this share of the genes says nothing about a machine."""
TESTED_SHARE, ANY_SHARE = 0.15, 0.4
"""How many members must have a term. Tested terms rest on fewer kinds of evidence."""


@dataclass(frozen=True)
class CommonGround:
    kind: Literal["tested terms", "any sets", "partners"]
    rows: pd.DataFrame
    """The most telling first: terms with how many `members` they annotate, or else members.

    The index is that of `atlas.terms`, of the naming sets, or of `atlas.genes`."""


def has_own_terms(axis: "pd.Series[int]") -> bool:
    """Tell whether a row of `atlas.axes` has the terms for a heatmap and keywords of its own."""
    return bool(axis["terms"] >= FEWEST_TERMS)


@lru_cache(maxsize=8)  # One click asks for it for the tabs, the heatmap and what is lit.
def common_ground(atlas: Atlas, axis: int) -> CommonGround:
    """Prefer the terms that the run tested, since only they have a Lin similarity."""
    members, dataset = row_members(atlas.membership, axis), atlas.dataset
    terms = _most_shared(dataset.terms, dataset.term_genes, members, TESTED_SHARE)
    if len(terms) >= FEWEST_TERMS:
        return CommonGround("tested terms", terms)
    sets = _most_shared(dataset.naming_sets.sets, dataset.naming_sets.genes, members, ANY_SHARE)
    if len(sets) >= FEWEST_TERMS:
        return CommonGround("any sets", sets)
    return CommonGround("partners", atlas.members_of(axis).head(MOST_MEMBERS))


def partner_overlap(atlas: Atlas, genes: Array) -> Array:
    """Return the Jaccard index of each two genes' partners. A gene counts among its own."""
    reach = atlas.dataset.adjacency[genes].tolil()
    every = np.arange(len(genes))
    reach[every, genes] = True
    return jaccard(reach.tocsr(), every, every)


def _most_shared(table: pd.DataFrame, sets: Sparse, members: Array, share: float) -> pd.DataFrame:
    held = sets[:, members]
    counts, sizes = row_sizes(held), row_sizes(sets)
    is_general = sizes > max(GENERAL * sets.shape[1], 2 * len(members))
    fewest = max(2 if len(members) < 6 else 3, share * len(members))
    rows = np.flatnonzero((counts >= fewest) & ~is_general)
    log_p = log_tail(counts[rows], sizes[rows], len(members), sets.shape[1]).round(6)
    order = np.argsort(log_p, kind="stable")
    rows = rows[order[log_p[order] <= np.log(LARGEST_P)]]
    found = table.take(rows).assign(members=counts[rows], genes=sizes[rows])
    # A term's ancestors often list the very same members, and would fill the heatmap.
    same = pd.Series([row_members(held, row).tobytes() for row in rows], rows, dtype=object)
    return found[same.groupby(same).cumcount() < FEWEST_TERMS].head(MOST_TERMS)
