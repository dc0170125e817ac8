"""What a search lights up on the map."""

from functools import lru_cache

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, dense, row_sizes
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.cell_map.naming import TRUE_SHARE, known_members, shares_of
from bioaxes.axes.search import LONGEST_QUERY, Pattern, search


@lru_cache(maxsize=16)
def find_on_map(atlas: Atlas, query: str) -> tuple[Array, Array]:
    """Return the axes that a query finds, the best first, and the genes that it names.

    A gene's name finds the axes that it is a member of. Other words find the axes that the search
    lists, and all whose label has them, or of which a term that has them is true.
    """
    query = " ".join(query[:LONGEST_QUERY].split())
    hits, genes = search(atlas, query), atlas.dataset.genes
    symbols = genes["symbol"].str.lower()
    is_named = (symbols == query.lower()) | (genes["gene"] == query) | (genes["entrez"] == query)
    if query.isdigit() and hits and hits[0].kind == "axis":
        return np.array([hits[0].axis]), np.array([], int)
    if is_named.any():
        return _holders(atlas, is_named), np.flatnonzero(is_named)

    naming, axes = atlas.dataset.naming_sets, atlas.axes
    sets = naming.genes[
        np.flatnonzero(
            Pattern.of(atlas, query).finds(naming.sets["name"] + " " + naming.sets["term"])
        )
    ]
    shares = shares_of(known_members(atlas.membership, naming), sets)
    fit = dense(shares.max(axis=1)) if shares.shape[1] else np.zeros(len(axes))
    by_term = np.argsort(-fit * row_sizes(atlas.membership), kind="stable")
    is_named = symbols.str.startswith(query.lower())
    is_named |= genes["gene"].isin([hit.highlight for hit in hits if hit.kind == "gene"])
    found: list[Array] = [
        np.array([hit.axis for hit in hits if hit.kind == "axis"], int),
        axes.index[Pattern.of(atlas, query).finds(axes["label"])].to_numpy(),
        by_term[fit[by_term] >= TRUE_SHARE],
        _holders(atlas, is_named),
    ]
    return np.asarray(pd.unique(np.concatenate(found))), np.flatnonzero(is_named)


def _holders(atlas: Atlas, is_chosen: "pd.Series[bool]") -> Array:
    weights = atlas.membership @ is_chosen.to_numpy(float)
    return np.argsort(-weights.round(5), kind="stable")[: np.count_nonzero(weights)]
