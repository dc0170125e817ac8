"""The atlases that ship with bioaxes."""

import shutil
from pathlib import Path

from bioaxes.atomic import write_file
from bioaxes.axes.evaluation.measures import evaluate
from bioaxes.axes.evaluation_result import EVALUATION_FILE
from bioaxes.axes.running import Request, compute
from bioaxes.axes.settings import StabilitySettings
from bioaxes.axes.stability import stability_file
from bioaxes.axes.stability_result import STABILITY_FILE
from bioaxes.data.inputs import starter_files
from bioaxes.progress import Progress, silent
from bioaxes.store import runs

SHIPPED: dict[str, dict[str, str]] = {
    "human": {},
    "human-mf": {"aspect": "MF"},
    "human-cc": {"aspect": "CC"},
    "human-reactome": {"annotations": "reactome"},
    "human-paper": {"method": "onmtf"},
    "mouse": {},
}


def precompute(parent: Path, progress: Progress = silent) -> None:
    """Compute the runs from the shipped inputs, whatever has been downloaded.

    A run such as human-cc leaves out those of its stages' files that are the same in human.
    """
    for name, options in SHIPPED.items():
        shutil.rmtree(parent / name, ignore_errors=True)
        request = Request.of(options | {"species": name.partition("-")[0]}, starter_files)
        is_new_embedding = not options or "method" in options
        compute(request, fresh=is_new_embedding, progress=progress, target=parent / name)
    atlases = {name: runs.load(parent / name) for name in SHIPPED}
    for name, atlas in atlases.items():
        key = atlas.record.embedding_key
        siblings = [other for other in atlases.values() if other.record.embedding_key == key]
        result = evaluate(atlas, siblings, progress).model_dump_json(indent=1)
        write_file(parent / name / EVALUATION_FILE, result.encode())
        if atlas is siblings[0]:  # The others have the same axes, and so the same stability.
            stability = stability_file(atlas, StabilitySettings(), progress)
            write_file(parent / name / STABILITY_FILE, stability)
    for name, atlas in atlases.items():
        base = parent / name.partition("-")[0]
        for file in (
            parent / name / own for stage in atlas.record.stages.values() for own in stage
        ):
            twin = base / file.name
            if twin != file and twin.is_file() and twin.read_bytes() == file.read_bytes():
                file.unlink()
