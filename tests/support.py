"""Helpers that tests and benchmarks share."""

import os
import re
import shutil
import subprocess
import sys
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


def flags(options):
    return [
        text
        for name, value in options.items()
        for text in (f"--{name}".replace("_", "-"), str(value))
    ]


@contextmanager
def dashboard(home, *arguments):
    """Start the real command on a free port. Yield its address, and stop it and its jobs."""
    process = subprocess.Popen(
        [*COMMAND, "--no-browser", "--port", "0", *arguments],
        env=os.environ | {"BIOAXES_HOME": str(home)},
        stdout=subprocess.PIPE,
        text=True,
    )
    with process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0].rstrip("/")
        finally:
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
            process.kill()
