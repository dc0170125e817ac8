"""Handing any of the library's functions to a job."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic_core import to_jsonable_python

from bioaxes.data.settings import DownloadSettings
from bioaxes.progress import REUSED, WHOLE_RUN_REUSED
from bioaxes.store import jobs
from bioaxes.store.jobs import Job, Task


def start(
    function: Callable[..., Any],
    title: str,
    page: str = "",
    /,
    *,
    skips_queue: bool = False,
    **arguments: Any,
) -> Job:
    """Queue a call, or return the job that is making the very same call already.

    The function takes `progress`, and gets its arguments as JSON holds them. Pydantic's
    `@validate_call` turns them back into the types of its signature.
    """
    task = Task(
        title=title,
        function=f"{function.__module__}:{function.__name__}",
        arguments=to_jsonable_python(arguments),
        page=page,
        skips_queue=skips_queue,
    )
    same = (job for job in jobs.listed() if job.task == task and job.state().is_active)
    return next(same, None) or jobs.submit(task)


class _WorkBegins(BaseException):
    pass


def check(function: Callable[..., Any], /, **arguments: Any) -> None:
    """Raise the error that a job would meet at once, by calling it until its first real work."""

    def stop(stage: str, done: float) -> None:
        if stage == WHOLE_RUN_REUSED or not stage.endswith(REUSED):
            raise _WorkBegins

    with suppress(_WorkBegins):
        function(progress=stop, **arguments)


def start_download(species: str, **options: Any) -> Job:
    from bioaxes.data.downloads import download

    settings = DownloadSettings.checked(options).model_dump()
    return start(download, f"Download {species}", species=species, **settings)
