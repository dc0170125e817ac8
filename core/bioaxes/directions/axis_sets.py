"""An atlas's axes as sets of a run's genes."""

from dataclasses import dataclass

import numpy as np

from bioaxes.arrays import Sparse, incidence
from bioaxes.axes.atlas import Atlas
from bioaxes.directions.saved_inputs import SavedInputs
from bioaxes.errors import SettingError
from bioaxes.store import runs


@dataclass(frozen=True)
class AxisSets:
    atlas: Atlas
    members: Sparse
    """axes × the run's genes."""


def find_atlas(run: SavedInputs, wanted: str) -> Atlas | None:
    """Return the atlas asked for, or else the shipped one of the run's organism, or the newest."""
    taxon = run.summary.get("taxon")
    if wanted:
        atlas = runs.of_kind(Atlas, runs.opened(wanted))
        if len({taxon, atlas.dataset.report.taxon} - {None}) > 1:
            problem = f"The atlas '{atlas.name}' is of another organism. Choose another --atlas."
            raise SettingError(problem, field="atlas")
        return atlas
    atlases = runs.listed("axes") if taxon else []
    for atlas in sorted(atlases, key=lambda atlas: not runs.is_shipped(atlas.record.id)):
        if atlas.bundle.json("input_report.json").get("taxon") == taxon:
            return runs.of_kind(Atlas, runs.opened(atlas.record.id))
    return None


def axis_sets(run: SavedInputs, atlas: Atlas) -> AxisSets:
    index = atlas.gene_list_index()
    theirs = np.array([index.find(symbol)[0] for symbol in run.all_genes["symbol"].tolist()])
    ours = np.flatnonzero((theirs >= 0) & (theirs < len(atlas.genes)))
    matches = incidence(theirs[ours], ours, (len(atlas.genes), len(theirs)))
    return AxisSets(atlas, atlas.own_genes.astype(bool) @ matches)
