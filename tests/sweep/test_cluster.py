"""Sweeps on a real Dask cluster, on this machine's loopback address."""

import socket
import subprocess
import sys

import pandas as pd
import pytest
from distributed import Client, LocalCluster

from bioaxes.errors import BioaxesError
from bioaxes.sweep import cluster
from bioaxes.sweep.running import sweep


@pytest.fixture
def scheduler():
    with LocalCluster(
        n_workers=0, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as empty:
        yield empty


@pytest.fixture
def start_worker(scheduler, tmp_path, monkeypatch):
    """Start a worker process in a folder of its own, with a home that does not exist."""
    workers = []

    def start():
        (folder := tmp_path / f"worker{len(workers)}").mkdir()
        words = "--nthreads 1 --no-nanny --no-dashboard --host 127.0.0.1 --local-directory ."
        with monkeypatch.context() as patch:
            patch.setenv("BIOAXES_HOME", str(folder / "home"))
            command = [sys.executable, "-m", "dask", "worker", scheduler.scheduler_address]
            workers.append(subprocess.Popen([*command, *words.split()], cwd=folder))
        return workers[-1]

    yield start
    for worker in workers:
        worker.kill()
        worker.wait()


@pytest.mark.slow
def test_a_sweep_outlives_a_killed_worker(toy, scheduler, start_worker, home, tmp_path):
    # Enough draws that the worker cannot finish all points before it is killed.
    options = toy | {"methods": "onmtf,nmtf", "dimensions": "4:10:2", "draws": 100_000}
    first, stages, second = start_worker(), set(), []

    def kill_halfway(stage, done):
        stages.add(stage)
        if not second and len(list(home.glob("sweeps/*/*.json"))) == 4:
            first.kill()
            first.wait()
            second.append(start_worker())
        elif second and done < 1:
            with Client(scheduler, set_as_default=False) as client:
                took_over.append(bool(client.nthreads()))

    took_over = []
    points = sweep(**options, scheduler=scheduler.scheduler_address, progress=kill_halfway)
    assert any(took_over)
    assert not list(tmp_path.glob("worker*/home"))
    pd.testing.assert_frame_equal(points, sweep(**options, fresh=True))


def test_a_failing_point_is_one_line_and_costs_no_other_point(toy, scheduler, home, monkeypatch):
    from bioaxes.sweep import points

    def embed(dataset, settings, *rest, real=points.embed):
        if settings.dimensions == 6:
            raise MemoryError
        return real(dataset, settings, *rest)

    monkeypatch.setattr(points, "embed", embed)
    scheduler.scale(1)  # A worker in this process, so that it has the patch.
    with pytest.raises(BioaxesError, match=r"lack of memory.*resume"):
        sweep(**toy | {"dimensions": "4,6,8"}, scheduler=scheduler.scheduler_address)
    assert {file.stem for file in home.glob("sweeps/*/*.json")} == {"local-4", "local-8"}


def test_a_scheduler_that_goes_away_is_one_line(toy, scheduler, monkeypatch):
    def close(stage, done):
        if stage == "Sweep" and done:
            scheduler.close()

    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 3)
    scheduler.scale(1)
    options = toy | {"dimensions": "4:40:4", "draws": 100_000}
    with pytest.raises(BioaxesError, match=r"The cluster failed.*resume"):
        sweep(**options, scheduler=scheduler.scheduler_address, progress=close)


def test_a_scheduler_that_does_not_answer_is_one_line(toy, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(BioaxesError, match="No Dask scheduler answers"):
            sweep(**toy | {"dimensions": "4"}, scheduler=address)


def test_without_dask_the_error_gives_the_install_command(toy, scheduler, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "distributed", None)
        with pytest.raises(BioaxesError, match=r'pip install "dask\[distributed\]'):
            sweep(**toy | {"dimensions": "4"}, scheduler=scheduler.scheduler_address)
