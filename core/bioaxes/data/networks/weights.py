"""Edge weights: which column holds them, and what becomes of the rows without a positive one."""

import re
from collections.abc import Mapping
from typing import TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa

from bioaxes.arrays import Array
from bioaxes.data.numbers import Numbers
from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import plain

Column = TypeVar("Column")
UNUSED = "of numbers, not used as weights"

_CORRELATION = (
    r"((abs|pearsons?|spearmans?|partial|p)?(cor|corr|correlation|r|rho)|pearson|spearman|[ps]cc)"
    r"(coef|coefficient|value)?"
)
_MATRIX_CELL = rf"{_CORRELATION}|value|freq|frequency"
"""Titles of a matrix that was melted into rows, where an empty cell means no edge."""
_WEIGHT_TITLES = (
    r"(edge)?weights?|w",
    r"combinedscore",
    r"(stringdb)?scores?",
    r"conf|confidence(score|value)?|prob|probability|pinteraction|pint|similarity|strength",
    _MATRIX_CELL,
    r"saintscore",
    r"avgp|lls|importance|adjacency|tom",
    r"(?!.*(pval|qval|fdr|dist|rank|gene|node|source|target|bait|prey)).+"
    r"(weight|score|confidence|correlation|similarity|probability)",
)
"""As `plain` spells them, the surest first."""
_LARGEST_UNTITLED_COUNT = 1000
_LARGEST_WEIGHT = 1e15


def mostly_filled(columns: Mapping[Column, Array]) -> list[Column]:
    """A score that few rows have, as in BioGRID, cannot weigh a network."""
    return [column for column, values in columns.items() if np.isfinite(values).mean() >= 0.5]


def titled_weight(titles: Mapping[Column, str]) -> Column | None:
    """Return the column whose title calls it a weight. Among equally likely ones, none is taken."""
    for pattern in _WEIGHT_TITLES:
        if fitting := [at for at, title in titles.items() if re.fullmatch(pattern, plain(title))]:
            return fitting[0] if len(fitting) == 1 else None
    return None


def could_only_be_weights(values: Array) -> bool:
    """Judge a column without a title: p-values are tiny, and IDs and years are large integers."""
    sizes = np.abs(values[np.isfinite(values)])
    if not (sizes % 1).any():
        counts_rows = len(sizes) > 2 and (np.diff(sizes) == 1).all()
        return bool(sizes.max(initial=0) <= _LARGEST_UNTITLED_COUNT and not counts_rows)
    return bool(sizes.max() > 0.1 and ((sizes > 0) & (sizes < 1e-4)).mean() < 0.05)


def weight_values(cells: "pd.Series[str]", numbers: Numbers) -> Array:
    """Read a column of weights, in which a matrix of true and false counts as ones and zeros."""
    values = numbers.parse(pa.array(cells, pa.string()))
    if np.isnan(values).any():
        words = cells.str.lower()
        values = np.select([words == "true", words == "false"], [1, 0], values)
    return np.where(np.abs(values) < _LARGEST_WEIGHT, values, np.nan)


def positive_only(rows: pd.DataFrame, report: FileReport) -> pd.DataFrame:
    """Drop the rows whose weight says that there is no edge. Missing weights stay for now."""
    rows = report.without(rows, rows["weight"] == 0, "a weight of 0", "a", "b")
    return report.without(rows, rows["weight"] < 0, "a negative weight", "a", "b", "weight")


def fill_missing(rows: pd.DataFrame, title: str, report: FileReport) -> pd.DataFrame:
    """Give a listed edge without a weight the median one; in a melted matrix it is no edge."""
    missing = rows["weight"].isna()
    if missing.all() or re.fullmatch(_MATRIX_CELL, plain(title)):
        return report.without(rows, missing, "a missing or unreadable weight", "a", "b")
    lacking = (f"{a} {b}" for a, b in zip(rows["a"][missing], rows["b"][missing], strict=True))
    reason = "with a missing or unreadable weight, and given the median one"
    report.note(reason, int(missing.sum()), lacking, "rows")
    return rows.assign(weight=rows["weight"].fillna(rows["weight"].median()))
