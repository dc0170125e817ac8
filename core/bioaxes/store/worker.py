"""The process of one job. It imports the library only when its turn has come."""

import os
import pkgutil
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

import psutil

from bioaxes.atomic import write_file
from bioaxes.errors import BioaxesError, StorageError
from bioaxes.store.jobs import Job, State, find

NICENESS = 10
"""At 19, other busy programs would all but stop a job."""
SECONDS_BETWEEN_WRITES = 0.25


class Reporter:
    """Turns stages' progress into a job's state, with the time left where it can be told."""

    def __init__(self, job: Job) -> None:
        self.job, self.stage, self.written = job, "", 0.0
        self.curves: dict[str, list[float]] = {}
        self.expect({})

    def expect(self, seconds: dict[str, float]) -> None:
        """Say how long each of the coming stages should take."""
        self.expected, self.start = seconds, time.monotonic()
        self.finished: dict[str, float] = {}

    def measured(self, curve: str, value: float) -> None:
        self.curves.setdefault(curve, []).append(value)

    def __call__(self, stage: str, done: float) -> None:
        now = time.monotonic()
        if stage == self.stage and now - self.written < SECONDS_BETWEEN_WRITES:
            return
        self.finished |= {self.stage: 1, stage: done}
        self.stage, self.written = stage, now
        state = State(status="running", stage=stage, done=done, curves=self.curves)
        if total := sum(self.expected.values()):
            behind = sum(s * self.finished.get(name, 0) for name, s in self.expected.items())
            # The further the job is, the more its measured pace outweighs the estimate.
            pace = (now - self.start + total / 5) / (behind + total / 5)
            state.done, state.seconds_left = behind / total, (total - behind) * pace
        with suppress(StorageError):  # A full disk is reported by the work itself.
            self.job.write(state)


def work(job: Job, progress: Reporter) -> State:
    """Do the job's task, and say which run shows its result, if any."""
    arguments = job.task.arguments
    result = pkgutil.resolve_name(job.task.function)(progress=progress, **arguments)
    run = str(result.record.id) if hasattr(result, "record") else arguments.get("run")
    state = State(status="done", done=1, run=run, curves=progress.curves)
    if run and "name" in arguments:
        from bioaxes.store import editing, runs

        before = result.name
        # A script's rerun keeps the name that the user gave. A name typed in a form replaces it.
        if arguments["name"]:
            editing.annotate(run, name=arguments["name"])
        state.name = runs.load(run).name
        state.earlier_name = before if before != state.name else ""
    return state


def yield_to_the_dashboard() -> None:
    """Lower this process's priority. With nothing else to do, it still gets all cores."""
    with suppress(psutil.AccessDenied):  # It is lower already.
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", NICENESS))
    # Linux ranks processes only within a session, and a job has one to itself: see sched(7).
    with suppress(OSError):
        Path("/proc/self/autogroup").write_bytes(b"%d" % NICENESS)


def main(job: Job) -> None:
    write_file(job.folder / "pid", str(os.getpid()).encode())
    with (job.folder / "log.txt").open("wb") as log:
        os.dup2(log.fileno(), sys.stderr.fileno())
    yield_to_the_dashboard()
    while not job.has_turn():
        time.sleep(0.3)
    if not job.state().is_active:
        return
    progress = Reporter(job)
    progress("Starting", 0)
    try:
        state = work(job, progress)
    except BioaxesError as error:
        state = State(status="failed", error=str(error), field=error.field)
    except MemoryError:
        state = State(status="failed", error="Out of memory. Close programs, or use less data.")
    except Exception as error:
        traceback.print_exc()
        problem = f"A fault in bioaxes: {error!r}. Please report it, with jobs/{job.id}/log.txt."
        state = State(status="failed", error=problem)
    job.write(state)


if __name__ == "__main__":
    sys.stdin.read()  # Ends when the job's folder is in place, or its maker has died.
    if own := find(sys.argv[1]):
        main(own)
