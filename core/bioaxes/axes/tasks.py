"""The long work of the Axes lens, handed to jobs."""

from pathlib import Path
from typing import Any

from pydantic import validate_call

from bioaxes.axes import drafts, families, running
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.running import Request
from bioaxes.axes.settings import StabilitySettings
from bioaxes.axes.stability import measure_stability
from bioaxes.errors import StorageError
from bioaxes.notes import LONGEST_NAME
from bioaxes.progress import Progress, expect
from bioaxes.store import jobs, runs
from bioaxes.store.datasets import read_inputs
from bioaxes.store.jobs import Job
from bioaxes.store.stages import Stages
from bioaxes.store.tasks import check, start


def start_run(request: Request, name: str | None = None) -> Job:
    """Queue a run, unless the very same one is queued or running."""
    name = (name or "").strip()[:LONGEST_NAME]
    known = drafts.preview(request)
    if known and known.error:
        raise known.error
    title = name or request.inputs["network"].name
    if known and not name:
        settings = request.settings.model_copy(update={"dimensions": known.dimensions or None})
        title = running.default_name(request, known.report, settings)
    return start(_run, title, request=request, name=name)


def start_evaluation(atlas: Atlas, complexes: Path | None = None) -> Job:
    arguments: dict[str, Any] = {"run": atlas.record.id, "complexes": complexes}
    if complexes:
        check(families.evaluate, **arguments)
    return start(families.evaluate, f"Evaluate {atlas.name}", "evaluation", **arguments)


def start_stability(atlas: Atlas, **options: Any) -> Job:
    settings = StabilitySettings.checked(options).model_dump()
    return start(
        measure_stability, f"Refit {atlas.name}", "evaluation", run=atlas.record.id, **settings
    )


def check_inputs(request: Request, *, replacing: str | None = None) -> Job:
    """Have a run's inputs read into the cache, so that `drafts.preview` can describe them.

    `replacing` is the job that checked the form's earlier content. It is kept if the inputs are
    the same, and otherwise stopped.
    """
    earlier = jobs.find(replacing or "")
    if (
        earlier
        and earlier.task.title == request.inputs_key
        and earlier.state().status != "cancelled"
    ):
        if earlier.state().status == "done" and drafts.preview(request) is None:
            raise StorageError(
                "The inputs were read, but the cache cannot keep them. Free some space."
            )
        return earlier
    if earlier and earlier.task.skips_queue:
        earlier.cancel()
    return start(_read, request.inputs_key, skips_queue=True, request=request)


@validate_call
def _read(request: Request, progress: Progress) -> None:
    read_inputs(request, Stages(progress))


@validate_call
def _run(request: Request, name: str, progress: Progress) -> Atlas:
    dataset = read_inputs(request, Stages(progress))
    expect(progress, running.remaining_seconds(dataset, running.fitted_settings(request, dataset)))
    return runs.of_kind(Atlas, running.compute(request, name=name, progress=progress))
