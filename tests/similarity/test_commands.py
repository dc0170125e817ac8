import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import bioaxes
from bioaxes.errors import SettingError
from bioaxes.export.items import items_of
from bioaxes.export.saving import draw
from bioaxes.figures.style import Style
from cli.test_commands import bioaxes as command

VIEW = {
    "gene": "MCM2",
    "other": "CDT1",
    "genes": "MCM2,MCM3,RPL5,<b>x",
    "term": "GO:0045292",
    "axis": 37,
}


def test_evaluate_writes_scores_and_score_uses_the_run(toy, toy_files, tmp_path, write):
    options = toy_files | {"pairs": toy["network"], "folds": 2, "epochs": 1}
    printed = command("similarity", "evaluate", **options, out=tmp_path / "out").stdout
    assert "Ridge control" in printed
    scores = pd.read_csv(tmp_path / "out/scores.tsv", sep="\t")
    assert [*scores][:3] == ["method", "metric", "value"]
    assert {"deepSimDEF", "Lin BMA", "simGIC", "Jaccard control"} <= {*scores["method"]}

    run = printed.split("Saved as run ")[1].split(".")[0]
    scored = command("similarity", "score", "toy0", "toy1", "toy19", run=run)
    table = pd.read_csv(io.StringIO(scored.stdout), sep="\t")
    assert table["note"].fillna("").tolist() == ["", *["no BP annotation: toy19"] * 2]
    assert "1 of 3 pairs scored by deepSimDEF" in scored.stderr
    pairs = write("pairs.csv", "toy0,toy1\ntoy0,toy20\n")
    command(
        "similarity", "score", pairs=pairs, measure="Lin", out=tmp_path / "lin.tsv", **toy_files
    )
    assert pd.read_csv(tmp_path / "lin.tsv", sep="\t")["score"].tolist() == [1, 0]
    assert "Give --pairs FILE" in command("similarity", "score", "toy0").stderr


def test_without_jax_scoring_works_and_training_says_what_to_install():
    script = """
import sys
sys.modules["jax"] = sys.modules["optax"] = sys.modules["numba"] = None
from bioaxes.similarity.running import SettingError, score_pairs, train_similarity
print(score_pairs([("BRCA1", "BARD1")]).table["score"].item() > 0.9)
try:
    train_similarity(species="human")
except SettingError as error:
    print(error)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout.startswith("True\nTraining needs the extra 'learn'"), printed.stderr


def test_the_shipped_model_beats_the_other_methods(shipped):
    table = shipped.scores.pivot(index="method", columns="metric", values="value")
    assert table["auroc"].idxmax() == table["auroc_matched"].idxmax() == "deepSimDEF"


def test_every_figure_draws_on_screen_and_in_print(shipped):
    for name in (name for name, item in items_of("similarity").items() if item.figure):
        for style in Style(), Style(width=333, height=500, font=9, smallest_font=8, vector=True):
            chart = draw(shipped, name, style, measure="resnik", **VIEW)
            assert chart.traces
            assert len(chart.table)
            assert chart.figure.layout.height <= style.height + 1
    heatmap = draw(shipped, "heatmap", Style(), **VIEW)
    assert "Not recognised: <b>x" in heatmap.caption
    assert "<b>x" not in str(heatmap.spec)
    with pytest.raises(SettingError, match="Give --other"):
        draw(shipped, "pair", Style(), gene="MCM2")
    with pytest.raises(SettingError, match="one organism"):
        draw(shipped, "axis", Style(), axis=0, atlas="mouse")


def test_a_run_and_its_embeddings_travel_without_pickle(evaluated, tmp_path):
    run = evaluated[0]
    copy = bioaxes.import_run(bioaxes.save(run, "run", tmp_path))
    assert copy.score("toy0", "toy7") == run.score("toy0", "toy7")
    for item, shape in ("gene", (112, 128)), ("term", (17, 100)), ("trained-term", (17, 100)):
        with np.load(bioaxes.save(copy, f"{item}-embeddings", tmp_path, format="npz")) as saved:
            assert (len(saved["names"]), saved["vectors"].shape[1]) == shape
            assert saved["vectors"].std() > 0
