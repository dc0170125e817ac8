"""What a module is tied to: its own edges, other modules, and an atlas's axes."""

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Sparse, incidence, row_sizes
from bioaxes.axes.atlas import Atlas
from bioaxes.facets.result import Facets
from bioaxes.semantics.hypergeometric import log_tail
from bioaxes.statistics import benjamini_hochberg

LINKS_PER_MODULE = 2
FEWEST_SHARED = 2
SIGNIFICANT = 0.05


def module_edges(facets: Facets, module: int) -> pd.DataFrame:
    """Return the interactions inside a module."""
    genes = facets.genes_of(module)
    first, second = facets.adjacency[genes.index][:, genes.index].nonzero()
    ends = {"a": first[first < second], "b": second[first < second]}
    return pd.DataFrame(
        {
            f"{column}_{end}": genes[column].array[rows]
            for end, rows in ends.items()
            for column in ("gene", "symbol")
        }
    )


def module_links(facets: Facets, modules: Array, *, strongest: bool = False) -> pd.DataFrame:
    """Return pairs of these modules with their shared proteins, and edges from one to the other.

    Edges with a shared protein at either end are not counted. In a dense network nearly all pairs
    touch, so `strongest` keeps only each module's two closest.
    """
    members = facets.members[modules - 1].astype(np.int32)
    adjacency, sizes = facets.adjacency.astype(np.int32), row_sizes(members)
    reach = members @ adjacency
    shared = (members @ members.T).toarray()
    from_shared = (members @ members.multiply(reach).T).toarray()
    first, second = sparse.triu(adjacency).nonzero()
    inside = members[:, first].multiply(members[:, second])
    edges = (reach @ members.T).toarray() - from_shared - from_shared.T
    edges += 2 * (inside @ inside.T).toarray()
    closeness = (edges + shared * np.minimum.outer(sizes, sizes)) / np.outer(sizes, sizes)
    np.fill_diagonal(closeness, 0)
    linked = closeness > 0
    if strongest:
        closest_first = np.argsort(-closeness, axis=1, kind="stable")
        near = closest_first.argsort(axis=1, kind="stable") < LINKS_PER_MODULE
        linked &= near | near.T
    a, b = np.nonzero(np.triu(linked))
    return pd.DataFrame(
        {
            "module_a": modules[a],
            "module_b": modules[b],
            "shared": shared[a, b],
            "edges": edges[a, b],
        }
    )


def axis_overlaps(facets: Facets, atlas: Atlas) -> pd.DataFrame:
    """Return the modules that hold more of an axis's members than chance, most significant first.

    The test is hypergeometric among the genes that both runs have. `q` corrects for all pairs of
    a module and an axis (Benjamini–Hochberg). Runs on different organisms share nothing.
    """
    theirs = _rows_in(facets, atlas)
    common = np.flatnonzero(theirs >= 0)
    same_gene = incidence(common, theirs[common], (len(theirs), len(atlas.genes)))
    on_axis: Sparse = same_gene @ atlas.membership.astype(bool).T
    shared = (facets.members.astype(np.int32) @ on_axis).tocoo()
    table = pd.DataFrame({"module": shared.row + 1, "axis": shared.col, "shared": shared.data})
    table = table[table["shared"] >= FEWEST_SHARED]
    sizes = (facets.members @ (theirs >= 0).astype(int))[table["module"] - 1]
    drawn = on_axis.sum(axis=0)[table["axis"]]
    p = np.exp(log_tail(table["shared"], sizes, drawn, (theirs >= 0).sum()))
    # The pairs that were not tested count too, with a p of 1.
    q = benjamini_hochberg(p) * np.prod(shared.shape) / max(len(p), 1)
    table = table.assign(p=p, q=q).sort_values(["p", "module", "axis"], ignore_index=True)
    return table[table["q"] <= SIGNIFICANT]


def _rows_in(facets: Facets, atlas: Atlas) -> Array:
    """Return each gene's row in the atlas, or -1."""
    rows = np.full(len(facets.genes), -1)
    if len({facets.report.taxon, atlas.dataset.report.taxon} - {None}) > 1:
        return rows
    for column in "entrez", "symbol":
        names = atlas.genes[column][atlas.genes[column] != ""].drop_duplicates()
        found = pd.Index(names).get_indexer(pd.Index(facets.genes[column]))
        rows = np.where(rows >= 0, rows, np.append(names.index, -1)[found])
    return rows
