"""Helpers that tests and benchmarks share."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from bioaxes.paths import STARTER

ROOT = Path(__file__).parents[1]
REFERENCE = Path(os.environ.get("BIOAXES_REFERENCE", ROOT.parent / "shared/data/reference"))
COMMAND = [sys.executable, "-m", "bioaxes_dashboard"]
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
REFERENCE_TAXA = {"yeast": 559292, "pombe": 4896, "rat": 10116}

needs_reference = pytest.mark.skipif(
    not REFERENCE.is_dir(), reason="the reference data is absent; set BIOAXES_REFERENCE"
)


def species_inputs(species):
    """The options of `run` for one of the five networks with reference results."""
    if species not in REFERENCE_TAXA:
        return {
            "network": STARTER / f"{species}.edges.tsv.gz",
            "annotations": STARTER / "gene2go.gz",
        }
    return {
        "network": REFERENCE / f"species/{species}.edges.tsv.gz",
        "annotations": REFERENCE / "species/gene2go_24taxa.gz",
        "genes": REFERENCE / "species/gene_info.gz",
    }


needs_chromium = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="no Chromium on PATH"
)


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def flags(options):
    return [
        text
        for name, value in options.items()
        for text in (f"--{name}".replace("_", "-"), str(value))
    ]


@contextmanager
def dashboard(home, *, stop_jobs=True, command=COMMAND, folder=None, **environment):
    """Start the real command on a free port, yield its address, and kill it."""
    process = subprocess.Popen(
        [*command, "--no-browser", "--port", "0"],
        cwd=folder,
        env=os.environ | {"BIOAXES_HOME": str(home)} | environment,
        stdout=subprocess.PIPE,
        text=True,
    )
    with process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0].rstrip("/")
        finally:
            for child in psutil.Process(process.pid).children(recursive=True) if stop_jobs else ():
                child.kill()
            process.kill()
