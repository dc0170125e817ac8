"""A table of genes and numbers, as rankings or lists."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.experiments import roles
from bioaxes.data.experiments.columns import Columns
from bioaxes.data.experiments.condition import NO_VALUE, Given, refuse_many
from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError
from bioaxes.statistics import SMALLEST_P

SIGNIFICANT = 0.05
FEWEST_RANKED = 200
"""A shorter table is too short to rank, unless the user asks for it."""
FEWEST_RANKED_UNSIGNED = 1000
"""Values of one sign may be a list's scores, so they need more rows to pass for a ranking."""
MOST_LISTED = 5000
PLAINLY_NULL, NULL_SHARE = 0.2, 0.02
"""A table that was not filtered has at least this share of rows with a larger p than this."""


class Measure(NamedTuple):
    title: str
    values: Array


class Choice(NamedTuple):
    """What the user asked for in place of the usual reading."""

    column: str = ""
    cutoff: float | None = None
    rank: bool = False
    """Whether the values are known to be a ranking, as those of a .rnk file are."""


@dataclass(frozen=True)
class Comparison:
    """One comparison's numbers, for each row of the table."""

    ranking: Measure | None = None
    change: Measure | None = None
    """Its sign tells up from down."""
    p: Measure | None = None
    q: Measure | None = None
    chosen: Measure | None = None
    """The user's column, if it is neither a p nor a q."""
    only_top: bool = False


def read_results(columns: Columns, genes: int, choice: Choice, report: FileReport) -> list[Given]:
    """Return the table's conditions, or none if it says no more than a plain list would."""
    tool, flags = roles.tool_of(columns), columns.titled(roles.FLAGS)
    labels = [at for at in columns.titled(roles.CONDITIONS) if at != genes]
    found = _comparisons(columns, genes, choice)
    if not (found or flags or labels or tool):
        return []
    refuse_many(len(found), report.file)
    report.format = f"{tool} table" if tool else "table"
    conditions, entries_of = [], cache(lambda at: _leading_genes(columns.text(at), report))
    for name, (own_genes, comparison) in (found or {"": (genes, Comparison())}).items():
        entries = entries_of(own_genes)
        left_out = {f"marked “{columns.title(at)}”": _is_marked(columns.text(at)) for at in flags}
        for at in columns.titled(roles.TOOLS["MaxQuant"])[:1]:
            is_marked = columns.text(at).str.match("CON__|REV__").to_numpy(bool)
            left_out["a contaminant or decoy, by its ID"] = is_marked
        groups = columns.text(labels[0]) if labels else None
        is_whole = _is_whole(comparison, choice)
        if groups is not None and is_whole and 2 * entries.nunique() > len(entries) > FEWEST_RANKED:
            groups = groups if tool == "SAINT" else None  # Classes such as up, down and neither.
        parts = {"": np.arange(len(entries))}
        if groups is not None and 2 * groups.nunique() <= max(len(groups), 2):
            refuse_many(groups.nunique() * len(found), report.file)
            parts = {key: np.flatnonzero(groups == key) for key in groups.unique()}
        is_long = len(entries) >= FEWEST_RANKED * len(parts) and tool != "SAINT"
        table = Given(
            name, entries, np.full(len(entries), np.nan), None, left_out, is_whole=is_whole
        )
        whole = _read(table, comparison, choice, is_long=is_long)
        conditions += [_part(whole, label, rows) for label, rows in parts.items()]
    return conditions


def _leading_genes(cells: "pd.Series[str]", report: FileReport) -> "pd.Series[str]":
    """One measurement counts once, however many genes it could be of."""
    leading = cells.str.replace(roles.FURTHER_GENES, "", regex=True)
    groups = cells[leading != cells]
    report.note("naming several genes, of which the first counts", len(groups), groups, "rows")
    return leading.str.replace(r"^(\d+)[.,]0$", r"\1", regex=True)


def _is_marked(cells: "pd.Series[str]") -> Array:
    return cells.str.lower().isin(["+", "'+", "true", "yes", "1", "x"]).to_numpy(bool)


def _part(whole: Given, label: str, rows: Array) -> Given:
    return replace(
        whole,
        name=" ".join(filter(None, [whole.name, label])),
        entries=whole.entries.iloc[rows],
        values=whole.values[rows],
        listed=None if whole.listed is None else whole.listed[rows],
        left_out={reason: marked[rows] for reason, marked in whole.left_out.items()},
    )


