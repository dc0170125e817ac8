"""Which axes are real. Shuffled genes also collect terms, so having terms proves little.

An axis is scored by the one set, of all the run's annotations, that its members overlap most
surprisingly. Well-connected genes are also well annotated, so shuffles keep each gene's degree.
"""

from collections.abc import Iterator

import numpy as np

from bioaxes.arrays import Array, Sparse, entry_rows, row_sizes
from bioaxes.axes.settings import STABLE
from bioaxes.progress import SUPPORT, Progress, silent
from bioaxes.semantics.hypergeometric import log_tail

SUPPORT_FILE = "support.npz"
SHUFFLES = 40
SUPPORTED_Q = 0.05
GENES_OF_LIKE_DEGREE = 50
DENSE = 0.5
"""The share of its members' pairs that must interact for an axis to be called uncharacterised."""
SUPPORTED, UNCHARACTERISED, CHANCE_LEVEL, NO_TERMS = VERDICTS = (
    "supported",
    "uncharacterised",
    "chance level",
    "no terms",
)
"""Only runs of format 1 have the last: they judged an axis by its attached terms."""


def measure_support(
    membership: Sparse, sets: Sparse, degrees: Array, *, seed: int, progress: Progress = silent
) -> dict[str, Array]:
    """Return each axis's best `log_p` over the sets × genes, and its `q`."""
    from bioaxes.parallel import thread_map  # Numba would slow every page.

    sets = sets[np.argsort(row_sizes(sets), kind="stable")]
    sizes, of_genes = row_sizes(sets), sets.T.tocsr().astype(np.int32)
    holds, chance = membership.astype(bool).astype(np.int32), []
    orders = shuffles_by_degree(degrees, np.random.default_rng([seed, 1]))
    for scores in thread_map(lambda order: _best_log_p(holds, of_genes[order], sizes), orders):
        chance.append(scores)
        progress(SUPPORT, len(chance) / SHUFFLES)
    real = _best_log_p(holds, of_genes, sizes)
    # Large axes and hubs score higher by chance, so each axis is measured from its own average.
    usual = np.mean(chance, axis=0)
    q = support_q(real - usual, np.array(chance) - usual)
    return {"log_p": real, "q": np.where(real < 0, q, 1)}


def shuffles_by_degree(degrees: Array, rng: np.random.Generator) -> Iterator[Array]:
    """Yield orders of the genes, in each of which a gene gives its place to one of like degree."""
    strata = np.arange(len(degrees)) * max(len(degrees) // GENES_OF_LIKE_DEGREE, 1) // len(degrees)
    for _ in range(SHUFFLES):
        by_degree = np.lexsort((rng.random(len(degrees)), degrees))
        order = np.empty_like(by_degree)
        order[by_degree] = by_degree[np.lexsort((rng.random(len(degrees)), strata))]
        yield order


def _best_log_p(holds: Sparse, of_genes: Sparse, sizes: Array) -> Array:
    """`of_genes` is genes × sets, and the sets' `sizes` rise."""
    shared, drawn = holds @ of_genes, row_sizes(holds)
    # Of the sets that share as many genes with an axis, only the smallest can be its best.
    smallest = np.full(holds.nnz, len(sizes))
    np.minimum.at(smallest, holds.indptr[entry_rows(shared)] + shared.data - 1, shared.indices)
    axes = entry_rows(holds)
    counts = np.arange(holds.nnz) - holds.indptr[axes] + 1
    some = (smallest < len(sizes)) & (counts > 1)
    log_p = log_tail(counts[some], sizes[smallest[some]], drawn[axes[some]], holds.shape[1])
    best = np.zeros(len(drawn))
    np.minimum.at(best, axes[some], log_p)
    return best.round(6)  # The last digits differ between processors.


def support_q(scores: Array, chance: Array) -> Array:
    """Return each axis's empirical false discovery rate.

    `scores` holds one value for each axis, the lower the better, and `chance` the same for
    shuffles × axes. At each score, the rate is how many axes do as well in a shuffle over how
    many really do.
    """
    order = np.argsort(scores, kind="stable")
    by_chance = np.searchsorted(np.sort(chance, axis=None), scores[order], side="right")
    really = np.searchsorted(scores[order], scores[order], side="right")
    rates = np.minimum((by_chance + 1) / (len(chance) + 1) / really, 1)
    q = np.empty(len(scores))
    q[order] = np.minimum.accumulate(rates[::-1])[::-1]
    return q


def verdicts(q: Array, density: Array, stability: Array) -> Array:
    """An axis that no annotation supports is still worth a look if it is dense and stable."""
    is_machine = (density >= DENSE) & (stability > STABLE)
    cases = [q <= SUPPORTED_Q, is_machine, np.isnan(q)]
    return np.select(cases, [SUPPORTED, UNCHARACTERISED, NO_TERMS], CHANCE_LEVEL)
