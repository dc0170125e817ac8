import numpy as np
import pytest

from bioaxes.data.report import FileReport
from bioaxes.errors import BioaxesError, InputError
from bioaxes.similarity.bigrams import read_bigrams
from bioaxes.similarity.pair_files import read_valued_pairs
from bioaxes.similarity.running import run_similarity, score_pairs, train_similarity
from similarity.literal_similarity import Organism, go_id

CLEAN = [["A", "B", 0.5], ["A", "C", 1.25], ["B", "D", -2.0], ["C", "D", 0.0]]


def read(path, target=None):
    report = FileReport(role="pairs", file=path.name)
    return *read_valued_pairs(path, None, target, report), report


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A B 0.5\nA C 1.25\nB D -2\nC D 0\n", "value"),
        ("My pairs\n\ngene1;gene2;r\r\nA;B;0,5\r\nA;C;1,25\r\nB;D;-2\r\n;;\r\nC;D;0\r\n", "r"),
        ("x,y,z\nA,B,.5\nA,C,1.25\nB,D,-2e0\nC,D,0\nC,E,NA\n-,E,3\n", "z"),
        ('"","p","q","r"\n"1","A","B",0.5\n"2","A","C",1.25\n"3","B","D",-2\n"4","C","D",0\n', "r"),
        ("weight\tsource\ttarget\n0.5\tA\tB\n1.25\tA\tC\n-2\tB\tD\n0\tC\tD\n", "weight"),
    ],
)
def test_pairs_as_people_save_them(write, text, name):
    rows, found, report = read(write("pairs.txt", text))
    assert (rows.to_numpy().tolist(), found) == (CLEAN, name)
    assert report.rows == len(rows) + sum(entry.count for entry in report.dropped)


@pytest.mark.parametrize("labels", [("1", "0"), ("TRUE", "false"), ("1", "-1"), ("Yes", "No")])
def test_labels_in_any_spelling(write, labels):
    rows = [[7157, 4193, labels[0]], [7157, 672, labels[1]], [672, 580, labels[0]]]
    assert read(write("pairs.txt", rows))[0]["value"].tolist() == [1, 0, 1]


def test_the_value_column_can_be_chosen(write):
    path = write(
        "p.tsv", [["Protein_1", "Protein_2", "LRBS", "RRBS"], *([*r, r[2] / 2] for r in CLEAN)]
    )
    assert read(path)[1] == "LRBS"
    assert read(path)[2].notes[0].examples == ["RRBS"]
    assert read(path, "rrbs")[0]["value"].iloc[0] == read(path, "4")[0]["value"].iloc[0] == 0.25
    with pytest.raises(InputError, match="Choose --target from: LRBS, RRBS"):
        read(path, "blast")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([*CLEAN, ["A", "D", "high"]], "line 5: expected a number"),
        ([*CLEAN, ["A", "D", "1e99"]], "line 5: this value is too large"),
        ([[a, b, "bound" if v > 0 else "free"] for a, b, v in CLEAN], "Write labels as 1 and 0"),
        ([["gene1", "gene2", "label"], ["A", "B", ""], ["A", "C", ""]], "column label is empty"),
        (
            [[f"A{n}", f"A{n + 1}", ("on", "off", "odd")[n % 3]] for n in range(9)],
            "Write labels as 1 and 0",
        ),
        ([["EGF", "EGFR", "EGF"], ["TGFA", "ERBB2", "EGF"], ["IL6", "IL6R", "IL6"]], "--columns"),
        ([["A"], ["B"]], "two columns of genes"),
    ],
)
def test_faulty_pairs_name_their_fault(write, rows, message):
    with pytest.raises(InputError, match=message):
        read(write("pairs.txt", rows))


