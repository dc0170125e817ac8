"""Promises about the project as a whole."""

import re

import pytest

from bioaxes.paths import PRECOMPUTED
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


def test_the_shipped_data_stays_under_40_mb():
    assert sum(file.stat().st_size for file in PRECOMPUTED.rglob("*") if file.is_file()) < 40e6
