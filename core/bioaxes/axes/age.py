"""How old an axis is, from the species that have orthologues of its members."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, row_sizes
from bioaxes.data.run_orthologs import RunOrthologs
from bioaxes.data.species_tree import LINEAGES
from bioaxes.figures.style import AGE_COLOURS

AGES = tuple(AGE_COLOURS)
"""From the oldest."""
UNKNOWN = AGES[-1]
NO_ORTHOLOGS = (
    "The age is unknown: the shipped orthologues have none of this run's genes. Recompute it with "
    "your own table."
)
_STATED = {"prokaryotes": ("prokaryotes",), "vertebrates": LINEAGES[7955]}
"""The lineage of an organism outside the tree, where the class that the user gave tells it."""


def fair_share(members: Array) -> Array:
    """A third of the members must be found, and at least two, so that no one gene decides."""
    return np.asarray(np.maximum(-(-members // 3), 2))


def gene_ages(orthologs: RunOrthologs, taxon_class: str | None) -> Array:
    """Return each gene's place in `AGES`: the smallest clade that holds it and its orthologues."""
    own = LINEAGES.get(orthologs.taxon) or _STATED.get(taxon_class or "")
    is_other = [taxon in LINEAGES and taxon != orthologs.taxon for taxon in orthologs.taxa]
    found = orthologs.presence & np.array(is_other, bool)
    ages = np.full(len(found), AGES.index(UNKNOWN))
    for place, clade in enumerate(AGES[:-1]):
        outside = np.array([clade not in LINEAGES.get(t, ()) for t in orthologs.taxa], bool)
        holds_all = found.any(axis=1) & ~found[:, outside].any(axis=1)
        if clade in (own or AGES[:2]):
            ages[holds_all] = place
        elif own is None:  # The organism may lie inside this clade, or far outside it.
            ages[holds_all] = AGES.index(UNKNOWN)
    return ages


def members_found(membership: Sparse, orthologs: RunOrthologs) -> Array:
    """Return axes × taxa: how many members have an orthologue."""
    return np.asarray(membership.astype(bool).astype(np.int32) @ orthologs.presence)


def age_columns(membership: Sparse, orthologs: RunOrthologs, ages: Array) -> pd.DataFrame:
    """Return by axis the oldest `age` that a fair share of its members reach, and its degree."""
    needed = fair_share(row_sizes(membership))[:, None]
    as_old = membership.astype(bool).astype(np.int32) @ (ages[:, None] <= np.arange(len(AGES)))
    age = np.minimum((as_old < needed).sum(axis=1), AGES.index(UNKNOWN))
    degree = pd.Series((members_found(membership, orthologs) >= needed).sum(axis=1), dtype="Int64")
    table = pd.DataFrame({"age": np.array(AGES)[age], "ortholog_degree": degree})
    return table.assign(ortholog_degree=degree.mask((table["age"] == UNKNOWN) & (degree < 2)))
