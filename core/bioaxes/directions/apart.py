"""What sets each class of a label, or a region, apart: its functions and its axes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, incidence, row_sizes
from bioaxes.directions.axis_sets import AxisSets
from bioaxes.directions.contrasts import FEWEST_IN_GROUP, raised_genes, raised_sets
from bioaxes.directions.depth import by_totals
from bioaxes.directions.labels import UNLABELLED, class_name, classes_of
from bioaxes.directions.saved_inputs import SavedInputs
from bioaxes.directions.selection import select
from bioaxes.directions.settings import LEVEL
from bioaxes.errors import SettingError

FUNCTION, AXIS = "function", "axis"
_COLUMNS = ["group", "kind", "term", "name", "p", "q", "size", "raised", "genes", "folded_into"]


@dataclass(frozen=True)
class Group:
    name: str
    region: str
    """The text that selects it."""
    rows: Array


@dataclass(frozen=True)
class Apart:
    groups: list[Group]
    raised: Array
    """genes × groups: Wilcoxon's z, or 0 if the gene is not raised."""
    table: pd.DataFrame
    """The sets with p < 0.05, group by group and best first. An axis's `term` is its number."""
    atlas: str
    """The ID of the run whose axes were tested, if any."""

    @property
    def leading(self) -> pd.DataFrame:
        """One row for each finding, with the number of sets that are `alike`."""
        table = self.table
        leaders = table["folded_into"].where(table["folded_into"] != "", table["term"])
        alike = table.groupby(["group", "kind", leaders])["p"].transform("size") - 1
        return table.assign(alike=alike)[table["folded_into"] == ""]

    @property
    def significant(self) -> pd.DataFrame:
        return self.leading.query(f"q < {LEVEL}")


def groups_of(run: SavedInputs, label: str, region: str) -> list[Group]:
    """Return the region, or else the label's classes."""
    if region:
        rows, name = select(region, run.points, run.labels)
        if not FEWEST_IN_GROUP <= len(rows) <= len(run.samples) - FEWEST_IN_GROUP:
            raise SettingError(
                f"The region has {len(rows):,} of {len(run.samples):,} samples. To compare it with "
                f"the others, take at least {FEWEST_IN_GROUP}, and leave out as many.",
                field="region",
            )
        return [Group(name, region, rows)]
    classes = classes_of(run.labels[label]) if label else None
    if classes is None:
        return []
    groups = [
        Group(class_name(label, name), f"{label}={name}", np.flatnonzero(classes.codes == code))
        for code, name in enumerate(classes.categories)
        if name != UNLABELLED
    ]
    return [group for group in groups if len(group.rows) >= FEWEST_IN_GROUP]


def set_apart(run: SavedInputs, groups: list[Group], axes: AxisSets | None) -> Apart:
    """Compare each group with all other samples. Functions and axes are corrected separately."""
    atlas = axes.atlas.record.id if axes else ""
    if not groups:
        empty = pd.DataFrame(columns=_COLUMNS).astype({"p": float, "q": float})
        return Apart([], np.zeros((len(run.all_genes), 0)), empty, atlas)
    numbers = np.repeat(np.arange(len(groups)), [len(group.rows) for group in groups])
    rows = np.concatenate([group.rows for group in groups])
    inside = incidence(rows, numbers, (len(run.samples), len(groups)))
    raised = raised_genes(run.expression.load(), _factors(run), inside)
    families = [(FUNCTION, run.members, run.all_sets)]
    if axes:
        labels = axes.atlas.axes.sort_index()
        names = pd.DataFrame({"term": labels["axis"].astype("str"), "name": labels["label"]})
        families.append((AXIS, axes.members, names))
    tables = [
        _findings(run, members, names, own).assign(group=group.name, kind=kind)
        for group, own in zip(groups, raised.T, strict=True)
        for kind, members, names in families
    ]
    return Apart(groups, raised, pd.concat(tables, ignore_index=True)[_COLUMNS], atlas)


def _factors(run: SavedInputs) -> Array | None:
    """Normalise the counts of a run that was saved without its depth, too."""
    if run.depth or run.summary["units"] != "counts":
        return run.factors
    return by_totals(run.expression.load().sum(axis=0))


def _findings(run: SavedInputs, sets: Sparse, names: pd.DataFrame, raised: Array) -> pd.DataFrame:
    sizes, settings = row_sizes(sets), run.settings
    is_tested = (sizes >= settings.min_genes) & (sizes <= settings.max_genes)
    found = raised_sets(sets, is_tested, raised, run.all_genes["symbol"].to_numpy())
    leaders = names["term"].loc[found["leader"]].set_axis(found.index)
    found["folded_into"] = leaders.where(found["leader"] != found.index, "")
    return found.join(names[["term", "name"]])
