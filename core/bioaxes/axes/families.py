"""Runs that share one embedding, each with another type of annotation; and their evaluation."""

from pathlib import Path

import pandas as pd

from bioaxes.atomic import write_file
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation_result import EVALUATION_FILE, Evaluation
from bioaxes.data.inputs import InputFile
from bioaxes.progress import Progress, silent
from bioaxes.store import editing, known_files, runs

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


def evaluate(
    run: str, *, complexes: Path | str | None = None, progress: Progress = silent
) -> Evaluation:
    """Evaluate a saved run, keep the result with it, and return it.

    The axes and Leiden's clusters are scored against `complexes`: a GMT file, or a file of CORUM
    or the Complex Portal. Without one, the run's GO cellular components stand in.
    """
    from bioaxes.axes.evaluation import measures, recovery

    atlas, known = runs.of_kind(Atlas, run), None
    if complexes is not None:
        file = InputFile.at(Path(complexes).expanduser())
        known = recovery.read_complexes(atlas, file)
        known_files.remember(file)
    result = measures.evaluate(atlas, siblings(atlas), progress, known)
    if result != atlas.evaluation:
        write_file(
            editing.own_folder(atlas) / EVALUATION_FILE, result.model_dump_json(indent=1).encode()
        )
    return result
