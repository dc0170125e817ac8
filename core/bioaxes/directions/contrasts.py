"""The gene sets that set a group of samples apart from all other samples."""

from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import ndtr

from bioaxes.arrays import Array, Sparse, row_members, row_sizes
from bioaxes.directions.depth import normalised
from bioaxes.directions.settings import LEVEL
from bioaxes.semantics.folding import fold
from bioaxes.semantics.ranked import normal_scores, ranked_test
from bioaxes.statistics import benjamini_hochberg, from_log

FEWEST_IN_GROUP = 3
DETECTED_SHARE, LEAST_FOLD = 0.1, 2**0.25
"""A raised gene is detected in this share of the group, and its mean is so many times higher."""
FEWEST_RAISED = 2
ENTRIES_AT_ONCE = 2**22


def raised_genes(expression: Sparse, factors: Array | None, groups: Sparse) -> Array:
    """Return genes × groups: Wilcoxon's z where a gene is raised in the group, and otherwise 0.

    `groups` is samples × groups. The genes that are not raised tie, since their order says what
    the other samples are, and is mere noise if the group is like them.
    """
    groups = sparse.csr_array(groups, dtype=np.float32)
    step = max(ENTRIES_AT_ONCE * expression.shape[0] // max(expression.nnz, 1), 1)
    starts = range(0, expression.shape[0], step)
    blocks = [_compare(normalised(expression[n : n + step], factors), groups) for n in starts]
    by_rank, by_mean = np.concatenate(blocks, axis=1)
    # Deeper cells detect more genes. That alone raises their ranks, but not their means.
    p = ndtr(-np.minimum(by_rank, by_mean))
    return np.where(benjamini_hochberg(p.T).T < LEVEL, by_rank, 0)


def _compare(values: Sparse, groups: Sparse) -> Array:
    """Return the z of the ranks and of the values, or 0 where a gene is too rare or too low."""
    count, inside = values.shape[1], groups.sum(axis=0).astype(float)
    sums = (values @ groups).toarray().astype(float)
    others = values.sum(axis=1, dtype=float)[:, None] - sums
    detected = (values.sign() @ groups).toarray()
    is_higher = (sums * (count - inside) >= LEAST_FOLD * others * inside) & (inside < count)
    is_higher &= detected >= np.maximum(DETECTED_SHARE * inside, FEWEST_IN_GROUP)
    tested = np.flatnonzero(is_higher.any(axis=1))
    values, z = values[tested].astype(float), np.zeros((2, *sums.shape))
    ranks = values.copy()
    for start, end in pairwise(ranks.indptr):
        _, tie, ties = np.unique(ranks.data[start:end], return_inverse=True, return_counts=True)
        # Counting from the rank that the zeros share keeps the matrix sparse.
        ranks.data[start:end] = (np.cumsum(ties) - ties / 2)[tie] + (count - (end - start)) / 2
    z[:, tested] = _against_chance(ranks, groups), _against_chance(values, groups)
    return np.where(is_higher, z, 0)


def _against_chance(values: Sparse, groups: Sparse) -> Array:
    """Return the z of each group's sum among those of random groups. Of ranks, it is Wilcoxon's."""
    count, inside = values.shape[1], groups.sum(axis=0).astype(float)
    mean = values.sum(axis=1)[:, None] / count
    variance = (values.power(2).sum(axis=1)[:, None] - count * mean**2) / (count - 1)
    spread = np.sqrt(np.maximum(variance * inside * (count - inside) / count, 1e-30))
    return np.asarray(((values @ groups).toarray() - inside * mean) / spread)


def raised_sets(sets: Sparse, is_tested: Array, raised: Array, symbols: Array) -> pd.DataFrame:
    """Test sets × genes against one column of `raised_genes`, among the genes in any set.

    Returns the sets with p < 0.05, best first, indexed by their row. `leader` is the row of the
    best set that rests on much the same raised genes.
    """
    rows = np.flatnonzero(is_tested)
    scores = normal_scores(np.where(sets.sum(axis=0) > 0, raised, np.nan))
    size, shift, log_p = ranked_test(sets[rows], scores)
    strongest = np.argsort(-raised, kind="stable")[: np.count_nonzero(raised)]
    behind = sets[rows][:, strongest].sorted_indices()
    counts = row_sizes(behind)
    log_p = np.where((shift > 0) & (counts >= FEWEST_RAISED), log_p, 0)
    p = from_log(log_p)
    table = pd.DataFrame({"p": p, "q": benjamini_hochberg(p), "size": size, "raised": counts}, rows)
    # The last digits of a p differ between processors.
    order = np.lexsort((size, log_p.round(9)))[: np.count_nonzero(p < LEVEL)]
    table, behind = table.iloc[order], behind[order]
    names = symbols[strongest]
    genes = [" ".join(names[row_members(behind, row)]) for row in range(len(order))]
    leaders = fold(behind)
    # A set that fails must not be counted in with one that passes.
    is_kept = (table["q"].to_numpy() < LEVEL) | (table["q"].to_numpy()[leaders] >= LEVEL)
    return table.assign(genes=pd.array(genes, "str"), leader=table.index[leaders])[is_kept]
