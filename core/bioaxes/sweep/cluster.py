"""Computing a sweep's points on a Dask cluster. Inputs and numbers travel over its connections."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bioaxes import __version__
from bioaxes.axes.settings import AxesSettings
from bioaxes.bundle import Files
from bioaxes.errors import BioaxesError, SettingError
from bioaxes.extras import require
from bioaxes.progress import Progress
from bioaxes.sweep.batches import Batch, Meter, Results
from bioaxes.sweep.points import Shared, measure, prepare

CONNECT_SECONDS = 15
WAITING = "Waiting for a worker"
_RESUME = "Finished points are saved: run the same command again to resume."


def compute_on_cluster(batches: list[Batch], scheduler: str, progress: Progress) -> Results:
    """Yield points as they finish. Dask computes again whatever a lost worker held."""
    with _connected(scheduler) as client:
        from distributed import as_completed

        if not client.nthreads():
            progress(WAITING, 0)
            client.wait_for_workers(1)
            progress(WAITING, 1)
        meter, tasks = Meter(batches, progress), {}
        meter.show()
        for batch in batches:
            shared = client.submit(_prepare, __version__, batch.inputs, batch.largest, pure=False)
            for point in batch.points:
                # Long points go first, so that the sweep does not end waiting for one.
                seconds = round(sum(batch.seconds(point).values()))
                task = client.submit(measure, shared, point, priority=seconds, pure=False)
                tasks[task] = batch, point
            del shared  # Workers may then drop a PPMI matrix after its last point.

        # One point's failure must not cost the others.
        failed = []
        for task in as_completed(tasks, loop=client.loop):
            if task.status in ("error", "cancelled"):
                failed.append(task)
                continue
            batch, point = tasks.pop(task)
            yield batch.study, point, task.result()
            task.release()  # Or it would be computed again if its worker were lost.
            meter.finish(batch.seconds(point))
        if failed:
            failed[0].result()


def _prepare(version: str, inputs: Files, largest: AxesSettings) -> Shared:
    if version != __version__:
        raise SettingError(
            f"A worker has bioaxes {__version__}, and this machine has {version}. "
            "Install the same version on both.",
            field="scheduler",
        )
    return prepare(inputs, largest)


@contextmanager
def _connected(scheduler: str) -> Iterator[Any]:
    """Yield a Dask client, and explain the cluster's failures in one line."""
    require("distributed", "cluster", "--scheduler", field="scheduler")
    from distributed import Client, KilledWorker

    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise SettingError(
            f"No Dask scheduler answers at {scheduler}. Give the address that `dask scheduler` "
            "prints, in the form tcp://HOST:8786.",
            field="scheduler",
        ) from None
    try:
        with client:
            yield client
    except BioaxesError:
        raise
    except (KilledWorker, MemoryError):
        problem = f"Workers keep dying, most likely for lack of memory. Give them more. {_RESUME}"
        raise SettingError(problem, field="scheduler") from None
    except Exception as error:
        raise SettingError(
            f"The cluster failed with {type(error).__name__}: {str(error)[:200].rstrip('. ')}. "
            f"Check that it is up, and that its scheduler and workers have bioaxes. {_RESUME}",
            field="scheduler",
        ) from error
