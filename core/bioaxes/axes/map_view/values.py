"""The user's own values, such as fold changes, for the genes and axes on the map."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.data.experiments.comparisons import Choice
from bioaxes.data.experiments.reading import read_experiment
from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError
from bioaxes.store.gene_lists import referred
from bioaxes.wording import plural

FEWEST_MEASURED = 1 / 3
"""An axis has a value if this share of its members do."""


class Values(NamedTuple):
    of_genes: "pd.Series[float]"
    of_axes: "pd.Series[float]"
    title: str
    remark: str
    """How the values were read, and what was left out."""


@lru_cache(maxsize=4)
def own_values(atlas: Atlas, source: str, column: str = "", condition: str = "") -> Values:
    """Read a table as the gene list does. An axis takes the mean over its measured members."""
    if not source:
        raise SettingError("This colours the map by your values. Give --values.", field="values")
    index = atlas.dataset.gene_index
    found = read_experiment(referred(source), index, Choice(column), "values")
    if found.columns and (first := found.conditions[0]).listed is not None:
        # A short table passes for a list, whose values are dropped or cut, unless one names them.
        column = first.measure if first.measure in found.columns else found.columns[0]
        found = read_experiment(referred(source), index, Choice(column), "values")
    tables = found.conditions
    given = next((own for own in tables if own.name == condition), tables[0])
    is_used = np.logical_and.reduce(
        [np.isfinite(given.values), *(~m for m in given.left_out.values())]
    )
    if not is_used.any():
        problem = "No gene has a value. Give a gene and a number on each line, such as: TP53 -1.2"
        raise SettingError(problem, field="values")
    codes, names = given.entries.iloc[np.flatnonzero(is_used)].factorize()
    rows = index.resolve(list(map(str, names)), FileReport(role="values", file=""))[codes]
    if (rows < 0).all():
        examples = ", ".join(names[:3])[:80]
        raise SettingError(f"None of these is a gene of this run: {examples}.", field="values")
    of_genes = pd.Series(given.values[is_used], dtype=float).groupby(rows).mean()
    of_genes = of_genes.reindex(range(len(atlas.dataset.genes)))

    holds = atlas.membership.astype(bool).astype(float)
    counts = holds @ of_genes.notna().to_numpy(float)
    is_measured = counts >= FEWEST_MEASURED * holds.sum(axis=1)
    of_axes = pd.Series(holds @ of_genes.fillna(0).to_numpy() / np.maximum(counts, 1))[is_measured]

    title = f"{given.name}: " * (len(tables) > 1) + re.sub(
        r"^(column \d+)?$", "Value", given.measure
    )
    genes = plural(of_genes.count(), "gene")
    remarks = [f"Values for {genes}; an axis has its members' mean, if a third of them have one."]
    if left_out := len(is_used) - int((rows >= 0).sum()):
        remarks.append(
            f"Left out, for want of a value or a gene of this run: {plural(left_out, 'row')}."
        )
    if len(tables) > 1:
        remarks.append(f"This is one of {len(tables)} conditions.")
    return Values(of_genes, of_axes, title[:40], " ".join(remarks))
