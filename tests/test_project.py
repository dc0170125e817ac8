"""Promises about the project as a whole."""

import re

import pytest

from bioaxes.paths import PRECOMPUTED
from support import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/commands.md"])
def test_the_python_examples_run(page, capsys):
    for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        exec(example, {})
    assert " rows x " in capsys.readouterr().out


def test_the_shipped_data_stays_under_40_mb():
    assert sum(file.stat().st_size for file in PRECOMPUTED.rglob("*") if file.is_file()) < 40e6
