"""The numbers that a result table gives for each of its comparisons."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bioaxes.arrays import Array
from bioaxes.data.experiments import roles
from bioaxes.data.experiments.columns import Columns
from bioaxes.data.experiments.condition import refuse_many
from bioaxes.errors import SettingError
from bioaxes.statistics import SMALLEST_P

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


def read_comparisons(
    columns: Columns, genes: int, choice: Choice
) -> dict[str, tuple[int, Comparison]]:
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
    measures = [own for own in measures if is_signed(own.values)] or varying[:is_ranked]
    plain = {own.title * (len(measures) > 1): Comparison(own, own) for own in measures}
    is_of_use = choice.cutoff is not None or any(
        has_unchanged(own, choice) or is_signed(measure.values)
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
    if statistic and (is_signed(statistic.values) or not (p or q or change)):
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


def is_signed(values: Array) -> bool:
    return bool((values < 0).any() and (values > 0).any())


def has_unchanged(comparison: Comparison, choice: Choice) -> bool:
    """Tell whether a table still has the genes that did not change."""
    if chance := comparison.p or comparison.q:
        tested = chance.values[~np.isnan(chance.values)]
        return bool((tested > PLAINLY_NULL).sum() > NULL_SHARE * len(tested))
    if comparison.ranking is None:
        return False
    values = comparison.ranking.values[~np.isnan(comparison.ranking.values)]
    if choice.rank or choice.column:
        return True
    if len(values) < FEWEST_RANKED or not is_signed(values):
        return len(values) >= FEWEST_RANKED_UNSIGNED and comparison.ranking is comparison.change
    return bool(np.abs(values).min() <= 0.1 * np.median(np.abs(values)))  # A filter leaves a gap.
