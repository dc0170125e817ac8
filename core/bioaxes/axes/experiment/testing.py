"""Testing sets of genes in one condition: a ranking by its scores, a list by its overlaps."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import ndtri

from bioaxes.arrays import Array, Sparse, entry_rows, row_sizes
from bioaxes.axes.experiment.conditions import DOWN, UP, Condition
from bioaxes.axes.experiment.library import Sets
from bioaxes.semantics.hypergeometric import log_tail
from bioaxes.semantics.ranked import normal_scores, ranked_test
from bioaxes.statistics import benjamini_hochberg, from_log

HIT_Q = 0.05
FEWEST_MEASURED = 2
LEADING_SHARE = 0.2
"""The genes behind a hit lie in this share of the ranking, at its end."""


class Tested(NamedTuple):
    table: pd.DataFrame
    """By rising p, indexed by the set's row. A list that has sides gives a set two rows."""
    behind: Sparse
    """hits × genes: those that each hit rests on. The hits are the table's first rows."""


def run_tests(families: list[list[Sets]], condition: Condition, symbols: Array) -> Tested:
    """Test sets, numbered through all families. Each family is corrected for its own size."""
    tables, first = [], 0
    for family in families:
        parts = []
        for sets in family:
            table = _test(sets, condition)
            parts.append(table.set_axis(table.index + first))
            first += len(sets.table)
        table = pd.concat(parts)
        is_tested, q = table["size"].to_numpy() >= FEWEST_MEASURED, np.ones(len(table))
        table.loc[~is_tested, "log_p"] = 0.0
        p = from_log(table["log_p"].to_numpy())
        q[is_tested] = benjamini_hochberg(p[is_tested])
        tables.append(table.assign(p=p, q=q))
    table = pd.concat(tables)
    # The last digits of a p differ between processors.
    table = table.iloc[np.lexsort((table.index, table.pop("log_p").round(9), table["q"] > HIT_Q))]
    hits = table[table["q"] <= HIT_Q]
    members = sparse.vstack([s.members for family in families for s in family], format="csr")
    behind, names = _behind(members[hits.index.to_numpy()], hits, condition, symbols)
    counts = table["genes"].to_numpy().copy()
    counts[: len(hits)] = row_sizes(behind)
    names += [""] * (len(table) - len(hits))
    return Tested(table.assign(genes=counts, symbols=pd.array(names, "str")), behind)


def _test(sets: Sets, condition: Condition) -> pd.DataFrame:
    among = condition.background & (np.arange(len(condition.background)) < sets.reach)
    if condition.listed is None:
        scores = normal_scores(np.where(among, condition.values, np.nan))
        size, shift, log_p = ranked_test(sets.members, scores)
        if condition.given.has_sides:
            is_down, log_p = shift < 0, np.minimum(log_p + np.log(2), 0)
        else:
            is_down, log_p = np.zeros(len(size), bool), np.where(shift > 0, log_p, 0)
        ends = np.column_stack([scores, -scores]) >= ndtri(1 - LEADING_SHARE)
        genes = np.where(is_down, *(sets.members @ ends.astype(np.int32)).T[::-1])
        sides = pd.array([UP, DOWN], "str").take(is_down.astype(int))
        return pd.DataFrame(
            {"direction": sides, "log_p": log_p, "shift": shift, "fold": np.nan}
            | {"size": size, "genes": genes}
        )
    size, tables = sets.members @ among.astype(np.int32), []
    for direction, sign in condition.sides.items():
        drawn = among & (condition.listed == sign)
        shared = sets.members @ drawn.astype(np.int32)
        log_p = log_tail(shared, size, drawn.sum(), among.sum())
        fold = shared * among.sum() / np.maximum(size * drawn.sum(), 1)
        tables.append(
            pd.DataFrame(
                {"direction": direction, "log_p": log_p, "shift": np.nan, "fold": fold}
                | {"size": size, "genes": shared}
            )
        )
    return pd.concat(tables)


def _behind(
    members: Sparse, hits: pd.DataFrame, condition: Condition, symbols: Array
) -> tuple[Sparse, list[str]]:
    """Return the genes that each hit rests on, and their symbols, the strongest first."""
    rows, genes = entry_rows(members), members.indices
    signs = np.where(hits["direction"] == DOWN, -1, 1)
    if condition.listed is None:
        scores = signs[rows] * normal_scores(condition.values)[genes]
        # A set that has shifted as a whole may have no gene at the very end.
        least = np.minimum(ndtri(1 - LEADING_SHARE), hits["shift"].abs().to_numpy())
        is_behind = scores >= np.where(hits["genes"] > 1, ndtri(1 - LEADING_SHARE), least)[rows]
    else:
        is_behind = condition.listed[genes] == signs[rows]
    rows, genes = rows[is_behind], genes[is_behind]
    behind = sparse.csr_array((np.ones(len(rows), bool), (rows, genes)), shape=members.shape)
    strength = np.nan_to_num(signs[rows] * condition.values[genes])
    ranked = symbols[genes[np.lexsort((genes, -strength, rows))]].tolist()
    return behind, [" ".join(ranked[start:end]) for start, end in pairwise(behind.indptr.tolist())]
