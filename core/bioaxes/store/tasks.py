"""The library's long work, handed to jobs."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from bioaxes.axes import drafts, families
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.running import Request, default_name
from bioaxes.axes.stability.measuring import measure_stability
from bioaxes.axes.stability.settings import StabilitySettings
from bioaxes.data.settings import DownloadSettings
from bioaxes.errors import StorageError
from bioaxes.notes import LONGEST_NAME
from bioaxes.store import jobs
from bioaxes.store.jobs import Job, Task
from bioaxes.sweep.settings import SweepSettings

_REQUEST = TypeAdapter(Request)


def start_run(request: Request, name: str | None = None) -> Job:
    """Queue a run, unless the very same one is queued or running."""
    name = (name or "").strip()[:LONGEST_NAME]
    known = drafts.preview(request)
    if known and known.error:
        raise known.error
    title = name or request.inputs["network"].name
    if known and not name:
        settings = request.settings.model_copy(update={"dimensions": known.dimensions})
        title = default_name(request, known.report, settings)
    arguments = {"request": _REQUEST.dump_python(request, mode="json"), "name": name}
    return _once(Task(kind="run", title=title, arguments=arguments))


def start(function: Callable[..., Any], title: str, page: str = "", /, **arguments: Any) -> Job:
    """Queue a function of the library, which takes `progress` and arguments that JSON can hold."""
    name = f"{function.__module__}:{function.__name__}"
    plain = to_jsonable_python(arguments)
    return _once(Task(kind="call", title=title, arguments=plain, function=name, page=page))


def start_download(species: str, **options: Any) -> Job:
    from bioaxes.data.downloads import download

    settings = DownloadSettings.checked(options).model_dump()
    return start(download, f"Download {species}", species=species, **settings)


def start_evaluation(atlas: Atlas) -> Job:
    return start(families.evaluate, f"Evaluate {atlas.name}", "evaluation", run=atlas.record.id)


def start_stability(atlas: Atlas, **options: Any) -> Job:
    arguments = {"run": atlas.record.id} | StabilitySettings.checked(options).model_dump()
    return start(measure_stability, f"Refit {atlas.name}", "evaluation", **arguments)


def start_sweep(atlas: Atlas, **options: Any) -> Job:
    """Queue a sweep on a run's inputs, with its other settings."""
    origin = drafts.Start.named(f"run:{atlas.record.id}")
    request = origin.request({}, origin.settings)
    arguments = {"request": _REQUEST.dump_python(request, mode="json"), "run": atlas.record.id}
    arguments["plan"] = SweepSettings.checked(options).model_dump()
    title = f"Sweep {atlas.name}"
    return _once(Task(kind="sweep", title=title, arguments=arguments, page="evaluation"))


def check_inputs(request: Request, *, replacing: str | None = None) -> Job:
    """Have a run's inputs read into the cache, and stop the check of what a form held before."""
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
    if earlier and earlier.task.kind == "check":
        earlier.cancel()
    arguments = {"request": _REQUEST.dump_python(request, mode="json")}
    return _once(Task(kind="check", title=request.inputs_key, arguments=arguments))


def _once(task: Task) -> Job:
    same = (job for job in jobs.listed() if job.task == task and job.state().is_active)
    return next(same, None) or jobs.submit(task)