def _comparisons(columns: Columns, genes: int, choice: Choice) -> dict[str, tuple[int, Comparison]]:
    """Return each comparison by its name, with the column of its genes."""
    found = roles.comparisons(columns)
    numeric = [at for at in columns.numeric if at != genes]
    if choice.column:
        return _chosen(columns, genes, numeric, found, choice.column)
    if {"neg", "pos"} == found.keys() and columns.titled("negscore"):
        return {"": (genes, _screen(columns, found["neg"], found["pos"]))}
    if found:
        return {
            name * (len(found) > 1): (own.get("genes", genes), _comparison(columns, own))
            for name, own in found.items()
        }
    if roles.tool_of(columns):
        return {}
    refuse_many(len(numeric), "The table")
    measures = [Measure(columns.title(at), columns.numbers(at)) for at in numeric]
    # Thousands of genes with numbers are no list of hits, even if the right column is unclear.
    is_ranked = len(measures) == 1 or any(len(own.values) >= MOST_LISTED for own in measures)
    varying = [own for own in measures if len(np.unique(np.diff(own.values))) > 1]
    measures = [own for own in measures if _is_signed(own.values)] or varying[:is_ranked]
    plain = {own.title * (len(measures) > 1): Comparison(own, own) for own in measures}
    is_of_use = choice.cutoff is not None or any(
        _is_whole(own, choice) or _is_signed(measure.values)
        for own, measure in zip(plain.values(), measures, strict=False)
    )
    return {name: (genes, own) for name, own in plain.items() if is_of_use}


def _chosen(
    columns: Columns, genes: int, numeric: list[int], found: dict[str, roles.Roles], title: str
) -> dict[str, tuple[int, Comparison]]:
    """Read the user's column. Its like in each of a wide table's comparisons is read too."""
    at = next((at for at in numeric if columns.title(at).lower() == title.lower()), None)
    if at is None:
        titles = ", ".join(map(columns.title, numeric[:20])) or "none: it has no numbers"
        problem = f"The table has no column of numbers called '{title[:40]}'. Choose from {titles}."
        raise SettingError(problem, field="column")
    role, name = roles.role_of(columns.titles[at])
    if found.get(name, {}).get(role) != at or columns.titled("negscore"):
        found = {name: {role: at}}
    chosen = {}
    for name, own in found.items():
        if role not in own:
            continue
        if role in ("p", "log p", "q"):
            kept = {key: own[key] for key in (role, "fold", "ratio") if key in own}
            comparison = _comparison(columns, kept)
        else:
            measure = _measure(columns, own[role], role)
            comparison = replace(_comparison(columns, own), ranking=measure, chosen=measure)
        chosen[name * (len(found) > 1)] = own.get("genes", genes), comparison
    return chosen


def _measure(columns: Columns, at: int, role: str) -> Measure:
    title, values = columns.title(at), columns.numbers(at)
    if role == "ratio" and not (values < 0).any():
        return Measure(f"log₂ {title}", np.log2(np.maximum(values, SMALLEST_P)))
    if role == "log p":
        return Measure("p", 10 ** -np.abs(values))
    return Measure(title, values)


def _comparison(columns: Columns, own: roles.Roles) -> Comparison:
    found = {role: _measure(columns, at, role) for role, at in own.items() if role != "genes"}
    p, q, statistic = found.get("p") or found.get("log p"), found.get("q"), found.get("statistic")
    change = found.get("fold") or found.get("ratio")
    # A statistic without a sign, as of a likelihood-ratio test, cannot tell up from down.
    if statistic and (_is_signed(statistic.values) or not (p or q or change)):
        return Comparison(statistic, change or statistic, p, q)
    if not (chance := p or q):
        return Comparison(change, change)
    strength = -np.log10(np.maximum(chance.values, SMALLEST_P))
    if change is None:
        return Comparison(Measure(f"−log₁₀ {chance.title}", strength), None, p, q, only_top=True)
    # The change orders the rows that share a p, as all those with p = 0 do.
    signed = np.sign(change.values) * strength + 1e-9 * np.tanh(change.values / 10)
    return Comparison(Measure(f"signed −log₁₀ {chance.title}", signed), change, p, q)


def _screen(columns: Columns, depleted: roles.Roles, enriched: roles.Roles) -> Comparison:
    """MAGeCK tests each side by itself. Its score is like a p: the smaller, the stronger."""

    def both(role: str) -> list[Array]:
        return [np.maximum(columns.numbers(own[role]), SMALLEST_P) for own in (depleted, enriched)]

    ranking = Measure("log₁₀ of neg|score over pos|score", np.log10(np.divide(*both("statistic"))))
    q = Measure("the smaller fdr", np.minimum(*both("q"))) if "q" in depleted else None
    return Comparison(ranking, ranking, q=q)


def _is_signed(values: Array) -> bool:
    return bool((values < 0).any() and (values > 0).any())


def _is_whole(comparison: Comparison, choice: Choice) -> bool:
    """Tell whether a table still has the genes that did not change."""
    if chance := comparison.p or comparison.q:
        tested = chance.values[~np.isnan(chance.values)]
        return bool((tested > PLAINLY_NULL).sum() > NULL_SHARE * len(tested))
    if comparison.ranking is None:
        return False
    values = comparison.ranking.values[~np.isnan(comparison.ranking.values)]
    if choice.rank or choice.column:
        return True
    if len(values) < FEWEST_RANKED or not _is_signed(values):
        return len(values) >= FEWEST_RANKED_UNSIGNED and comparison.ranking is comparison.change
    return bool(np.abs(values).min() <= 0.1 * np.median(np.abs(values)))  # A filter leaves a gap.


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
    has_sides = _is_signed(values[passes])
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
