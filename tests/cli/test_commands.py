import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from bioaxes_dashboard.main import main
from support import flags


def bioaxes(*words, **options):
    return CliRunner().invoke(main, [*map(str, words), *flags(options)], catch_exceptions=False)


def test_run_shows_progress_and_writes_the_tables(toy, tmp_path):
    out = tmp_path / "new" / "out"
    result = bioaxes("run", **toy, out=out)
    assert "Association test" in result.stderr
    assert "8 axes are supported" in result.stdout
    genes, terms, axes = (
        pd.read_csv(out / f"{name}.tsv", sep="\t") for name in ("genes", "terms", "axes")
    )
    assert {"term", "axis", "p", "q", "support_q"} <= {*terms}
    assert {
        "label",
        "keywords",
        "lin",
        "conservation_degree",
        "conservation_class",
        "support_q",
    } <= {*axes}
    assert sorted(axes["axis"]) == list(range(8))
    assert (terms["axis"].isna() == (terms["q"] > 0.05)).all()
    assert (np.load(out / "embedding.npy").argmax(axis=1) == genes["axis"]).all()
    assert np.load(out / "basis.npy").shape == (160, 8)
    assert json.loads((out / "summary.json").read_text())["run"] in bioaxes("list").stdout


def test_inspect_prints_counts_as_text_or_json(toy):
    files = {role: toy[role] for role in ("network", "annotations", "ontology")}
    report = json.loads(bioaxes("inspect", "--json", **files).stdout)
    edges = len(toy["network"].read_text().splitlines())
    assert (report["genes"], report["edges"], report["terms"]) == (160, edges, 17)
    assert (
        f"160 genes (112 annotated), {edges} edges, 17 terms" in bioaxes("inspect", **files).stdout
    )


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("network", "absent.tsv", "absent.tsv: no such file. Check the path."),
        ("network", ".", "cannot be read"),
        ("network", b"", "no data rows"),
        ("network", b"one\ntwo\n", "line 1: split at spaces, it does not have two columns"),
        ("network", b"\x89PNG\x00\x00\x01\xff\x00\xd8\x00", "not a text file"),
        (
            "annotations",
            b"7955\t1\tGO:0000200\tIDA\t-\n",
            "none of its zebrafish (7955) genes (such as 1) is in the network",
        ),
        (
            "annotations",
            b"7955\t1\tGO:0000200\tIDA\t-\n7955\t2\toops\n",
            "line 2: expected a GO ID but found 'oops'",
        ),
        ("annotations", b"7955\t9000001\tGO:0000200\tIEA\t-\n", "Try --evidence all"),
        ("ontology", b"<html>Not found</html>", "no [Term] entries"),
        ("aspect", "MF", "not a molecular function (--aspect)"),
        ("dimensions", 161, "only 160 connected genes. Lower --dimensions"),
        ("dimensions", "many", "--dimensions cannot be 'many'"),
        ("draws", 159, "Raise --draws to at least 160"),
        ("species", "unicorn", "Choose from human, mouse"),
        ("evidence", "IDA,XYZ", "--evidence cannot be 'IDA,XYZ'"),
    ],
)
def test_bad_input_gives_one_line_and_no_run(toy, write, home, tmp_path, option, value, message):
    value = write("bad.txt", value) if isinstance(value, bytes) else value
    result = bioaxes("run", **toy | {option: value}, out=tmp_path / "out")
    errors = [line for line in result.stderr.splitlines() if not line.startswith("[")]
    assert result.exit_code == 1
    assert len(errors) == 1
    assert message in errors[0]
    assert not list(home.glob("runs/*"))
    assert not (tmp_path / "out").exists()


def test_an_unusable_out_folder_is_noticed_before_the_work(toy, write):
    result = bioaxes("run", **toy, out=write("file", "mine") / "out")
    assert result.stderr.startswith("Error: Cannot write to")


def test_help_loads_no_heavy_library_and_the_library_never_loads_dash():
    script = """
import importlib, pkgutil, sys
import bioaxes.cli.main
assert not {"numpy", "pandas"} & sys.modules.keys()
for module in pkgutil.walk_packages(bioaxes.__path__, "bioaxes."):
    if not module.name.endswith("deepwalk"):  # Its library is not on every Python.
        importlib.import_module(module.name)
assert not {"dash", "flask", "bioaxes_dashboard"} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
