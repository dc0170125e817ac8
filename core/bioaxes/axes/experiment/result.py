"""What an experiment gave on an atlas."""

from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, row_members
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.experiment.candidates import Recovery, candidate_table, recovery
from bioaxes.axes.experiment.conditions import Condition
from bioaxes.axes.experiment.entries import Matches
from bioaxes.axes.experiment.library import Library, Sets
from bioaxes.axes.experiment.testing import HIT_Q
from bioaxes.axes.experiment.wording import entry_counts, used_entries
from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError
from bioaxes.store import analyses
from bioaxes.store.gene_lists import question_of

if TYPE_CHECKING:
    import plotly.graph_objects as go

RANKED_SEEDS = 100
"""A ranking's candidates are sought around so many genes at one of its ends."""


def best_of(hits: pd.DataFrame) -> "pd.Series[Any]":
    """Return the first hit, or the one that it folds into."""
    return hits.iloc[hits.index.tolist().index(hits["group"].iloc[0])]


@dataclass(frozen=True, eq=False, repr=False)
class Enrichment:
    axes: pd.DataFrame
    """Every axis in each condition, by rising p. The index is the axis's number."""
    terms: pd.DataFrame
    """The tested gene sets in each condition, by rising p. A hit folds into the row `group`."""
    entries: pd.DataFrame
    """Each entry, its gene, how it matched, and whether it was used."""
    understood: str
    """What the input was taken for, in a sentence."""
    columns: list[str]
    """The columns that could rank or cut the input."""
    reports: list[FileReport]
    conditions: dict[str, Condition]
    atlas: Atlas
    library: Library
    sets: list[Sets]
    """The sets that `terms` numbers, one after another."""
    matches: Matches
    asked: dict[str, Any]
    """The arguments of `enrich`."""

    def __repr__(self) -> str:
        return f"<Enrichment: {self.understood} {len(self.hits)} hits>"

    @cached_property
    def hits(self) -> pd.DataFrame:
        """The rows of `axes` with q ≤ 0.05."""
        return self.axes[self.axes["q"] <= HIT_Q]

    @cached_property
    def term_hits(self) -> pd.DataFrame:
        """The rows of `terms` with q ≤ 0.05."""
        return self.terms[self.terms["q"] <= HIT_Q]

    @cached_property
    def candidates(self) -> pd.DataFrame:
        """The genes that belong with each list, or with each end of a ranking, best first."""
        sides = ((own, side) for own in self.conditions.values() for side in own.sides)
        table = pd.concat([self.candidates_of(*pair) for pair in sides])
        return table.sort_values("score", ascending=False, kind="stable").reset_index(drop=True)

    @cached_property
    def account(self) -> list[FileReport]:
        """The files' reports, and then what became of the entries."""
        entries = FileReport(
            role="entries", file=used_entries(self.entries), rows=len(self.entries)
        )
        entries.notes = entry_counts(self.entries)
        return [*self.reports, entries]

    def tables(self) -> dict[str, pd.DataFrame]:
        """Return the tables that `--out` writes, by name."""
        names = "hits", "terms", "entries", "candidates", "axes"
        return {name: getattr(self, name) for name in names}

    def plot(self, item: str = "hits", **options: Any) -> "go.Figure":
        """Draw hits, volcano, hit-map, hit-ranks or hit-network.

        The options are `condition`, `axis`, `term`, `width`, `height` and `theme`.
        """
        figure: go.Figure = resolve_name("bioaxes.axes.experiment.items:plot")(self, item, options)
        return figure

    def condition(self, name: str = "") -> Condition:
        """Return a condition by its name, by default the first."""
        if name and name not in self.conditions:
            names = ", ".join(list(self.conditions)[:20])
            problem = f"There is no condition '{name[:40]}'. Choose from {names}."
            raise SettingError(problem, field="condition")
        return self.conditions[name or next(iter(self.conditions))]

    def titled(self, title: str, condition: Condition) -> str:
        """Name the condition in a figure's title, if there are several."""
        return f"{condition.name}: {title}" if len(self.conditions) > 1 else title

    def finding(
        self, condition: str = "", direction: str = "", axis: int | None = None, term: str = ""
    ) -> "pd.Series[Any]":
        """Return an axis's or a term's best row, by default that of the best hit."""
        if term:
            rows = self.terms[self.terms["term"] == term]
        elif axis is not None:
            rows = self.axes[self.axes["axis"] == self.atlas.axis(axis)["axis"]]
        else:
            own = (
                t[t["condition"] == condition] if condition else t
                for t in (self.hits, self.term_hits)
            )
            rows = next((table for table in own if len(table)), self.axes)
        if condition:
            rows = rows[rows["condition"] == self.condition(condition).name]
        if rows.empty:
            raise SettingError(f"'{term[:40]}' is not among the tested gene sets.", field="term")
        is_other_side = (rows["direction"] != direction) & bool(direction)
        return rows.iloc[int(np.lexsort((rows["p"], is_other_side))[0])]

    def genes_of(self, finding: "pd.Series[Any]") -> Array:
        """Return all the genes of a row of `axes` or `terms`, as rows of the library."""
        row = int(str(finding.name))
        if "axis" in finding:
            return row_members(self.atlas.membership, row)
        for sets in self.sets:
            if row < len(sets.table):
                break
            row -= len(sets.table)
        return row_members(sets.members, row)

    def side(self, condition: str = "", direction: str = "") -> tuple[Condition, str]:
        """Return a condition and one of its directions, each by default the first."""
        own = self.condition(condition)
        return own, direction if direction in own.sides else next(iter(own.sides))

    def seeds(self, condition: Condition, direction: str) -> Array:
        """Return the network's genes that are on a list, or at one end of a ranking."""
        sign, network = condition.sides[direction], len(self.atlas.dataset.genes)
        if condition.listed is not None:
            return np.flatnonzero(condition.listed[:network] == sign)
        values = sign * condition.values[:network]
        ranked = np.sort(values[~np.isnan(values)])[::-1]
        count = min(RANKED_SEEDS, len(ranked) // 4)
        # Genes that tie with the first one beyond the cut all stay out.
        return np.flatnonzero(values > ranked[count]) if count else np.zeros(0, int)

    def candidates_of(self, condition: Condition, direction: str) -> pd.DataFrame:
        labels = self.axes["label"][~self.axes.index.duplicated()]
        table = candidate_table(self.atlas, self.seeds(condition, direction), labels)
        values = condition.values[table.index.to_numpy()]
        return table.assign(condition=condition.name, direction=direction, value=values)

    def recovery(self, condition: str = "", direction: str = "") -> Recovery:
        """Tell how well the candidates' ranking finds the list's own genes when they are hidden."""
        return recovery(self.atlas, self.seeds(*self.side(condition, direction)))

    def save(self, name: str) -> str:
        """Keep this analysis and its inputs under a name. Return its address in the dashboard."""
        return analyses.save(self.atlas.record.id, name, question_of(**self.asked)).address
