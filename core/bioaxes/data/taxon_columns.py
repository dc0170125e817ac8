"""Columns of taxon IDs, however a format spells them."""

from collections import Counter

import pandas as pd

from bioaxes.data.taxa import canonical


def taxon_numbers(cells: "pd.Series[str]") -> "pd.Series[int]":
    """Read '9606', 'taxon:9606|taxon:10090' or 'taxid:9606(human)'; anything else is 0."""
    codes, distinct = pd.factorize(cells)
    found = pd.Series(distinct).str.extract(r"^(?:[A-Za-z]+:)?([0-9]{1,9})\b", expand=False)
    numbers = found.fillna("0").astype(int).map(canonical).to_numpy(int)
    return pd.Series(numbers[codes], index=cells.index)


def tally(numbers: "pd.Series[int]") -> Counter[int]:
    counts = numbers.value_counts()
    return Counter(dict(zip(counts.index.tolist(), counts.tolist(), strict=True)))
