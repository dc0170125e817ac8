"""Where bioaxes keeps the user's data, and where it finds what it ships with."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """Return `BIOAXES_HOME`, by default the user's data folder."""
    chosen = os.environ.get("BIOAXES_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("bioaxes", False)


def shipped(package: Path, folder: str) -> Path:
    """Find a folder that lies inside the package in a wheel, and at the top of a checkout."""
    return package / folder if (package / folder).is_dir() else package.parents[1] / folder


PRECOMPUTED = shipped(Path(__file__).parent, "precomputed")
STARTER = PRECOMPUTED / "inputs"
GO_DEFINITIONS = PRECOMPUTED / "runs/similarity-human/definitions.npz"
"""The vectors of the shipped GO's definitions, for simDEF on a run that has none of its own."""
