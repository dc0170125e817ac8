"""SIF, and the extended SIF of Pathway Commons."""

from collections.abc import Iterator

import pandas as pd

from bioaxes.data.networks.interactions import MAX_ROWS, Interactions
from bioaxes.data.networks.kinds import physical_only
from bioaxes.data.settings import ReadSettings
from bioaxes.data.table_rows import Row
from bioaxes.data.tables import Table, stack


def read_sif(table: Table, settings: ReadSettings) -> Interactions:
    """Read lines of a gene, a kind of interaction and one or more partners."""
    table.report.format = "SIF"

    def frames() -> Iterator[pd.DataFrame]:
        for block in table.blocks():
            rows = block.frame({"a": 0, "kind": 1})
            partners = block.from_column(2)
            alone = ~rows.index.isin(partners.index)
            table.require(rows[alone], "kind", "", "gene, interaction type and partner")
            rows = table.report.without(rows, alone, "a gene with no partner", "a")
            table.report.rows += len(partners) - len(rows)
            yield physical_only(
                rows.loc[partners.index].assign(b=partners.array), settings, table.report
            )

    return Interactions(stack(frames(), table, limit=MAX_ROWS))


def read_extended_sif(table: Table, header: Row, settings: ReadSettings) -> Interactions:
    """Read the table of interactions. A second table, of the participants, follows it."""
    table.report.format = "extended SIF"

    def frames() -> Iterator[pd.DataFrame]:
        has_ended = False
        for block in table.blocks(header.line + 1):
            rows = block.frame({"a": 0, "kind": 1, "b": 2})
            is_after = (rows["a"] == "PARTICIPANT").cummax() | has_ended
            has_ended = bool(is_after.any())
            rows = table.report.without(rows, is_after, "describes a participant", "a")
            yield physical_only(rows, settings, table.report)

    return Interactions(stack(frames(), table, limit=MAX_ROWS))
