import os
from importlib.util import find_spec

import pytest
from xdist.scheduler import LoadFileScheduling

import bioaxes
import made_up
from bioaxes.data.ontology import read_ontology
from bioaxes.paths import STARTER
from bioaxes.store.worker import yield_to_the_dashboard

# gensim has no wheels for the newest Python.
collect_ignore = [] if find_spec("gensim") else ["embedding/test_deepwalk.py"]


def pytest_configure(config):
    """Run at the priority of jobs, or one worker's tests would starve the other's jobs."""
    if hasattr(config, "workerinput"):
        if hasattr(os, "setsid"):
            os.setsid()
        yield_to_the_dashboard()


class BrowserTestsTogether(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return "browser" if "browser/" in nodeid else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return BrowserTestsTogether(config, log)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BIOAXES_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def go():
    return read_ontology(STARTER / "go-basic.obo.gz")


@pytest.fixture(scope="session")
def human():
    return bioaxes.load("human")


@pytest.fixture(scope="session")
def paper():
    return bioaxes.load("human-paper")


@pytest.fixture
def write(tmp_path):
    """Write a file from text, bytes or rows of cells, and return its path."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join("\t".join(map(str, row)) + "\n" for row in content)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    return made_up.organism(tmp_path_factory.mktemp("toy"))
