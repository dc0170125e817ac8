"""The functions that two genes share, whatever measure scores them."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, row_members
from bioaxes.row_operations import column_sizes
from bioaxes.similarity.scoring import Scorer

SPECIFIC_SHARE = 0.03
"""A term is specific if at most this share of its aspect's genes have it: 500 in human."""


def shared(scorer: Scorer, first: int, second: int) -> pd.DataFrame:
    """Sum up two genes' terms by the GO terms that both have, directly or by a descendant.

    Each of the genes' terms counts for one function. A function's `weight` is its `information`
    times the geometric mean of `gene_count` and `other_count`, the genes' terms that it sums up, so
    one rare annotation does not outweigh a theme. The `specific` functions come first.
    """
    genes, terms = scorer.genes, scorer.corpus.terms
    above, information = genes.measures.hierarchy.ancestors, genes.measures.information
    own = [row_members(genes.direct, gene) for gene in (first, second)]
    own = [rows[np.isin(genes.aspects[rows], scorer.aspects)] for rows in own]
    common = np.intersect1d(*(above[rows].indices for rows in own))
    common = common[information[common] > 0]
    # Of equals, `argmax` takes the first: the most informative, and then the deepest.
    common = common[np.lexsort((-np.diff(above.indptr)[common], -information[common]))]
    is_below = [above[rows][:, common].toarray() for rows in own]
    is_specific = information[common] >= -np.log(SPECIFIC_SHARE)

    chosen, weights, parts = [], [], list[list[Array]]()
    while (counts := is_below[0].sum(axis=0) * is_below[1].sum(axis=0)).any():
        weight = information[common] * np.sqrt(counts)
        best = (weight * is_specific if counts[is_specific].any() else counts > 0).argmax()
        taken = [below[:, best].copy() for below in is_below]
        for below, rows in zip(is_below, taken, strict=True):
            below[rows] = False
        chosen.append(best)
        weights.append(weight[best])
        parts.append([rows[used] for rows, used in zip(own, taken, strict=True)])

    def listed(rows: Array) -> str:
        return "; ".join(terms["name"].array[rows[np.argsort(-information[rows], kind="stable")]])

    rows = common[chosen]
    holders = sum(column_sizes(genes.propagated[aspect]) for aspect in scorer.aspects)
    table: pd.DataFrame = terms[["aspect", "term", "name"]].iloc[rows].reset_index(drop=True)
    return table.assign(
        weight=np.array(weights, float),
        information=information[rows],
        genes=np.asarray(holders)[rows],
        specific=is_specific[chosen],
        gene_count=[len(part) for part, _ in parts],
        other_count=[len(part) for _, part in parts],
        gene_terms=pd.array([listed(part) for part, _ in parts], "str"),
        other_terms=pd.array([listed(part) for _, part in parts], "str"),
        both_terms=pd.array([listed(np.intersect1d(a, b)) for a, b in parts], "str"),
    )
