"""What the network shows and the annotations do not: unnamed axes, and unlisted members."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, row_members, row_sizes
from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.neighbourhood import member_symbols, naming_genes
from bioaxes.axes.settings import STABLE

SPECIFIC, FEW_TERMS = 200, 5
"""A gene is little known if at most `FEW_TERMS` sets of at most `SPECIFIC` genes list it."""
TWIN_SHARE = 0.5
"""Two axes are twins if they share this much of the smaller one's members."""
DOUBT = 3
"""Added to both counts, so that a gene with two edges is no strong case."""
NO_ANNOTATION, LITTLE, OTHER = KNOWLEDGE = "none", "little", "other"


@dataclass(frozen=True)
class Discoveries:
    """`evidence`, from 0 to 1, is high for a gene that binds most members and little else.

    It is the geometric mean of those two shares, and for an axis the median over its members. A p
    value would favour the large groups that one proximity or co-fractionation study leaves.
    """

    axes: pd.DataFrame
    """Uncharacterised axes, then the dense, stable, supported ones that no term names."""
    members: pd.DataFrame
    """Members of named axes that the naming term does not list, each gene once.

    Those with little or no annotation come first, and machines before places such as an organelle.
    """

    def tables(self) -> dict[str, pd.DataFrame]:
        return {"unlisted_members": self.members, "unnamed_axes": self.axes}


def discoveries(atlas: Atlas) -> Discoveries:
    """Find the axes that no annotation names, and the members that a machine's term leaves out."""
    holds, naming = atlas.membership.astype(bool).astype(np.int32), atlas.dataset.naming_sets
    terms = naming.genes[row_sizes(naming.genes) <= SPECIFIC].sum(axis=0)
    listed, twins = holds.multiply(naming_genes(atlas)).tocsr(), _twins(holds)
    return Discoveries(
        _unnamed_axes(atlas, holds, twins, terms),
        _unlisted_members(atlas, holds, listed, twins, terms),
    )


def _twins(holds: Sparse) -> Sparse:
    """Return axes × axes. Each axis is its own twin."""
    twins, sizes = (holds @ holds.T).tocoo(), row_sizes(holds)
    twins.data = twins.data >= TWIN_SHARE * np.minimum(sizes[twins.row], sizes[twins.col])
    twins.eliminate_zeros()
    return twins.tocsr()


def _ties(atlas: Atlas, genes: Sparse, groups: Sparse) -> pd.DataFrame:
    """For each entry of axes × `genes`, count the gene's edges to that axis's row of `groups`."""
    axis, row = genes.nonzero()
    adjacency, partners = atlas.dataset.adjacency, atlas.genes["partners"].to_numpy()[row]
    binds = groups[axis].multiply(adjacency[row]).sum(axis=1)
    others = groups.sum(axis=1)[axis] - (groups[axis, row] if len(row) else 0)
    ties = {"axis": axis, "row": row, "binds": binds, "of": others, "partners": partners}
    return pd.DataFrame(ties).assign(
        evidence=(binds / np.sqrt((others + DOUBT) * (partners + DOUBT))).round(3)
    )


def _unnamed_axes(atlas: Atlas, holds: Sparse, twins: Sparse, terms: Array) -> pd.DataFrame:
    axes, ties = atlas.axes, _ties(atlas, holds, holds)
    by_axis = ties.assign(little_known=terms[ties["row"]] <= FEW_TERMS).groupby("axis")
    is_named = (axes["label_term"] != "") | (axes["label_source"] == "")  # Format 1 has no source.
    is_machine = (axes["density"] >= support.DENSE) & (axes["stability"] > STABLE)
    is_supported = axes["support"] == support.SUPPORTED
    # A supported twin of a named axis is that machine again, with something more or less.
    is_known = twins[axes.index] @ is_named.sort_index().to_numpy()
    table = axes[["axis", "label", "support", "support_q", "members", "density", "stability"]]
    table = table.assign(
        edges=by_axis["binds"].sum() // 2,
        evidence=by_axis["evidence"].median(),
        little_known=by_axis["little_known"].sum(),
        symbols=member_symbols(atlas),
    )
    is_uncharacterised = axes["support"] == support.UNCHARACTERISED
    table = table[is_uncharacterised | (is_supported & is_machine & ~is_known)]
    table = table.iloc[np.lexsort((-table["evidence"], table["support"] == support.SUPPORTED))]
    folded: dict[int, list[str]] = {}
    for axis in table.index.tolist():
        own = {*row_members(twins, axis).tolist()}
        first = next((earlier for earlier in folded if earlier in own), None)
        if first is None:
            folded[axis] = []
        else:
            folded[first].append(str(axis))
    others = pd.array([" ".join(later) for later in folded.values()], "str")
    kept: pd.DataFrame = table.reindex(list(folded))
    return kept.assign(twins=others).reset_index(drop=True)


def _unlisted_members(
    atlas: Atlas, holds: Sparse, listed: Sparse, twins: Sparse, terms: Array
) -> pd.DataFrame:
    # A small-subunit protein on the large subunit's axis is no news: the ribosome's term has it.
    unlisted = holds > (twins @ naming_genes(atlas)).astype(np.int32)
    table = _ties(atlas, unlisted, listed).join(
        atlas.axes[["label", "label_term", "label_source", "members", "stability"]], on="axis"
    )
    # The term must be about most of the axis, and the gene must bind a good part of that.
    table = table[(2 * table["of"] >= table["members"]) & (table["binds"] >= 2)]
    table = table[3 * table["binds"] >= table["of"]].assign(terms=lambda own: terms[own["row"]])
    table = table.assign(
        is_known=table["terms"] > FEW_TERMS,
        is_place=row_sizes(naming_genes(atlas))[table["axis"]] > SPECIFIC,
        weakness=-table["evidence"],
    )
    tiers = ["is_known", "is_place"]
    table = table.sort_values([*tiers, "weakness", "row"], kind="stable").drop_duplicates("row")
    # Within a tier, a machine's genes follow the best of them.
    machines = table.groupby([*tiers, "label_term"], sort=False).ngroup()
    table = table.iloc[np.argsort(machines.to_numpy(), kind="stable")].drop(
        columns=[*tiers, "weakness"]
    )
    symbols, adjacency = atlas.genes["symbol"].to_numpy(), atlas.dataset.adjacency
    bound = listed[table["axis"].to_numpy()].multiply(adjacency[table["row"].to_numpy()]).tocsr()
    table = (
        atlas.genes[["gene", "symbol", "name"]]
        .take(table["row"].to_numpy())
        .assign(
            known=np.select(
                [table["terms"] == 0, table["terms"] <= FEW_TERMS], KNOWLEDGE[:2], OTHER
            ),
            **{name: table[name].array for name in table.columns.drop(["row", "members"])},
            bound=pd.array(
                [", ".join(sorted(symbols[row_members(bound, at)])) for at in range(len(table))],
                "str",
            ),
        )
    )
    return table.reset_index(drop=True)
