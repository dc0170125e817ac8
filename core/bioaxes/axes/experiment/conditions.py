"""A condition on the library's genes, ready to be tested."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes.experiment.entries import EXACT, Matches
from bioaxes.data.experiments.condition import Given

UP, DOWN = "up", "down"
NO_MATCH, REPEAT = "no single gene", "repeats a gene"


@dataclass(frozen=True)
class Condition:
    """The arrays follow the library's genes."""

    given: Given
    values: Array
    """NaN where a gene has none."""
    listed: Array | None
    """In a list 1, or −1 for a gene that went down, and otherwise 0. None for a ranking."""
    background: Array
    """Which genes the list is drawn from, or the ranking has."""

    @property
    def name(self) -> str:
        return self.given.name

    @cached_property
    def sides(self) -> dict[str, int]:
        """The sign of each direction that is tested. A plain list has no direction."""
        if self.given.has_sides:
            return {UP: 1, DOWN: -1}
        return {UP if self.listed is None else "": 1}


def place(given: Given, matches: Matches, background: Array) -> tuple[Condition, pd.DataFrame]:
    """Put a condition on the genes. Also return what became of each entry, for `entry_table`.

    `background` is that of a list that does not bring its own.
    """
    names = matches.names.get_indexer(pd.Index(given.entries))
    genes, is_exact = matches.genes[names], np.isin(matches.how, EXACT)[names]
    cases = given.left_out | {NO_MATCH: genes < 0}
    reasons = np.select(list(cases.values()), range(1, len(cases) + 1), 0)
    is_listed = np.zeros(len(names), bool) if given.listed is None else given.listed != 0

    # Of a gene's entries, those on the list count first, and then those that matched exactly.
    merit, rows = 2 * is_listed + is_exact, np.flatnonzero(reasons == 0)
    best = np.zeros(len(background), int)
    np.maximum.at(best, genes[rows], merit[rows])
    kept = rows[merit[rows] == best[genes[rows]]]
    if given.listed is not None:
        kept = kept[np.unique(genes[kept], return_index=True)[1]]
    reasons[np.setdiff1d(rows, kept, assume_unique=True)] = len(cases) + 1

    # Several probes of one gene are averaged: their largest would favour genes with many.
    counts = np.bincount(genes[kept], minlength=len(background))
    sums = np.bincount(genes[kept], given.values[kept], len(background))
    values, listed = sums / np.where(counts > 0, counts, np.nan), None
    if given.listed is not None:
        listed = np.bincount(genes[kept], given.listed[kept], len(background)).astype(int)
    measured = (counts > 0) | (background & (not given.is_whole))
    uses = pd.DataFrame(
        {"name": names, "reason": pd.array(["", *cases, REPEAT], "str").take(reasons)}
    )
    uses["repeat"] = uses.groupby("name").cumcount()
    return Condition(given, values, listed, measured), uses
