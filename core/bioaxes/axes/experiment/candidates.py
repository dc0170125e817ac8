"""The genes that belong with a list: those that it reaches by diffusion over shared partners."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import pdtrc

from bioaxes.arrays import Array, Sparse, matrix_digest, pack, unpack
from bioaxes.axes.atlas import Atlas
from bioaxes.bundle import Bundle, encode
from bioaxes.store import cache

VERSION = 1
RESTART, STEPS = 0.3, 6
MOST, JUDGED = 200, 100
"""So many candidates are listed, and hidden genes are counted among so many of the first."""
FOLDS = 3


class Recovery(NamedTuple):
    """How the ranking does on the list's own genes, each hidden once."""

    hidden: int
    found: int
    by_chance: float

    @property
    def in_words(self) -> str:
        if self.hidden < FOLDS:
            return "The list has too few genes in the network to test the ranking on."
        could_be_chance = not self.found or pdtrc(self.found - 1, self.by_chance) > 0.05
        return (
            f"With a third of the list hidden at a time, {self.found:,} of its {self.hidden:,} "
            f"genes came back among the first {JUDGED}. Chance would give {self.by_chance:.2g}."
        ) + " That is no better, so doubt these candidates." * bool(could_be_chance)


def rank(atlas: Atlas, seeds: Array) -> Array:
    """Return up to `MOST` genes that are not `seeds`, and their scores, as two rows."""
    start = np.zeros(len(atlas.dataset.genes))
    start[seeds] = 1
    scores, steps = start, _steps(atlas)
    for _ in range(STEPS):
        scores = (1 - RESTART) * (steps @ scores) + RESTART * start
    scores = np.where(start > 0, 0, scores).round(9)
    best = np.argsort(-scores, kind="stable")[: min(MOST, np.count_nonzero(scores))]
    return np.array([best, scores[best]])


def candidate_table(atlas: Atlas, seeds: Array, labels: "pd.Series[str]") -> pd.DataFrame:
    """Rank the candidates, each with its partners on the list and its axis. Indexed by gene row."""
    best, scores = rank(atlas, seeds)
    rows, genes = best.astype(int), atlas.dataset.genes
    every = genes["symbol"].take(seeds).to_numpy(object)
    by_symbol = np.argsort(every, kind="stable")
    seeds, symbols = seeds[by_symbol], every[by_symbol]
    edges, steps = (matrix[rows][:, seeds] for matrix in (atlas.dataset.adjacency, _steps(atlas)))
    near = steps.astype(bool) > edges

    def named(matrix: Sparse) -> "pd.Series[str]":
        flat = symbols[matrix.sorted_indices().indices].tolist()
        names = [" ".join(flat[start:end]) for start, end in pairwise(matrix.indptr.tolist())]
        return pd.Series(names, rows, "str")

    # Of the axes that have a gene, the one that is richest in the list's genes.
    holds = atlas.membership.astype(bool).astype(float)
    listed = holds[:, seeds].sum(axis=1)
    merit = sparse.csr_array(
        holds[:, rows].T.multiply(listed**2 / holds.sum(axis=1).clip(1) + 1e-6)
    )
    axes = pd.Series(merit.toarray().argmax(axis=1), rows, "Int64").where(merit.sum(axis=1) > 0)
    return (
        genes[["gene", "symbol"]]
        .take(rows)
        .assign(
            score=scores,
            name=genes["name"].take(rows),
            partners=named(edges),
            shares_partners_with=named(near),
            axis=axes,
            label=axes.map(labels).fillna("").astype("str"),
        )
    )


def recovery(atlas: Atlas, seeds: Array) -> Recovery:
    """Hide each third of the list in turn, and count it among the first `JUDGED` candidates."""
    parts = np.array_split(np.random.default_rng(0).permutation(np.sort(seeds)), FOLDS)
    found = sum(
        np.isin(rank(atlas, np.setdiff1d(seeds, part))[0, :JUDGED], part).sum() for part in parts
    )
    others = len(atlas.dataset.genes) - len(seeds) * (1 - 1 / FOLDS)
    return Recovery(len(seeds), int(found), len(seeds) * min(JUDGED / others, 1))


@lru_cache(maxsize=2)
def _steps(atlas: Atlas) -> Sparse:
    """Return the affinities over the root of both genes' sums, so that hubs gain nothing."""
    network = atlas.dataset.network
    key = cache.stage_key("affinity", VERSION, matrix_digest(network))
    if (stored := cache.fetch(key)) is None:
        from bioaxes.embedding.local.affinity import affinity  # Numba is slow to import.

        cache.keep(key, stored := encode({"affinity.npz": pack("affinity", affinity(network))}))
    weights = unpack("affinity", Bundle(stored).arrays("affinity.npz"))
    scale = sparse.diags_array(np.maximum(weights.sum(axis=1), 1e-12) ** -0.5)
    return (scale @ weights @ scale).tocsr()
