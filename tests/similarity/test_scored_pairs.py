"""A file of pairs comes back with its own columns, in its own order."""

import io

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import bioaxes
from bioaxes.errors import BioaxesError
from bioaxes.similarity import items
from bioaxes.similarity.running import run_similarity, score_pairs

ROWS = [
    ["id", "bait", "prey", "log2 FC", "score", "strand"],
    ["007", "TP53", "MDM2", "-1.50", "0.123456789012", "+"],
    ["008", "NOSUCH", "TP53", "NA", "1e-300", "-"],
    ["009", "MCM2", "MCM3", "2", "999", "+"],
    ["007", "TP53", "MDM2", "-1.50", "0.123456789012", "+"],
]


def cells(content):
    return [line.split("\t") for line in content.decode().splitlines()]


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_every_cell_comes_back_as_it_was_written(shipped, write, separator):
    path = write("pairs.txt", "".join(separator.join(row) + "\r\n" for row in ROWS))
    scored = score_pairs(path, run=shipped)
    header, *rows = cells(scored.as_tsv())
    assert [row[:6] for row in rows] == ROWS[1:]
    assert header == [*ROWS[0][:4], "given_score", "strand", "gene_a", "gene_b", "score", "note"]
    assert scored.table["score"].isna().tolist() == [False, True, False, False]
    assert scored.table["score"][2] == pytest.approx(shipped.score("MCM2", "MCM3"))

    sheet = CalamineWorkbook.from_filelike(io.BytesIO(scored.as_xlsx()))
    first = sheet.get_sheet_by_index(0, load_merged_cells=False).to_python()[1]
    assert first[:5] == ["007", "TP53", "MDM2", -1.5, 0.123456789012]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("TP53\tMDM2\t\t\nMCM2\tMCM3\t\t\n", ["gene_a", "gene_b"]),
        ("7157\t4193\t1\n4171\t4172\t0\n7157\t672\t1\n", ["gene_a", "gene_b", "column_3"]),
        ("gene_a,gene_b,x,x\nTP53,MDM2,1,2\nMCM2,MCM3\n", ["gene_a", "gene_b", "x", "x_4"]),
        (
            "gene_a,gene_b,score,note\nTP53,MDM2,1,\nMCM2,MCM3,1,\n",
            ["gene_a", "gene_b", "given_score", "given_note"],
        ),
    ],
)
def test_columns_without_a_name_of_their_own(shipped, write, text, expected):
    table = score_pairs(write("pairs.txt", text), run=shipped).table
    assert table.columns.tolist() == [*expected, "score", "note"]
    assert table["score"].notna().all()


def test_a_formula_stays_text_and_a_table_keeps_its_columns(shipped, write):
    path = write("pairs.tsv", "gene1\tgene2\tremark\nTP53\tMDM2\t=1+1\nMCM2\tMCM3\t-2+3\n")
    written = cells(score_pairs(path, run=shipped).as_tsv())
    assert [row[2] for row in written] == ["remark", "'=1+1", "'-2+3"]
    given = pd.DataFrame({"x": [7157], "y": [4193], "weight": [0.5]}, index=[9])
    table = score_pairs(given, run=shipped).table
    assert table.iloc[0, :5].tolist() == [7157, 4193, 0.5, "7157", "4193"]


def test_several_measures_side_by_side(shipped, write, tmp_path, monkeypatch):
    path = write("pairs.tsv", ROWS)
    asked = {"pairs": path, "measures": "deepsimdef, Lin,simgic", "aspect": "BP"}
    table = pd.read_csv(bioaxes.save(shipped, "pairs", tmp_path / "out", **asked), sep="\t")
    assert table.columns.tolist() == [*ROWS[0], "deepsimdef", "lin_bma_BP", "simgic_BP", "note"]
    expected = score_pairs(path, run=shipped, measure="lin", aspect="BP").table["score"]
    assert table["lin_bma_BP"].tolist() == pytest.approx(expected.tolist(), abs=1e-5, nan_ok=True)

    monkeypatch.setattr(items, "MOST_UPLOADED_PAIRS", 3)
    with pytest.raises(BioaxesError, match="has 4 pairs, and the limit here is 3"):
        bioaxes.save(shipped, "pairs", tmp_path / "out", pairs=path)


def test_a_run_without_training_does_not_pass_over_pairs(toy, toy_files):
    with pytest.raises(BioaxesError, match="--pairs would not be read"):
        run_similarity(goal="prepare", **toy_files, pairs=toy["network"])
