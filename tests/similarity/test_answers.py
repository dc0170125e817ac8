"""What a biologist is told: the most similar genes, what two share, and why a gene has no score."""

import numpy as np
import pytest

from bioaxes.arrays import row_members
from bioaxes.errors import SettingError
from bioaxes.similarity.genes import over_aspects
from bioaxes.similarity.running import run_similarity, score_pairs
from similarity.literal_similarity import Organism


def test_a_missing_aspect_never_raises_a_score():
    scores = np.random.default_rng(0).random((3, 50))
    for aspect in range(3):
        fewer = scores.copy()
        fewer[aspect] = np.nan
        assert (over_aspects(list(fewer)) <= over_aspects(list(scores))).all()
    assert np.isnan(over_aspects([np.array([np.nan])] * 3)).all()


@pytest.mark.parametrize("measure", ["lin", "resnik", "wang"])
def test_barely_annotated_genes_do_not_lead(shipped, measure):
    nearest = shipped.nearest("BRCA1", measure=measure).head(20)
    assert {"BARD1", "BRCA2", "RAD51"} <= {*nearest["symbol"]}
    assert nearest["terms"].min() > 5
    score = shipped.score("BRCA1", nearest["symbol"].iloc[0], measure=measure, combine="weighted")
    assert score == pytest.approx(nearest["score"].iloc[0])


def test_the_model_does_not_give_unrelated_genes_the_same_hubs(shipped):
    first, second = (shipped.nearest(gene).head(10) for gene in ("L3HYPDH", "PRR27"))
    assert len({*first["symbol"]} & {*second["symbol"]}) <= 2
    assert first["score"].iloc[0] == pytest.approx(
        shipped.score("L3HYPDH", first["symbol"].iloc[0]), abs=1e-5
    )


def test_ties_are_broken_by_overlap_and_the_rest_are_marked(shipped):
    nearest = shipped.nearest("MCM2", measure="lin", combine="max", aspect="CC")
    overlap = shipped.nearest("MCM2", measure="simgic", aspect="CC")["score"][nearest.index]
    assert (nearest["score"] == 1).sum() > 1000
    keys = list(zip(-nearest["score"], -overlap, strict=True))
    assert keys == sorted(keys)
    first_places = {key: place for place, key in reversed(list(enumerate(keys, 1)))}
    assert nearest["rank"].tolist() == [first_places[key] for key in keys]
    assert nearest["tied"].equals(nearest["rank"].duplicated(keep=False))


def test_an_explanation_leads_with_what_the_genes_share(shipped):
    leading = shipped.shared("BRCA1", "BRCA2").iloc[0]
    assert leading["name"] == "DNA repair"
    assert leading["both_terms"].startswith("double-strand break repair via homologous")
    for measure in "deepsimdef", "lin", "simgic":
        first = shipped.explain("BRCA1", "BRCA2", measure=measure).iloc[0]
        assert first["shared"] == "DNA repair"
        assert "double-strand break repair" in first["name"]


def test_shared_functions_lie_above_both_genes_and_count_each_term_once(tmp_path):
    run = run_similarity(goal="prepare", **Organism(1).write(tmp_path))
    corpus = run.corpus
    names, above = corpus.terms["name"], corpus.annotations.measures.hierarchy.ancestors
    row_of, found = {name: row for row, name in names.items()}, 0
    for other in range(1, 14):
        table = run.shared("g0", f"g{other}")
        assert table["term"].equals(run.shared(f"g{other}", "g0")["term"])
        for gene, side in ("g0", "gene"), (f"g{other}", "other"):
            direct = row_members(corpus.annotations.direct, corpus.index.find(gene)[0])
            listed = table.assign(own=table[f"{side}_terms"].str.split("; ")).explode("own")
            assert listed["own"].is_unique
            assert len(listed) == table[f"{side}_count"].sum()
            for name, own in listed[["name", "own"]].to_numpy():
                assert row_of[own] in direct
                assert above[row_of[own], row_of[name]]
        found += len(table)
    assert found > 13


@pytest.mark.parametrize(
    ("name", "message", "note"),
    [
        ("MALAT1", "MALAT1 is a real gene, but has no annotation", "a real gene with no annot"),
        ("PD1", r"Give PDCD1 \(programmed cell death 1\), SNCA", "PD1 (PDCD1, SNCA or SPATA2)"),
        ("p21", "Several genes are called 'p21'. Give CDKN1A", "several genes have this name"),
        ("NOSUCH", "no gene 'NOSUCH'", "unknown gene: NOSUCH"),
    ],
)
def test_a_gene_without_a_score_gets_its_reason(shipped, name, message, note):
    with pytest.raises(SettingError, match=message):
        shipped.nearest(name)
    assert note in score_pairs([("TP53", name)], run=shipped).table["note"].item()


def test_a_list_tells_these_reasons_apart(shipped):
    matrix = shipped.matrix("TP53 MDM2 MALAT1 PD1 NOSUCH")
    assert (matrix.unknown, matrix.unannotated) == (["NOSUCH"], ["MALAT1"])
    assert matrix.ambiguous == ["PD1 (PDCD1, SNCA or SPATA2)"]
