import pandas as pd
import pytest
from click.testing import CliRunner

import bioaxes
from bioaxes_dashboard.main import main


@pytest.mark.parametrize(
    ("words", "table", "said"),
    [
        ("themes human", "themes", "RNA processing: axes"),
        ("genes human list.txt", "hits", "not recognised, or not in this run  [nonesuch]"),
        ("gene human KIAA1143 --method axes", "suggestions", "RNA splicing"),
        ("term human GO:0008380", "axes", "Spliceosomal snRNP assembly"),
        ("compare human mouse", "matches", "only in second"),
    ],
)
def test_a_question_is_answered_and_written(words, table, said, write, tmp_path, monkeypatch):
    write("list.txt", "PSMA1\nPSMA2\nPSMB1\nnonesuch\n")
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, [*words.split(), "--out", "out"], catch_exceptions=False)
    assert said in result.stdout
    assert len(pd.read_csv(f"out/{table}.tsv", sep="\t")) >= 10


def test_stability_is_measured_and_written(toy, tmp_path):
    words = ["stability", bioaxes.run(**toy).record.id, "--refits", "1", "--out", str(tmp_path)]
    assert "8 of 8 axes have a stability above 0.8" in CliRunner().invoke(main, words).stdout
    assert pd.read_csv(tmp_path / "axes.tsv", sep="\t")["stability"].notna().all()
