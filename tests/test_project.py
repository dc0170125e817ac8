"""Promises about the project as a whole."""

import re
import shlex

import pytest
from click.testing import CliRunner

from bioaxes.paths import PRECOMPUTED
from bioaxes_dashboard.main import main
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A sweep takes minutes, and its other example needs a cluster.
PAGES_WITH_EXAMPLES = [
    page.name for page in PAGES if "```python" in page.read_text("utf-8") and page.stem != "sweep"
]


@pytest.mark.parametrize("page", PAGES_WITH_EXAMPLES)
def test_the_python_examples_run(page, capsys, tmp_path, monkeypatch):
    text = next(path for path in PAGES if path.name == page).read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example, {})
    assert capsys.readouterr().out.strip()


def test_the_shipped_data_stays_under_55_mb():
    assert sum(file.stat().st_size for file in PRECOMPUTED.rglob("*") if file.is_file()) < 55e6


def test_the_manuals_links_lead_somewhere():
    for page in [*PAGES, PRECOMPUTED / "README.md"]:
        for target, heading in re.findall(
            r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")
        ):
            file = page.parent / target if target else page
            assert file.exists(), (page.name, target)
            if heading:
                titles = re.findall(r"^#+ (.*)", file.read_text("utf-8").lower(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                assert heading in anchors, (page.name, target, heading)


def commands_in(page):
    blocks = re.findall(r"```(?:sh)?\n(bioaxes.*?)```", page.read_text("utf-8"), re.DOTALL)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("bioaxes")]


def test_the_commands_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = commands_in(ROOT / "docs/commands.md")
    for words in commands:
        assert CliRunner().invoke(main, words, catch_exceptions=False).exit_code == 0, words
    assert len(list(tmp_path.iterdir())) >= len(commands)


def test_every_other_command_in_the_manual_is_spelled_rightly():
    for words in (words for page in PAGES for words in commands_in(page)):
        assert CliRunner().invoke(main, [*words, "--help"]).exit_code == 0, words
