"""Runs that share one embedding, each with another type of annotation; and their evaluation."""

import pandas as pd

from bioaxes.atomic import write_file
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation_result import EVALUATION_FILE, Evaluation
from bioaxes.progress import Progress, silent
from bioaxes.store import editing, runs

USUAL_TYPES = "GO BP", "GO MF", "GO CC", "Reactome"


def siblings(atlas: Atlas) -> list[Atlas]:
    """Return one run for each annotation type on this run's embedding, this run included."""
    key = atlas.record.embedding_key
    related = [run for run in runs.listed("axes") if key and run.record.embedding_key == key]
    # Of several with one type, the last wins: that with this run's settings, or else the oldest.
    related.sort(key=lambda run: run.settings == atlas.settings)
    by_type = {run.annotation_type: run for run in [*related, atlas]}
    return [by_type[kind] for kind in dict.fromkeys([*USUAL_TYPES, *by_type]) if kind in by_type]


def side_by_side(atlas: Atlas, axis: int | None = None) -> pd.DataFrame:
    """Return what each annotation type says about one axis, or about all."""
    columns = ["axis", "label", "support", "support_q", "terms", "keywords"]
    wanted = atlas.axes.index if axis is None else [atlas.axis(axis)["axis"]]
    tables = {run.annotation_type: run.axes.loc[wanted, columns] for run in siblings(atlas)}
    return pd.concat(tables, names=["type"]).reset_index("type").loc[wanted].reset_index(drop=True)


def evaluate(run: str, *, progress: Progress = silent) -> Evaluation:
    """Evaluate a saved run, keep the result with it, and return it."""
    from bioaxes.axes.evaluation import measures

    atlas = runs.of_kind(Atlas, run)
    result = measures.evaluate(atlas, siblings(atlas), progress)
    if result != atlas.evaluation:
        write_file(
            editing.own_folder(atlas) / EVALUATION_FILE, result.model_dump_json(indent=1).encode()
        )
    return result
