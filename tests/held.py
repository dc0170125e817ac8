"""A job that stays at one stage until it is killed, so that no test has to catch it there."""

import os
import threading
from pathlib import Path
from unittest import mock

import bioaxes
from bioaxes.store import tasks
from support import wait_until


def run(progress, stage, **options):
    def report(current, done):
        progress(current, done)
        if current == stage:
            threading.Event().wait()

    report("Starting", 0)
    return bioaxes.run(progress=report, **options)


def job_held_at(stage, **options):
    folders = filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).parent)])
    with mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join(folders)):
        job = tasks.start(run, "Held", stage=stage, **options)
    wait_until(lambda: job.state().stage == stage)
    return job