@pytest.mark.parametrize(
    "text",
    [
        "cell\tcycle\t12\nDNA\trepair\t5\nof\tcells\t70\n",
        "3|12|cell cycle\n2|5|DNA repair\n9|70|cell\n",
        "12 cell cycle\n5 DNA repair\n",
        "bigram,n\ncell cycle,12\nDNA repair,5\nthe cell,3\n",
    ],
)
def test_bigram_layouts(write, text):
    found = read_bigrams(write("bigrams.txt", text), FileReport(role="bigrams", file=""))
    assert found.to_numpy().tolist() == [["cell", "cycle", 12], ["dna", "repair", 5]]


def test_the_papers_lines_equal_a_table_whether_split_or_joined(tmp_path, write):
    organism = Organism(0)
    files = organism.write(tmp_path)
    parts = [
        "".join(
            f"S{g:03} g{g} {' '.join(go_id(t) for t in own if t % 3 == aspect)}\n"
            for g, own in enumerate(organism.terms_of)
        )
        for aspect in range(3)
    ]
    pairs = [(f"g{g}", f"g{g + 1}") for g in range(13)]
    expected = score_pairs(pairs, **files).table["score"]
    by_id = [(f"S{g:03}", other) for g, (_, other) in enumerate(pairs)]
    for lines in (
        [write(f"{n}.txt", part) for n, part in enumerate(parts)],
        write("all.txt", "".join(parts)),
    ):
        found = score_pairs(by_id, **files | {"annotations": lines}).table["score"]
        np.testing.assert_allclose(found, expected, atol=1e-6)
    with pytest.raises(InputError, match="no evidence codes"):
        score_pairs(pairs, iea="without", **files | {"annotations": lines})


def test_unknown_and_unannotated_genes_get_a_note_and_no_score(shipped):
    bare = np.delete(shipped.corpus.symbols, shipped.corpus.annotated)[0]
    pairs = [("tp53", 4193), ("TP53", "NOSUCH"), (bare, "TP53"), (None, "TP53")]
    for measure in "deepsimdef", "lin", "simgic":
        scored = score_pairs(pairs, run=shipped, measure=measure)
        assert scored.table["score"].isna().tolist() == [False, True, True, True]
        assert scored.table["note"].tolist()[:3] == [
            "",
            "unknown gene: NOSUCH",
            f"no annotation: {bare}",
        ]
        assert sum(n.count for n in scored.inputs[0].notes if n.unit == "pairs") == 3
        assert score_pairs(pairs[1:2], run=shipped, measure=measure).table["score"].isna().all()
    matrix = shipped.matrix(f"TP53 MDM2 NOSUCH {bare}")
    assert (len(matrix.values), matrix.unknown, matrix.unannotated) == (2, ["NOSUCH"], [bare])
    with pytest.raises(BioaxesError, match=f"{bare} has no annotation"):
        shipped.nearest(bare)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"network": None}, "Give --pairs or --network"),
        ({"pairs": "x"}, "not both"),
        ({"aspect": "CC"}, "no CC terms, only BP"),
        ({"folds": 20}, "Lower --folds"),
        ({"target": "3"}, "--target names a column"),
        ({"evidence": "XYZ"}, "--evidence cannot be"),
        ({"fold": 3}, "no setting 'fold'"),
    ],
)
def test_settings_that_do_not_fit_are_refused(toy, toy_files, options, message):
    with pytest.raises(BioaxesError, match=message):
        train_similarity(**toy_files | {"network": toy["network"]} | options)


def test_files_that_do_not_fit_are_refused(toy_files, write):
    with pytest.raises(InputError, match="none of its pairs has two annotated genes"):
        train_similarity(**toy_files, pairs=write("pairs.txt", CLEAN))
    loop = toy_files["ontology"].read_text("utf-8").replace("GO:0000100\n\n", "GO:0000300\n\n", 1)
    with pytest.raises(BioaxesError, match="form a cycle"):
        run_similarity(goal="prepare", **toy_files | {"ontology": write("loop.obo", loop)})
    sets = write("sets.txt", [["gene", "term"], ["toy1", "glycolysis"]])
    with pytest.raises(InputError, match="needs GO annotations"):
        run_similarity(goal="prepare", **toy_files | {"annotations": sets})
