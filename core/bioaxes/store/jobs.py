"""Jobs: separate processes whose state is a folder, so that they outlive a page and the server.

A job's process starts at once, and waits until no earlier job is alive. No other process has to
run for the queue to move on.
"""

import os
import re
import shutil
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Literal

import psutil
from pydantic import BaseModel

from bioaxes import paths
from bioaxes.atomic import staging, write_file, write_synced
from bioaxes.errors import SettingError

MOST_WAITING = 20
FINISHED_KEPT = 30
SECONDS_TO_START = 30
ALMOST_FULL = 100 * 2**20


class Task(BaseModel):
    """A call of one of the library's functions."""

    title: str
    function: str
    """As 'module:name'. It is given `progress` as well as the arguments."""
    arguments: dict[str, Any]
    page: str = ""
    """The dashboard's page that shows the result."""
    skips_queue: bool = False
    """For short work that a form is waiting for. It is not shown among the jobs."""


class State(BaseModel):
    status: Literal["queued", "running", "done", "failed", "cancelled"] = "queued"
    stage: str = ""
    done: float = 0
    seconds_left: float | None = None
    curves: dict[str, list[float]] = {}
    run: str | None = None
    name: str = ""
    """Of the run that the job has made."""
    earlier_name: str = ""
    """If the run was saved already, and the job has only renamed it."""
    error: str = ""
    field: str | None = None

    @property
    def is_active(self) -> bool:
        return self.status in ("queued", "running")


class Job:
    def __init__(self, folder: Path) -> None:
        self.folder, self.id = folder, folder.name
        self.task = Task.model_validate_json((folder / "task.json").read_bytes())

    def state(self) -> State:
        # Check the process before reading its state: one that has ended has written its last.
        alive = self._is_alive()
        state = State()
        with suppress(OSError):
            state = State.model_validate_json((self.folder / "state.json").read_bytes())
        if state.is_active and (self.folder / "cancelled").exists():
            return State(status="cancelled")
        return state if alive or not state.is_active else State(status="failed", error=_why_dead())

    def write(self, state: State) -> None:
        write_file(self.folder / "state.json", state.model_dump_json().encode())

    def cancel(self) -> None:
        """Stop at once. Runs and cache entries appear in one step, so nothing is left damaged."""
        with suppress(OSError):
            (self.folder / "cancelled").touch()
        with suppress(psutil.Error):
            if process := self._process():
                process.kill()

    def dismiss(self) -> None:
        if not self.state().is_active:
            shutil.rmtree(self.folder, ignore_errors=True)

    def start_again(self) -> None:
        """Put a new job with the same task in the place of one that has failed or was cancelled."""
        if self.state().status in ("failed", "cancelled"):
            submit(self.task)
            self.dismiss()

    def has_turn(self) -> bool:
        earlier = (job for job in listed() if job.id < self.id and not job.task.skips_queue)
        return self.task.skips_queue or not any(job.state().is_active for job in earlier)

    def _process(self) -> psutil.Process | None:
        with suppress(OSError, ValueError, psutil.Error):
            process = psutil.Process(int((self.folder / "pid").read_bytes()))
            # After a restart, another process may have the same ID.
            if process.cmdline()[-1:] == [self.id]:
                return process
        return None

    def _is_alive(self) -> bool:
        age = time.time() - int(self.id.partition("-")[0]) / 1e9
        is_starting = age < SECONDS_TO_START and not (self.folder / "pid").exists()
        return is_starting or self._process() is not None


def _jobs() -> Path:
    return paths.home() / "jobs"


def listed() -> list[Job]:
    """Return all jobs, oldest first."""
    return [job for folder in sorted(_jobs().glob("[!.]*/")) if (job := find(folder.name))]


def find(job: str) -> Job | None:
    with suppress(OSError, ValueError):
        return Job(_jobs() / job) if re.fullmatch(r"[0-9]+-[0-9a-f]+", job) else None
    return None


def submit(task: Task) -> Job:
    """Start a job's process."""
    jobs = {job: job.state().is_active for job in listed()}
    if sum(jobs.values()) >= MOST_WAITING:
        raise SettingError(
            f"{MOST_WAITING} jobs are waiting already. Let some end, or cancel them."
        )
    for job in [job for job, active in jobs.items() if not active][:-FINISHED_KEPT]:
        job.dismiss()
    folder = _jobs() / f"{time.time_ns()}-{uuid.uuid4().hex[:8]}"
    # The process comes first: if this one is killed here, no job is left without a process.
    with staging(_jobs()) as scratch, _waiting_worker(folder.name):
        write_synced(scratch / "task.json", task.model_dump_json().encode())
        scratch.rename(folder)
    return Job(folder)


def _waiting_worker(job: str) -> IO[bytes]:
    """Start a process that looks for its job once the returned pipe is closed."""
    process = subprocess.Popen(
        # -P keeps files in the current folder from being imported.
        [sys.executable, "-P", "-m", "bioaxes.store.worker", job],
        env=os.environ | {"BIOAXES_HOME": str(paths.home().absolute())},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # Ctrl+C in the server's terminal must not reach the job, on POSIX or on Windows.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    threading.Thread(target=process.wait, daemon=True).start()
    assert process.stdin
    return process.stdin


def _why_dead() -> str:
    if shutil.disk_usage(_jobs()).free < ALMOST_FULL:
        return "The disk is full. Free some space, and start it again."
    return (
        "It was stopped from outside: the computer may have restarted or run out of memory. "
        "Start it again; its finished stages will be reused."
    )
