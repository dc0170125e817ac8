"""What every network format is read into."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import pandas as pd

from bioaxes.data import taxa
from bioaxes.data.genes import Gene
from bioaxes.data.tables import Table, stack
from bioaxes.data.taxon_columns import tally, taxon_numbers

MAX_ROWS = 50_000_000
DOMINANT_SHARE = 0.8


@dataclass
class Interactions:
    pairs: pd.DataFrame
    """Columns a and b, as the file names the genes, indexed by line.

    If the file has weights, they are in a third column, weight: finite and above 0.
    """
    taxon: int | None = None
    genes: list[Gene] = field(default_factory=list)
    """What the file itself says about its genes' other names."""
    weight_column: str = ""
    """The title or number of the file's column that gave the weights, if one did."""


def one_taxon(
    frames: Iterable[pd.DataFrame], table: Table, wanted: int | None
) -> tuple[pd.DataFrame, int | None]:
    """Join rows that have taxon_a and taxon_b, and keep those within the wanted or main taxon."""
    seen: Counter[int] = Counter()

    def within() -> Iterator[pd.DataFrame]:
        for rows in frames:
            first, second = (taxon_numbers(rows.pop(end)) for end in ("taxon_a", "taxon_b"))
            rows = rows.assign(taxon=first)
            rows = table.report.without(rows, first != second, "between two organisms", "a", "b")
            seen.update(tally(rows["taxon"]))
            yield rows if wanted is None else only(rows, wanted)

    def only(rows: pd.DataFrame, taxon: int) -> pd.DataFrame:
        # 0 means that a row states no taxon. If no row states one, all are kept.
        other = (rows["taxon"] != taxon) & (seen.keys() != {0})
        return table.report.without(rows, other, "in another organism", "a", "b", "taxon")

    rows = stack(within(), table, limit=MAX_ROWS)
    named = Counter({taxon: count for taxon, count in seen.items() if taxon})
    if not named:
        return rows, None
    listing = ", ".join(f"{count:,} in {taxa.describe(t)}" for t, count in named.most_common(4))
    if wanted is not None and wanted not in named:
        raise table.error(
            f"it has no interaction within {taxa.describe(wanted)}, only {listing}. "
            "Give that organism's network, or another --taxon or --species."
        )
    taxon = wanted or named.most_common(1)[0][0]
    if wanted is None and named[taxon] < DOMINANT_SHARE * named.total():
        raise table.error(
            f"it mixes organisms, with rows: {listing}. Choose with --taxon.", field="taxon"
        )
    return only(rows, taxon), taxon
