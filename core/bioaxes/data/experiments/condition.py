"""One condition of an experiment as it was given, before its entries are matched to genes."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError

MOST_CONDITIONS = 200
NO_VALUE = "without a value"


@dataclass(frozen=True)
class Given:
    """A ranking or a list. The arrays follow `entries`."""

    name: str
    entries: "pd.Series[str]"
    values: Array
    """What ranks or paints each entry; NaN in a plain list."""
    listed: Array | None
    """In a list 1, or −1 for an entry that went down, and 0 for the background. None if ranked."""
    left_out: dict[str, Array] = field(default_factory=dict)
    """For each reason, which entries it disowns. The first reason that applies counts."""
    measure: str = ""
    """What the values are, such as 't'."""
    rule: str = ""
    """What put an entry on the list, such as 'padj ≤ 0.05'."""
    is_whole: bool = False
    """Whether the entries are all that was measured, and so the background."""
    has_sides: bool = False
    """Whether up and down are both tested."""

    @classmethod
    def of_list(cls, name: str, names: Iterable[str], **left_out: Array) -> "Given":
        entries = pd.Series(list(names), dtype="str")
        return cls(name, entries, np.full(len(entries), np.nan), np.ones(len(entries)), left_out)


@dataclass(frozen=True)
class Experiment:
    conditions: list[Given]
    reports: list[FileReport]
    columns: list[str] = field(default_factory=list)
    """The columns of numbers that could rank or cut its tables."""


def refuse_many(conditions: int, file: str) -> None:
    if conditions > MOST_CONDITIONS:
        raise SettingError(
            f"{file} has {conditions:,} conditions, and the limit is {MOST_CONDITIONS}. Give "
            "fewer. If they are gene sets to test against, give them as --sets.",
            field="genes",
        )
