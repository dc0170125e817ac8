"""Terms that share an axis though GO holds them far apart."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr

from bioaxes.arrays import Array, row_members
from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.errors import SettingError

FAR_APART = 0.2
"""The largest Lin similarity of such a pair."""
FEWEST_GENES = 2
SAME_GENES_SHARE = 0.5
PAIRS_FOR_AN_AXIS = 3
LOW_LIN_P = 0.05
OWN_GENES, SAME_GENES = KINDS = "own genes", "same genes"


def low_lin_axes(atlas: Atlas) -> pd.DataFrame:
    """Return the axes whose Lin similarity is in the lowest 5% of a normal fit to all axes'."""
    lin = atlas.axes["lin"]
    axes = atlas.axes.assign(lin_p=ndtr((lin - lin.mean()) / lin.std()))
    return axes[axes["lin_p"] <= LOW_LIN_P]


def interactions(atlas: Atlas) -> pd.DataFrame:
    """Return each axis's best pairs of each kind: supported axes first, then by the weaker term.

    Only genes of the axis count. A pair has the 'same genes' if half or more of its smaller term's
    are in the other too: then one set of genes with two annotations explains it.
    """
    terms, rows = atlas.terms, []
    for axis in atlas.axes.index[atlas.axes["lin"].notna()]:
        rows += _pairs(atlas, axis)
    columns = ["axis", "a", "b", "lin", "kind", "only_a", "shared", "only_b", "edges", "weaker_p"]
    pairs = pd.DataFrame(rows, columns=columns).astype({"axis": int, "a": int, "b": int})
    for position, end in enumerate("ab"):
        named = terms.iloc[pairs.pop(end)]
        pairs.insert(1 + 2 * position, f"term_{end}", named["term"].array)
        pairs.insert(2 + 2 * position, f"name_{end}", named["name"].array)
    pairs = pairs.join(atlas.axes[["support", "support_q"]], on="axis")
    order = np.lexsort(
        (pairs["weaker_p"], pairs["kind"] != OWN_GENES, pairs["support"] != support.SUPPORTED)
    )
    return pairs.iloc[order].reset_index(drop=True)


def _pairs(atlas: Atlas, axis: int) -> list[tuple[object, ...]]:
    rows, lin = atlas.heatmap(axis)
    genes = _genes_on(atlas, axis)
    has = atlas.dataset.term_genes[rows][:, genes].toarray()
    sizes, shared = has.sum(axis=1), has.astype(int) @ has.T
    smaller = np.minimum.outer(sizes, sizes)
    a, b = np.nonzero(np.triu((lin <= FAR_APART) & (smaller >= FEWEST_GENES), 1))
    if not len(a):
        return []
    p = atlas.terms["overlap_p"].to_numpy()[rows]
    weaker, is_same = np.maximum(p[a], p[b]), shared[a, b] >= SAME_GENES_SHARE * smaller[a, b]
    links, ranked = (
        atlas.dataset.adjacency[genes][:, genes].toarray(),
        np.lexsort((lin[a, b], weaker)),
    )
    pairs: list[tuple[object, ...]] = []
    for kind, of_kind in zip(KINDS, (~is_same, is_same), strict=True):
        for pair in ranked[of_kind[ranked]][:PAIRS_FOR_AN_AXIS]:
            s, t = a[pair], b[pair]
            only_s, only_t = has[s] & ~has[t], has[t] & ~has[s]
            counts = only_s.sum(), shared[s, t], only_t.sum(), links[np.ix_(only_s, only_t)].sum()
            pairs.append((axis, rows[s], rows[t], lin[s, t], kind, *counts, weaker[pair]))
    return pairs


def pair_tables(atlas: Atlas, axis: int, terms: list[str]) -> dict[str, pd.DataFrame]:
    """Return the edges that join two terms' own genes on an axis, and which gene has which term."""
    own = atlas.terms_of(axis)
    if len(terms) != 2 or not set(terms) <= set(own["term"]):
        problem = f"Give two term IDs of axis {axis}, joined by a comma, as --highlight."
        raise SettingError(problem, field="highlight")
    pair = own.loc[[own.index[own["term"] == term][0] for term in terms]]
    rows = _genes_on(atlas, axis)
    has = atlas.dataset.term_genes[pair.index][:, rows].toarray().astype(bool)
    only = rows[has[0] & ~has[1]], rows[has[1] & ~has[0]]
    linked = np.nonzero(atlas.dataset.adjacency[only[0]][:, only[1]].toarray())
    edges: dict[str, Any] = {}
    for end, own_genes, at, term in zip("ab", only, linked, pair.to_dict("records"), strict=True):
        named = atlas.genes.iloc[own_genes[at]]
        edges |= {f"{name}_{end}": named[name].array for name in ("gene", "symbol")}
        edges |= {f"{name}_{end}": term[name] for name in ("term", "name")}
    genes = atlas.genes.iloc[rows][["gene", "symbol"]].assign(**dict(zip(terms, has, strict=True)))
    trust = atlas.axis(axis)[["axis", "support", "support_q"]]
    return {"edges": pd.DataFrame(edges).assign(**trust), "genes": genes[has.any(axis=0)]}


def _genes_on(atlas: Atlas, axis: int) -> Array:
    return row_members(atlas.own_genes, axis)
