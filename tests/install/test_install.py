"""The product as a stranger installs it: outside the checkout, without extras or a network."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support import CHROMIUM, ROOT, dashboard, needs_chromium

UV = os.environ.get("UV") or shutil.which("uv")
pytestmark = pytest.mark.skipif(UV is None and not os.environ.get("CI"), reason="no uv on PATH")


def uv(*words):
    return subprocess.run([UV, *map(str, words)], check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", pytest.param("git", marks=pytest.mark.slow)])
def stranger(request, wheel, tmp_path_factory):
    """The installed command, and the folder and environment in which it runs."""
    folder = tmp_path_factory.mktemp("stranger")
    uv("venv", "--python", sys.executable, folder / "env")
    source = wheel if request.param == "wheel" else f"git+{ROOT.as_uri()}"
    uv("pip", "install", "--python", folder / "env", "--no-compile-bytecode", source)
    packages = next((folder / "env").glob("[Ll]ib/**/site-packages"))
    shutil.copy(Path(__file__).with_name("sitecustomize.py"), packages)
    home = folder / "Zoë Müller's files"
    home.mkdir()
    environment = {"HOME": str(home), "XDG_DATA_HOME": "", "BIOAXES_HOME": "", "PYTHONPATH": ""}
    environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "compiled")}
    # Whatever leaves its encoding to the system fails, as it might on Windows.
    environment |= {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "always::EncodingWarning"}
    command = shutil.which(
        "bioaxes", path=folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    )
    return command, home, environment


def test_the_wheel_is_small_and_holds_only_our_two_packages(wheel):
    assert wheel.stat().st_size <= 60e6
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
    assert {top for top in tops if "." not in top} == {"bioaxes", "bioaxes_dashboard"}


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a git checkout")
def test_a_git_address_installs_the_shipped_files_too(tmp_path):
    uv(
        "pip",
        "install",
        "--no-deps",
        "--no-compile-bytecode",
        "--target",
        tmp_path,
        f"git+{ROOT.as_uri()}",
    )
    assert (tmp_path / "bioaxes/precomputed/runs/human/run.json").is_file()
    assert (tmp_path / "bioaxes_dashboard/assets/base.css").is_file()


@needs_chromium
def test_the_dashboard_opens_and_recomputes(stranger):
    command, home, environment = stranger
    with (
        dashboard("", command=[command], folder=home, **environment) as url,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(base_url=url)
        page.goto("/?run=mouse")
        expect(page.locator(".cell-map[aria-busy=false] canvas")).to_be_visible(timeout=60_000)
        expect(page.locator(".brand")).to_have_css("font-weight", "700")
        page.click("text=Recompute")
        page.click("text=More settings")
        page.get_by_label("Term threshold").fill("0.02")
        page.click("text=Start the run")
        page.locator("#job-list").get_by_text("Open").click(timeout=120_000)
        expect(page.locator("h1")).to_contain_text("threshold 0.02")
    assert len(list(home.rglob("run.json"))) == 1
    logs = "".join(log.read_text("utf-8") for log in home.rglob("log.txt"))
    assert "bioaxes" not in logs


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("similarity train --species mouse", 'pip install "jax'),
        ("sweep --species mouse --scheduler 127.0.0.1:1", 'pip install "dask'),
        ("similarity score --help", "Usage"),
    ],
)
def test_a_missing_extra_gives_its_install_command(stranger, words, said):
    command, home, environment = stranger
    done = subprocess.run(
        [command, *words.split()], cwd=home, env=os.environ | environment, capture_output=True
    )
    assert said in (output := (done.stdout + done.stderr).decode())
    assert "Traceback" not in output
