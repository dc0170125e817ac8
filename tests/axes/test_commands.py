import pandas as pd
import pytest
from click.testing import CliRunner

import bioaxes
from bioaxes_dashboard.main import main


@pytest.mark.parametrize(
    ("words", "table", "said"),
    [
        ("themes human", "themes", "RNA splicing (9"),
        ("genes human list.txt", "terms", "not recognised  [nonesuch]"),
        ("gene human KIAA1143 --method axes", "suggestions", "RNA splicing"),
        ("term human GO:0008380", "axes", "Spliceosomal snRNP complex"),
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


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("hits.tsv", "genes human hits.tsv --out ."),
        ("pairs.tsv", "similarity score --pairs pairs.tsv --measure simui --out ."),
        ("hits.tsv", "export human hits --genes hits.tsv --out hits.tsv"),
    ],
)
def test_no_output_replaces_an_input(file, words, write, tmp_path, monkeypatch):
    given = write(file, "PSMA1\tPSMA2\nPSMB1\tPSMA2\n")
    monkeypatch.chdir(tmp_path)
    assert "is one of the inputs" in CliRunner().invoke(main, words.split()).stderr
    assert given.read_bytes() == b"PSMA1\tPSMA2\nPSMB1\tPSMA2\n"


def test_a_runs_tables_replace_none_of_its_inputs(toy, write, tmp_path):
    genes = write("genes.tsv", toy["genes"].read_bytes())
    with pytest.raises(bioaxes.BioaxesError, match=r"genes\.tsv is one of the inputs"):
        bioaxes.write_tables(bioaxes.run(**toy | {"genes": genes}), tmp_path)
    assert genes.read_bytes() == toy["genes"].read_bytes()
    assert not (tmp_path / "axes.tsv").exists()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("export human hits --genes PSMA1,nonesuch --format TSV", "not recognised  [nonesuch]"),
        ("similarity score Trp53, MT-CO1 --measure simui", "MT-CO1 → COX1"),
        ("similarity score TP53 MDM2 --out scores.csv", "ends in .tsv or .xlsx"),
        ("themes human --out themes.tsv", "names a file"),
    ],
)
def test_what_was_changed_or_refused_is_said(words, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert said in CliRunner().invoke(main, words.split(), catch_exceptions=False).stderr
