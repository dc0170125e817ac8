"""Saying what an experiment was taken for, and what became of its entries."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from bioaxes.axes.experiment.conditions import NO_MATCH, Condition
from bioaxes.axes.experiment.entries import BY_ID, BY_SYMBOL, SEVERAL
from bioaxes.data.experiments.condition import NO_VALUE
from bioaxes.data.report import Count
from bioaxes.data.taxa import short_name
from bioaxes.wording import plural

SHOWN_EXAMPLES = 200


def understood(conditions: list[Condition], species: int | None) -> str:
    """Return a sentence such as '11,093 measured genes, ranked by t.'"""
    kinds: dict[tuple[bool, bool], list[Condition]] = {}
    for own in conditions:
        kinds.setdefault((own.listed is None, own.given.is_whole), []).append(own)
    parts = [_of_kind(own) for own in kinds.values()]
    if len(conditions) > 1:
        starts = (plural(len(own), "condition") for own in kinds.values())
        parts = [f"{start} of {part}" for start, part in zip(starts, parts, strict=True)]
    mapped = f" They are {short_name(species)} genes, mapped through their orthologues."
    return "; ".join(parts) + "." + mapped * bool(species)


def _of_kind(conditions: list[Condition]) -> str:
    first = conditions[0].given
    has_value = (
        ~own.given.left_out.get(NO_VALUE, np.zeros(len(own.given.entries), bool))
        for own in conditions
    )
    measured = _span([int(own.sum()) for own in has_value], "measured gene")
    if first.listed is None:
        return f"{measured}, ranked by {_some(own.given.measure for own in conditions)}"
    lists = [own.listed for own in conditions if own.listed is not None]
    rule = _some(own.given.rule for own in conditions)
    text = _span([int(np.count_nonzero(own)) for own in lists], "gene") + f" with {rule}" * bool(
        rule
    )
    if first.has_sides:
        up, down = ((lists[0] == sign).sum() for sign in (1, -1))
        text += f" ({up:,} up, {down:,} down)" if len(lists) == 1 else " (up and down apart)"
    sizes = [int(own.background.sum()) for own in conditions]
    background = _span(sizes, "measured gene")
    if not first.is_whole:  # Each list's own genes are added to it.
        background = "about " * (min(sizes) < max(sizes)) + plural(min(sizes), "gene")
    return f"{text}, {'as a list' if len(lists) == 1 else 'as lists'} against {background}"


def _some(texts: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(filter(None, texts)))
    return f"{distinct[0]} and the like" if len(distinct) > 2 else " or ".join(distinct)


def _span(counts: list[int], noun: str) -> str:
    low, high = min(counts), max(counts)
    return f"{low:,} to " * (low < high) + plural(high, noun)


def entry_counts(entries: pd.DataFrame) -> list[Count]:
    """Count the entries that were left out or matched inexactly, those left out first."""
    how = entries["how"].str.replace(f"^{SEVERAL}.*", SEVERAL, regex=True)
    why = how.where(entries["reason"] == NO_MATCH, entries["reason"])
    shown = entries["entry"].where(~entries["used"], entries["entry"] + " → " + entries["symbol"])
    is_inexact = entries["used"] & ~how.isin([BY_SYMBOL, BY_ID])
    groups = [
        *shown[~entries["used"]].groupby("left out: " + why, sort=False),
        *shown[is_inexact].groupby("matched " + how, sort=False),
        (
            "outside the network, so tested in gene sets only",
            entries["symbol"][entries["used"] & ~entries["in_network"]],
        ),
    ]
    return [
        Count(
            reason=str(reason),
            unit="names",
            count=len(own),
            examples=own[own != ""][:SHOWN_EXAMPLES].tolist(),
        )
        for reason, own in groups
        if len(own)
    ]


def used_entries(entries: pd.DataFrame) -> str:
    return f"{entries['used'].sum():,} of {plural(len(entries), 'entry', 'entries')} used"
