"""The atlases that ship with bioaxes."""

import shutil
from pathlib import Path

from bioaxes.atomic import write_file
from bioaxes.axes.evaluation.measures import evaluate
from bioaxes.axes.evaluation_result import EVALUATION_FILE
from bioaxes.axes.running import Request, compute
from bioaxes.axes.settings import AxesSettings, StabilitySettings
from bioaxes.axes.stability.measuring import stability_file
from bioaxes.axes.stability_result import STABILITY_FILE
from bioaxes.data.inputs import resolve, starter_files
from bioaxes.data.settings import ReadSettings, Sources
from bioaxes.progress import Progress, silent
from bioaxes.store import runs

SHIPPED: dict[str, dict[str, dict[str, str]]] = {
    "human": {
        "": {},
        "-mf": {"aspect": "MF"},
        "-cc": {"aspect": "CC"},
        "-reactome": {"annotations": "reactome"},
    },
    "mouse": {"": {}},
}


def precompute(parent: Path, progress: Progress = silent) -> None:
    """Compute each species' runs from the shipped inputs, whatever has been downloaded.

    A run such as human-cc leaves out the files that are the same in human.
    """
    for species, variants in SHIPPED.items():
        folders = [parent / f"{species}{ending}" for ending in variants]
        for folder, options in zip(folders, variants.values(), strict=True):
            shutil.rmtree(folder, ignore_errors=True)
            sources = Sources.take(options | {"species": species})
            request = Request(
                *resolve(sources, ReadSettings.take(options), starter_files), AxesSettings()
            )
            compute(request, fresh=folder == folders[0], progress=progress, target=folder)
        atlases = [runs.load(folder) for folder in folders]
        for folder, atlas in zip(folders, atlases, strict=True):
            result = evaluate(atlas, atlases, progress).model_dump_json(indent=1)
            write_file(folder / EVALUATION_FILE, result.encode())
            stability = stability_file(atlas, StabilitySettings(), progress)
            write_file(folder / STABILITY_FILE, stability)
        for file in (file for folder in folders[1:] for file in list(folder.iterdir())):
            if file.read_bytes() == (folders[0] / file.name).read_bytes():
                file.unlink()
