"""A table of genes and numbers, as rankings or lists."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.experiments import roles
from bioaxes.data.experiments.columns import Columns
from bioaxes.data.experiments.comparisons import (
    FEWEST_RANKED,
    Choice,
    Comparison,
    has_unchanged,
    is_signed,
    read_comparisons,
)
from bioaxes.data.experiments.condition import NO_VALUE, Given, refuse_many
from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError

SIGNIFICANT = 0.05
_MARKS = ["+", "'+", "true", "yes", "1", "x"]


def read_results(columns: Columns, genes: int, choice: Choice, report: FileReport) -> list[Given]:
    """Return the table's conditions, or none if it says no more than a plain list would."""
    tool, found = roles.tool_of(columns), read_comparisons(columns, genes, choice)
    labels = [at for at in columns.titled(roles.CONDITIONS) if at != genes]
    if not (found or labels or tool or columns.titled(roles.FLAGS)):
        return []
    report.format = f"{tool} table" if tool else "table"
    entries_of = cache(lambda at: _leading_genes(columns.text(at), report))
    conditions, flagged = list[Given](), _flagged(columns)
    for name, (own_genes, comparison) in (found or {"": (genes, Comparison())}).items():
        entries, is_whole = entries_of(own_genes), has_unchanged(comparison, choice)
        groups = columns.text(labels[0]) if labels else pd.Series("", entries.index)
        # If a whole table has each gene about once, its labels are classes such as up or down.
        are_classes = is_whole and tool != "SAINT" and entries.nunique() > 0.8 * len(entries)
        if are_classes or 2 * groups.nunique() > max(len(groups), 2):
            groups = pd.Series("", entries.index)
        refuse_many(len(conditions) + groups.nunique(), report.file)
        is_long = len(entries) >= FEWEST_RANKED * groups.nunique() and tool != "SAINT"
        is_whole |= (
            tool == "MaxQuant" and is_long and not (comparison.p or comparison.q) and bool(found)
        )
        table = Given(
            name, entries, np.full(len(entries), np.nan), None, flagged, is_whole=is_whole
        )
        whole = _read(table, comparison, choice, is_long=is_long)
        conditions += [_part(whole, own, np.flatnonzero(groups == own)) for own in groups.unique()]
    return conditions


def _flagged(columns: Columns) -> dict[str, Array]:
    """Return, for each reason, the rows that the table itself disowns."""
    flagged = {
        f"marked “{columns.title(at)}”": columns.text(at).str.lower().isin(_MARKS).to_numpy(bool)
        for at in columns.titled(roles.FLAGS)
    }
    for at in columns.titled(roles.TOOLS["MaxQuant"])[:1]:
        is_marked = columns.text(at).str.match("CON__|REV__").to_numpy(bool)
        flagged["a contaminant or decoy, by its ID"] = is_marked
    return flagged


def _leading_genes(cells: "pd.Series[str]", report: FileReport) -> "pd.Series[str]":
    """One measurement counts once, however many genes it could be of."""
    leading = cells.str.replace(roles.FURTHER_GENES, "", regex=True)
    groups = cells[leading != cells]
    report.note("naming several genes, of which the first counts", len(groups), groups, "rows")
    return leading.str.replace(r"^(\d+)[.,]0$", r"\1", regex=True)


def _part(whole: Given, label: str, rows: Array) -> Given:
    return replace(
        whole,
        name=" ".join(filter(None, [whole.name, label])),
        entries=whole.entries.iloc[rows],
        values=whole.values[rows],
        listed=None if whole.listed is None else whole.listed[rows],
        left_out={reason: marked[rows] for reason, marked in whole.left_out.items()},
    )


def _read(table: Given, comparison: Comparison, choice: Choice, *, is_long: bool) -> Given:
    """Rank a whole table, and make a list of any other."""
    ranking, asked = comparison.ranking, choice.rank or bool(choice.column)
    if ranking and choice.cutoff is None and (asked or (table.is_whole and is_long)):
        return replace(
            table,
            values=ranking.values,
            left_out=table.left_out | {NO_VALUE: np.isnan(ranking.values)},
            measure=ranking.title,
            is_whole=True,
            has_sides=not comparison.only_top,
        )
    passes, rule = _cut(table, comparison, choice)
    shown = comparison.change or comparison.chosen
    values, left_out = shown.values if shown else table.values, dict(table.left_out)
    if rule and ranking:
        left_out[NO_VALUE] = np.isnan(ranking.values) & ~passes
    if not table.is_whole:
        left_out[f"without {rule}"] = ~passes
    has_sides = is_signed(values[passes])
    listed = passes * np.where(has_sides & (values < 0), -1, 1)
    measure = shown.title if shown else ""
    return Given(
        table.name,
        table.entries,
        values,
        listed,
        left_out,
        measure,
        rule,
        table.is_whole,
        has_sides,
    )


def _cut(table: Given, comparison: Comparison, choice: Choice) -> tuple[Array, str]:
    """Return which rows make the list, and the rule in words."""
    chances = [own for own in (comparison.q, comparison.p) if own and not comparison.chosen]
    if choice.cutoff is not None and not chances:
        if not (size := comparison.ranking):
            raise SettingError("--cutoff needs a column to cut. Give --column.", field="cutoff")
        return np.abs(size.values) >= choice.cutoff, f"|{size.title}| ≥ {choice.cutoff:g}"
    cutoff = SIGNIFICANT if choice.cutoff is None else choice.cutoff
    for chance in chances:
        passes = chance.values <= cutoff
        # Where most of a filtered table would fail, its author chose it by another rule.
        if table.is_whole or choice.cutoff is not None or passes.mean() >= 0.5:
            return passes, f"{chance.title} ≤ {cutoff:g}"
    return np.ones(len(table.entries), bool), ""
