"""Running a sweep: check all points, compute the missing ones, and save each as it finishes."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from bioaxes.atomic import check_writable, write_file
from bioaxes.axes.running import Request, fitted_settings
from bioaxes.errors import SettingError
from bioaxes.progress import Progress, silent
from bioaxes.store.datasets import read_inputs
from bioaxes.store.stages import Stages
from bioaxes.sweep.batches import SWEEP, Batch, compute_locally
from bioaxes.sweep.results import Point, Study, own_sweeps
from bioaxes.sweep.settings import SweepSettings


def sweep(
    *,
    scheduler: str | None = None,
    out: Path | str | None = None,
    fresh: bool = False,
    progress: Progress = silent,
    **options: Any,
) -> pd.DataFrame:
    """Measure every method at every size, and return one row for each.

    The options are the flags of `bioaxes sweep`, such as `species="human,mouse"`,
    `methods="onmtf,nmtf"` and `dimensions="50:1000:50"`. `out` is a folder for sweep.tsv.
    """
    if "method" in options:
        raise SettingError("A sweep has no single method. Give --methods.", field="methods")
    plan = SweepSettings.take(options)
    requests = _requests({k: v for k, v in options.items() if k not in SweepSettings.model_fields})
    if out:
        check_writable(Path(out))
    points = run_sweep(requests, plan, scheduler=scheduler, progress=progress, fresh=fresh)
    if out:
        table = points.to_csv(sep="\t", index=False, lineterminator="\n")
        write_file(Path(out) / "sweep.tsv", table.encode())
    return points


def run_sweep(
    requests: list[Request],
    plan: SweepSettings,
    *,
    scheduler: str | None = None,
    progress: Progress = silent,
    fresh: bool = False,
) -> pd.DataFrame:
    """Sweep each request's dataset, with the plan's methods and sizes in place of its own."""
    batches = [batch for request in requests for batch in _checked(request, plan, progress)]
    done = {batch.study: {} if fresh else _reusable(batch) for batch in batches}
    missing = []
    for batch in batches:
        if points := [p for p in batch.points if (p.method, p.dimensions) not in done[batch.study]]:
            missing.append(replace(batch, points=points))
    if reused := sum(map(len, done.values())):
        progress(f"{SWEEP}: {reused} of {len(requests) * len(plan.grid)} points (reused)", 1)
    if missing:
        check_writable(own_sweeps())
        if scheduler:
            from bioaxes.sweep.cluster import compute_on_cluster

            results = compute_on_cluster(missing, scheduler, progress)
        else:
            results = compute_locally(missing, progress)
        with closing(results):
            for study, settings, numbers in results:
                point = study.save(settings, numbers)
                done[study][point.method, point.dimensions] = point
        progress(SWEEP, 1)
    tables = [study.table(list(saved.values())) for study, saved in done.items()]
    return pd.concat(tables, ignore_index=True)


def _requests(options: dict[str, Any]) -> list[Request]:
    names = dict.fromkeys(str(options.get("species") or "").lower().replace(",", " ").split())
    if len(names) > 1 and options.get("network"):
        raise SettingError(
            "One --network cannot belong to several species. Sweep them one at a time.",
            field="species",
        )
    return [Request.of(options | {"species": name}) for name in names] or [Request.of(options)]


def _checked(request: Request, plan: SweepSettings, progress: Progress) -> list[Batch]:
    """Read a dataset, and refuse any point that it cannot give.

    The local method reads more of a network than the others, so its points form their own batch.
    """
    if "embedding" in request.inputs:
        raise SettingError(
            "Your own embedding has one size, so it cannot be swept. Leave out --embedding.",
            field="embedding",
        )
    batches = []
    for is_local in True, False:
        points = [
            replace(request, settings=request.settings.model_copy(update=place))
            for place in ({"method": method, "dimensions": size} for method, size in plan.grid)
            if (place["method"] == "local") == is_local
        ]
        if points:
            dataset = read_inputs(points[0], Stages(progress))
            # The largest size goes first, so that a refusal's remedy holds for all of them.
            fitted_settings(points[-1], dataset)
            fitted = [fitted_settings(point, dataset) for point in points]
            batches.append(Batch(Study(dataset, request.settings), fitted))
    return batches


def _reusable(batch: Batch) -> dict[tuple[str, int], Point]:
    study, grid = batch.study, {(point.method, point.dimensions) for point in batch.points}
    saved = study.saved().items()
    return {at: point for at, point in saved if at in grid and point.ontology == study.ontology}
