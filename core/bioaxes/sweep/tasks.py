"""A sweep as a job."""

from typing import Any

from pydantic import validate_call

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.drafts import Start
from bioaxes.axes.running import Request
from bioaxes.progress import Progress
from bioaxes.store.jobs import Job
from bioaxes.store.tasks import start
from bioaxes.sweep.settings import SweepSettings


def start_sweep(atlas: Atlas, **options: Any) -> Job:
    """Queue a sweep on a run's inputs, with its other settings."""
    run, plan = atlas.record.id, SweepSettings.checked(options)
    origin = Start.named(f"run:{run}")
    request = origin.request({}, origin.settings)
    return start(_sweep, f"Sweep {atlas.name}", "evaluation", run=run, request=request, plan=plan)


@validate_call
def _sweep(run: str, request: Request, plan: SweepSettings, progress: Progress) -> None:
    """`run` is only there for the finished job to link to."""
    from bioaxes.sweep.running import run_sweep

    run_sweep([request], plan, progress=progress)
