"""Measuring a saved run's stability. Its refits are cached, so runs on one network share them."""

from functools import partial

import numpy as np

from bioaxes.arrays import matrix_digest
from bioaxes.atomic import write_file
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.cost import refuse_if_too_large
from bioaxes.axes.running import VERSIONS
from bioaxes.axes.settings import LARGER_LOSSES, REFITS, REMOVED, StabilitySettings
from bioaxes.axes.stability_result import STABILITY_FILE, Stability
from bioaxes.bundle import encode
from bioaxes.errors import SettingError
from bioaxes.progress import ASSOCIATION, EMBEDDING, REFITTING, WALKS, Progress, silent
from bioaxes.settings import with_options
from bioaxes.store import editing, runs
from bioaxes.store.cache import stage_key
from bioaxes.store.stages import Stages

CANNOT_REFIT = "Stability needs refits, and this run's embedding was not made by bioaxes."
_PARTS = {WALKS: (0, 0.2), EMBEDDING: (0.2, 0.55), ASSOCIATION: (0.75, 0.25)}
"""Where in one fit each stage starts, and how much of it it takes."""


@with_options(StabilitySettings)
def measure_stability(
    run: str, *, refits: int = REFITS, starts: int = 3, progress: Progress = silent
) -> Atlas:
    """Refit a saved run's network, keep what that shows with the run, and return the run."""
    plan = StabilitySettings.checked({"refits": refits, "starts": starts})
    atlas = runs.of_kind(Atlas, run)
    content = stability_file(atlas, plan, progress)
    write_file(editing.own_folder(atlas) / STABILITY_FILE, content)
    return runs.of_kind(Atlas, atlas.record.id)


def stability_file(atlas: Atlas, plan: StabilitySettings, progress: Progress) -> bytes:
    if atlas.settings.method == "outside":
        raise SettingError(CANNOT_REFIT)
    refuse_if_too_large(atlas.dataset.report, atlas.settings)
    from bioaxes.axes.refits import refit, refit_seed, trace

    fits = [(REMOVED, number) for number in range(plan.refits)]
    network, own, rows = atlas.dataset.network, atlas.settings, []
    # Local axes do not depend on a seed, so other starts would all give the run itself.
    fits += [(0.0, number) for number in range(0 if own.method == "local" else plan.starts)]
    fits += [(share, 0) for share in LARGER_LOSSES]
    for done, (removed, number) in enumerate(fits):

        def report(stage: str, share: float, done: int = done) -> None:
            start, length = _PARTS.get(stage, (0, 0))
            progress(REFITTING, (done + start + length * share) / len(fits))

        settings = own.model_copy(update={"seed": refit_seed(own.seed, number, removed)})
        how = matrix_digest(network), own.method, own.dimensions, settings.seed, removed
        key = stage_key("refit", VERSIONS["embedding"], *how)
        fitted = Stages(silent).get("", key, partial(refit, network, removed, settings, report))
        rows.append(trace(atlas, fitted, settings, report))
    progress(REFITTING, 1)
    arrays = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    result = Stability(removed=np.array([removed for removed, _ in fits]), **arrays)
    return encode({STABILITY_FILE: result.arrays()})[STABILITY_FILE]
