"""Jobs as real processes, and what killing them, a full disk or a twin can do."""

import errno
import os
import subprocess
import sys
from itertools import count

import pandas as pd
import psutil
import pytest

import bioaxes
from bioaxes.axes import tasks
from bioaxes.axes.running import Request
from bioaxes.errors import StorageError
from bioaxes.store import jobs, runs
from bioaxes.store.worker import Reporter
from held import job_held_at
from support import COMMAND, flags, wait_until


@pytest.fixture(autouse=True)
def no_job_is_left():
    yield
    for job in jobs.listed():
        job.cancel()


def ended(job):
    return wait_until(lambda: not job.state().is_active) and job.state()


def assert_whole(toy, **options):
    """Every run that shows opens, and what the cache holds gives the right result."""
    for atlas in runs.listed("axes"):
        assert len(atlas.terms) == atlas.summary["terms"]
    reused = bioaxes.run(**toy | options).terms
    pd.testing.assert_frame_equal(reused, bioaxes.run(**toy | options, fresh=True).terms)


def test_jobs_take_turns_and_can_be_cancelled(toy):
    running = job_held_at("Starting")
    first, second, third = waiting = [
        tasks.start_run(Request.of(toy | {"threshold": q}), f"q {q}") for q in (0.05, 0.04, 0.03)
    ]
    assert tasks.start_run(Request.of(toy), "q 0.05").id == first.id
    wait_until(lambda: all((job.folder / "pid").exists() for job in waiting))
    assert [job.state().status for job in jobs.listed()] == ["running", *["queued"] * 3]
    second.cancel()
    running.cancel()
    assert [ended(job).status for job in waiting] == ["done", "cancelled", "done"]
    assert [atlas.name for atlas in runs.listed()][:2] == ["q 0.03", "q 0.05"]
    first.dismiss()
    assert [job.id for job in jobs.listed()] == [running.id, second.id, third.id]


def test_progress_weighs_stages_by_their_expected_time():
    progress = Reporter(job := job_held_at("Starting"))
    progress.expect({"Short": 100, "Long": 300})
    progress("Short", 0)
    progress("Long", 1 / 3)
    state = job.state()
    assert (state.stage, state.done) == ("Long", 0.5)
    assert 0 < state.seconds_left < 200  # Half is left, and the first half was quick.


def test_a_failure_gives_its_cause_and_field(toy):
    state = ended(tasks.start_run(Request.of(toy | {"dimensions": 200})))
    assert (state.status, state.field) == ("failed", "dimensions")
    assert "only 160 connected genes" in state.error


@pytest.mark.parametrize("stage", ["Starting", "Embedding", "Association test"])
def test_a_killed_job_says_so_and_damages_nothing(toy, stage):
    job = job_held_at(stage, **toy)
    psutil.Process(int((job.folder / "pid").read_text())).kill()
    assert "stopped from outside" in ended(job).error
    assert_whole(toy)


@pytest.mark.parametrize("step", ["fsync 1", "fsync 10", "rename 1", "replace 1"])
def test_dying_while_saving_leaves_no_half_run(toy, step):
    bioaxes.run(**toy)
    name, number = step.split()
    script = f"""
import itertools, os, sys
from bioaxes.cli.main import commands
calls, original = itertools.count(1), os.{name}
os.{name} = lambda *given: os._exit(9) if next(calls) == {number} else original(*given)
commands(sys.argv[1:])
"""
    words = [sys.executable, "-c", script, "run", *flags(toy), "--threshold", "0.01"]
    assert subprocess.run(words, capture_output=True, check=False).returncode == 9
    assert_whole(toy, threshold=0.01)


@pytest.mark.parametrize(("moment", "expected"), [("before", []), ("after", ["done"])])
def test_a_job_is_absent_or_finishes_if_its_starter_dies(moment, expected):
    script = f"""
import os
from bioaxes.store import jobs
rename = os.rename
os.rename = lambda *given: ("{moment}" == "after" and rename(*given), os._exit(9))
jobs.submit(jobs.Task(title="Nothing", function="builtins:dict", arguments=dict()))
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert [ended(job).status for job in jobs.listed()] == expected


def test_an_unexpected_fault_leaves_its_traceback_in_the_log():
    job = jobs.submit(jobs.Task(title="Fault", function="math:sqrt", arguments={}))
    assert f"jobs/{job.id}/log.txt" in ended(job).error
    assert "TypeError" in (job.folder / "log.txt").read_text()


def test_a_full_disk_at_any_write_is_explained_and_loses_nothing(toy, home, monkeypatch):
    run = bioaxes.run(**toy).record.id
    bioaxes.annotate(run, note="kept")
    for failing in 0, 5, 17:
        with monkeypatch.context() as patch:

            def fsync(file, calls=count(), failing=failing):  # noqa: B008
                if next(calls) >= failing:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

            patch.setattr(os, "fsync", fsync)
            with pytest.raises(StorageError, match="Free some space"):
                bioaxes.run(**toy, threshold=0.01)
            with pytest.raises(StorageError, match="Free some space"):
                bioaxes.annotate(run, note="lost")
        assert [folder.name for folder in (home / "runs").iterdir()] == [run]
    assert_whole(toy)
    assert bioaxes.load(run).notes.run.text == "kept"


def test_a_cache_that_cannot_be_written_does_no_harm(toy):
    pytest.importorskip("resource")
    limited = "import resource, runpy; resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000)); "
    limited += "runpy.run_module('bioaxes_dashboard', run_name='__main__')"
    words = [sys.executable, "-c", limited, "run", *flags(toy)]
    result = subprocess.run(words, capture_output=True, text=True, check=False)
    assert result.stderr.splitlines()[-1].startswith("Error: Cannot write to")
    assert_whole(toy)


def test_two_identical_runs_at_once_give_one_whole_run(toy, home):
    twins = [
        subprocess.Popen([*COMMAND, "run", *flags(toy)], stdout=subprocess.DEVNULL) for _ in "ab"
    ]
    assert [twin.wait() for twin in twins] == [0, 0]
    assert len(list((home / "runs").iterdir())) == 1
    assert_whole(toy)
