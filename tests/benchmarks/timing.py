"""Clocks for the benchmarks, and an empty home to run them in."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from support import COMMAND


@contextmanager
def scratch_home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BIOAXES_HOME"] = folder
        yield Path(folder)


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def time_command(title, home, *words):
    """Run the whole command, and print its time and its peak memory."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [*COMMAND, *map(str, words)],
        env=os.environ | {"BIOAXES_HOME": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    errors = process.communicate()[1]
    outcome = f"  {errors.splitlines()[-1]}" if process.returncode else ""
    print(
        f"{title:<44}{time.perf_counter() - start:7.1f} s {peak / 1e9:5.2f} GB{outcome}", flush=True
    )


def beside(stage, ours, peer, theirs):
    print(f"{stage:<22}{ours:8.2f} s   {peer:<44}{theirs:9.1f} s {theirs / ours:8.1f}×", flush=True)
