"""Pairs of genes to learn from, and the negatives that are drawn for them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, row_sizes
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError
from bioaxes.similarity.corpus import Corpus
from bioaxes.similarity.gene_names import find_rows

_ROUNDS = 30


@dataclass(frozen=True)
class Pairs:
    first: Array
    second: Array
    values: Array

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, rows: Array | slice) -> "Pairs":
        return Pairs(self.first[rows], self.second[rows], self.values[rows])

    def __add__(self, other: "Pairs") -> "Pairs":
        own, more = ((p.first, p.second, p.values) for p in (self, other))
        return Pairs(*(np.concatenate(parts) for parts in zip(own, more, strict=True)))

    @property
    def genes(self) -> Array:
        return np.unique(np.r_[self.first, self.second])

    @property
    def are_labelled(self) -> bool:
        return bool(np.isin(self.values, (0, 1)).all())

    def sample(self, most: int, rng: np.random.Generator) -> "Pairs":
        return self[np.sort(rng.permutation(len(self))[:most])]


def pair_keys(first: Array, second: Array) -> Array:
    """Return one number for each pair, whatever its order."""
    return np.asarray(np.minimum(first, second).astype(np.int64) << 32 | np.maximum(first, second))


def channel_masks(corpus: Corpus, aspects: list[str]) -> Array:
    """Return, for each gene, one bit for each of the aspects in which it has a term."""
    by_aspect = corpus.annotations.by_aspect
    bits = [(row_sizes(by_aspect[aspect]) > 0) << bit for bit, aspect in enumerate(aspects)]
    return np.asarray(np.sum(bits, axis=0))


def locate_ends(rows: pd.DataFrame, corpus: Corpus, report: FileReport) -> Array:
    """Return 2 × pairs: the rows of the genes in the columns a and b, or negative numbers."""
    codes, names = pd.factorize(pd.concat([rows["a"], rows["b"]]))
    return find_rows(corpus, names.tolist(), report)[codes].reshape(2, -1)


def usable_pairs(rows: pd.DataFrame, corpus: Corpus, masks: Array, report: FileReport) -> Pairs:
    """Keep, once each and in a fixed order, the pairs that every method can score."""
    ends = locate_ends(rows, corpus, report)
    rows = rows.assign(low=ends.min(axis=0), high=ends.max(axis=0), key=pair_keys(*ends))
    examples = ", ".join(rows["a"].unique()[:3])

    def drop(unwanted: "Array | pd.Series[bool]", reason: str) -> pd.DataFrame:
        return report.without(rows, unwanted, reason, "a", "b")

    rows = drop(rows["low"] < 0, "a gene is unknown")
    rows = drop((masks[rows["low"]] == 0) | (masks[rows["high"]] == 0), "a gene has no annotation")
    rows = drop(masks[rows["low"]] & masks[rows["high"]] == 0, "the genes have no aspect in common")
    rows = drop(rows["low"] == rows["high"], "a gene with itself")
    by_pair = rows.groupby("key")["value"]
    if rows["value"].isin([0, 1]).all():
        rows = drop(by_pair.transform("nunique") > 1, "labelled both 1 and 0")
        rows = drop(rows["key"].duplicated(), "repeats an earlier pair")
    else:
        rows = rows.assign(value=by_pair.transform("mean"))
        rows = drop(rows["key"].duplicated(), "repeats an earlier pair, which gets their mean")
    if rows.empty:
        raise InputError(
            report.file,
            f"none of its pairs has two annotated genes (it names {examples}; the annotations, "
            f"{', '.join(corpus.symbols[corpus.annotated[:3]])}). Give annotations of the same "
            "organism, or a gene table (--genes) that links the two kinds of ID.",
            field=report.role,
        )
    rows = rows.sort_values("key", kind="stable")
    return Pairs(rows["low"].to_numpy(), rows["high"].to_numpy(), rows["value"].to_numpy(float))


@dataclass(frozen=True)
class Negatives:
    """Draws pairs that can be scored and are not known to be linked."""

    linked: Pairs
    masks: Array
    rng: np.random.Generator

    def uniform(self) -> Pairs:
        """Draw as many pairs as there are links, each gene being equally likely."""
        genes, count = self.linked.genes, len(self.linked)
        ends = np.empty((2, 0), int)
        for _ in range(_ROUNDS):
            ends = np.hstack([ends, self.rng.choice(genes, (2, count - ends.shape[1]))])
            ends = ends[:, ~self._unfit(*ends)]
        return Pairs(ends[0], ends[1], np.zeros(ends.shape[1]))

    def matched(self, pairs: Pairs, fixed: Array | None = None) -> Pairs:
        """Return the links among the pairs, and as many non-links, by swapping their ends.

        A gene is then in as many negatives as positives, so being a hub predicts nothing. Each
        negative keeps a gene that is true in `fixed`. A link that finds no swap is left out.
        """
        links = pairs[pairs.values == 1]
        turned = self.rng.random(len(links)) < 0.5
        if fixed is not None:
            turned = ~fixed[links.first] | (turned & fixed[links.second])
        first, second = np.where(turned, [links.second, links.first], [links.first, links.second])
        partners = self.rng.permutation(second)
        for _ in range(_ROUNDS):
            unfit = np.flatnonzero(self._unfit(first, partners))
            if not len(unfit):
                break
            others = self.rng.integers(len(links), size=len(unfit))
            helps = ~self._unfit(first[unfit], partners[others])
            helps &= ~self._unfit(first[others], partners[unfit])
            once = np.bincount(np.r_[unfit[helps], others[helps]], minlength=len(links)) == 1
            unfit, others = (rows[helps & once[unfit] & once[others]] for rows in (unfit, others))
            partners[unfit], partners[others] = partners[others], partners[unfit]
        fit = ~self._unfit(first, partners)
        return links[fit] + Pairs(first[fit], partners[fit], np.zeros(fit.sum()))

    def _unfit(self, first: Array, second: Array) -> Array:
        keys = pd.Index(pair_keys(first, second))
        apart = self.masks[first] & self.masks[second] == 0
        known = self._keys.get_indexer(keys) >= 0
        return np.asarray((first == second) | apart | known | keys.duplicated())

    @cached_property
    def _keys(self) -> "pd.Index[Any]":
        return pd.Index(pair_keys(self.linked.first, self.linked.second))
