"""Numbers in a table's cells, however the user's locale writes them."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bioaxes.arrays import Array
from bioaxes.data.genes import NO_GENE
from bioaxes.errors import InputError

JUDGED_CELLS = 200_000
MISSING = sorted(NO_GENE | {"nan", "na", "<NA>"})
NUMBER = r"[-+−]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?"
"""What looks like a number, with a decimal point or comma. Only `Numbers` tells its value."""
_GROUPED = r"^[-+]?[1-9]\d{{0,2}}({}\d{{3}})+$"


class Source(Protocol):
    """The table that the cells are from."""

    def error(self, problem: str, line: int | None = None) -> InputError: ...


@dataclass(frozen=True)
class Numbers:
    decimal_comma: bool = False

    @classmethod
    def of(cls, cells: pa.Array, table: Source) -> "Numbers":
        """Learn from some cells whether 1,234 is near one or above a thousand."""
        cells = pc.utf8_trim_whitespace(cells)
        commas = _matching(cells, r"^[-+]?[\d.]*,[\d,.]+([eE][-+]?\d+)?$")
        if not len(commas):
            points, grouped = (
                _matching(cells, r"^[-+]?\d*\.\d"),
                _matching(cells, _GROUPED.format(r"\.")),
            )
            if 0 < len(grouped) == len(points) < 20 * len(_matching(cells, r"^[1-9]\d{1,2}$")):
                raise _unclear(grouped[0], table)
            return cls(decimal_comma=False)
        if len(_matching(commas, r"^[^,]*,\d+([eE].*)?$")) > len(
            _matching(commas, _GROUPED.format(","))
        ):
            return cls(decimal_comma=True)
        if len(_matching(cells, r"^[-+]?([\d,]*\.\d+|\d+,\d+,[\d,]+)$")):
            return cls(decimal_comma=False)
        raise _unclear(commas[0], table)

    def parse(self, cells: pa.Array) -> Array:
        """Return the cells' values, with NaN for whatever is not a number."""
        if not self.decimal_comma:
            try:
                return np.asarray(cells.cast(pa.float64()))
            except pa.ArrowInvalid:
                pass
        point, group = (",", r"\.") if self.decimal_comma else (r"\.", ",")
        cells = pc.replace_substring(pc.utf8_trim_whitespace(cells), "−", "-")
        mark = f"[{group}'’ \u00a0\u202f]"
        is_grouped = pc.match_substring_regex(
            cells, rf"^[-+]?[1-9]\d{{0,2}}({mark}\d{{3}})+({point}|$)"
        )
        cells = pc.if_else(is_grouped, pc.replace_substring_regex(cells, mark, ""), cells)
        if self.decimal_comma:
            cells = pc.replace_substring(cells, ",", ".")
        is_number = pc.match_substring_regex(cells, f"^{NUMBER.replace('[.,]', '[.]')}$")
        cells = pc.if_else(is_number, cells, "nan")
        return np.asarray(cells.cast(pa.float64()))


def read_numbers(cells: "pd.Series[str]", table: Source) -> Array:
    """Return the values of a whole column, with NaN for whatever is not a number."""
    texts = pa.array(cells, pa.string())
    return Numbers.of(texts, table).parse(texts)


def is_missing(cells: pa.Array) -> Array:
    return np.asarray(pc.is_in(pc.utf8_trim_whitespace(cells), pa.array(MISSING, cells.type)))


def _matching(cells: pa.Array, pattern: str) -> pa.Array:
    return cells.filter(pc.match_substring_regex(cells, pattern))


def _unclear(cell: str, table: Source) -> InputError:
    return table.error(
        f"'{cell}' could be a decimal or a number in the thousands. Save the table with decimal "
        "points, and without separators of thousands."
    )
