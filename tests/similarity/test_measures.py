from itertools import product

import numpy as np
import pandas as pd
import pytest
from goatools.obo_parser import GODag
from goatools.semsim.termwise.wang import SsWang
from scipy import sparse

from bioaxes.axes.figures.heatmap import lin_heatmap
from bioaxes.axes.term_similarity import _measures, axis_similarity
from bioaxes.bundle import Bundle, encode
from bioaxes.compact_arrays import squeezed, unsqueezed
from bioaxes.errors import SettingError
from bioaxes.figures.style import Style
from bioaxes.row_operations import max_by_row
from bioaxes.semantics.measure_names import IN_NATS, TERM_MEASURES
from bioaxes.similarity import genes as gene_measures
from bioaxes.similarity import queries
from bioaxes.similarity.corpus import Corpus
from bioaxes.similarity.running import run_similarity
from bioaxes.similarity.scoring import Scorer
from bioaxes.similarity.settings import COMBINATIONS, SET_MEASURES, Method
from similarity.literal_similarity import NAMESPACES, WORDS, Organism, go_id


def prepared(organism, folder, **options):
    run = run_similarity(goal="prepare", **organism.write(folder), **options)
    return run, np.array([run.corpus.index.find(f"g{g}")[0] for g in range(len(organism.terms_of))])


def test_lists_and_grids_equal_the_literal_measures(tmp_path, monkeypatch):
    monkeypatch.setattr(gene_measures, "_CELLS_AT_ONCE", 100)
    monkeypatch.setattr("bioaxes.semantics.term_measures._GRASM_CELLS", 20)
    organism = Organism(0, genes=10)
    run, rows = prepared(organism, tmp_path)
    pairs = list(product(range(len(rows)), repeat=2))
    methods = [*product(TERM_MEASURES.keys() - {"simdef"}, COMBINATIONS)]
    for measure, combine in [*methods, *product(SET_MEASURES, ["bma"])]:
        literal = pd.DataFrame(
            {
                a: [organism.of_genes(measure, combine, a, *pair) for pair in pairs]
                for a in NAMESPACES
            }
        )
        literal["score"] = literal.sum(axis=1, min_count=1) / 3
        assert literal.isna().any(axis=None)
        scorer = run.scorer(measure=measure, combine=combine)
        for found in scorer.pairs(*rows[np.array(pairs).T]), scorer.grid(rows, rows):
            for name, expected in literal.items():
                np.testing.assert_allclose(
                    found[name].ravel(), expected, atol=1e-5, err_msg=measure
                )


def test_wang_equals_that_of_goatools(tmp_path):
    organism = Organism(6, terms=90, genes=40)
    run, _ = prepared(organism, tmp_path)
    graph = GODag(str(tmp_path / "ontology.txt"), optional_attrs={"relationship"}, prt=None)
    ids = run.corpus.terms["term"].tolist()
    theirs, rows = SsWang(ids, graph, {"part_of"}), np.arange(len(ids))
    expected = [[theirs.get_sim(s, t) for t in ids] for s in ids]
    found = run.corpus.annotations.measures.matrix("wang", rows, rows)
    np.testing.assert_allclose(found, expected, atol=1e-6)


def test_wang_in_a_run_that_did_not_keep_the_kinds_of_link(tmp_path):
    run, rows = prepared(Organism(6), tmp_path)
    arrays = unsqueezed(run.bundle.arrays("annotations.npz"))
    del arrays["is_a"]
    earlier = run.bundle | Bundle(encode({"annotations.npz": squeezed(arrays)}))
    found = Scorer(Corpus(earlier), None, Method(measure="wang")).grid(rows, rows)
    expected = run.scorer(measure="wang").grid(rows, rows)
    np.testing.assert_array_equal(found["score"], expected["score"])

    (tmp_path / "ontology.txt").unlink()
    scorer = Scorer(Corpus(earlier), None, Method(measure="wang"))
    assert {*queries.every_measure(scorer, *rows[:2])["measure"]} >= {"lin", "simdef"}
    with pytest.raises(SettingError, match="needs this run's ontology file"):
        scorer.grid(rows, rows)


def test_without_iea_the_information_is_counted_again(tmp_path):
    organism = Organism(3)
    run, rows = prepared(organism, tmp_path)
    filtered, _ = prepared(organism, tmp_path, iea="without")
    organism.terms_of = [
        [t for t in own if (g, t) not in organism.electronic]
        for g, own in enumerate(organism.terms_of)
    ]
    literal = [
        [organism.of_genes("resnik", "bma", "BP", a, b) for b in range(14)] for a in range(14)
    ]
    for scorer in (
        run.scorer(measure="resnik", aspect="BP", iea="without"),
        filtered.scorer(measure="resnik", aspect="bp"),
    ):
        np.testing.assert_allclose(scorer.grid(rows, rows)["score"], literal, atol=1e-5)
        assert "without IEA" in scorer.description


def test_is_a_alone_leaves_part_of_out(tmp_path):
    organism = Organism(4)
    run, rows = prepared(organism, tmp_path, relations="is_a")
    organism.parents = [own[:1] for own in organism.parents]
    literal = [organism.of_genes("lin", "bma", "MF", 0, b) for b in range(14)]
    found = run.scorer(measure="lin", aspect="MF").grid(rows[:1], rows)["score"][0]
    np.testing.assert_allclose(found, literal, atol=1e-5)


def test_pretraining_on_bigrams_equals_the_literal_steps(tmp_path, write):
    organism, rng = Organism(5), np.random.default_rng(0)
    bigrams = {(a, b): int(rng.integers(1, 900)) for a, b in product(WORDS, [*WORDS[:6], "zinc"])}
    lines = [[f"{a.upper()} {b}", count] for (a, b), count in bigrams.items()]
    run, _ = prepared(organism, tmp_path, bigrams=write("b.tsv", [*lines, ["the lipid", 9999]]))
    assert run.inputs[-1].dropped[0].count == 1

    second_order, definitions = organism.second_order(bigrams), run.corpus.definitions
    unit, every = second_order / np.linalg.norm(second_order, axis=1)[:, None], np.arange(45)
    np.testing.assert_allclose(definitions.cosines(every, every), unit @ unit.T, atol=1e-5)
    np.testing.assert_allclose(definitions.cosines(every, every[:3]), unit @ unit[:3].T, atol=1e-5)

    shares = (second_order + 1) / (second_order + 1).sum()
    ppmi = np.maximum(np.log10(shares / np.outer(shares.sum(axis=1), shares.sum(axis=0))), 0)
    u, sigma, _ = np.linalg.svd(ppmi, full_matrices=False)
    table = run.term_embeddings().set_index("term").select_dtypes("number")
    own = [[go_id(t) for t in every].index(term) for term in table.index]
    np.testing.assert_allclose(table.iloc[:, :5].abs(), np.abs(u * sigma)[own, :5], atol=2e-4)


def test_max_by_row_equals_a_loop():
    rng = np.random.default_rng(0)
    members, values = rng.random((30, 9)) < 0.2, rng.normal(size=(9, 4))
    expected = [values[row].max(axis=0) if row.any() else [-9] * 4 for row in members]
    np.testing.assert_array_equal(max_by_row(sparse.csr_array(members), values, -9), expected)


def test_human_scores_are_symmetric_bounded_and_explained(shipped):
    genes = "MCM2 MCM3 PSMA1 PSMB5 RPL5 RPL11"
    for measure in "deepsimdef", *TERM_MEASURES, *SET_MEASURES:
        values = shipped.matrix(genes, measure=measure).values
        assert values.min(axis=None) >= 0
        assert measure in IN_NATS or values.max(axis=None) <= 1
        assert values.loc["MCM2", "MCM3"] > values.loc["MCM2", "RPL5"]
        there, back = (
            shipped.score(*two, measure=measure) for two in (genes.split()[:2], ("MCM3", "MCM2"))
        )
        assert there == pytest.approx(back, abs=1e-5) == values.loc["MCM2", "MCM3"]
        assert "MCM complex" in shipped.explain("MCM2", "MCM3", measure=measure)["name"].tolist()
    table = shipped.every_measure("MCM2", "RPL5").set_index(["measure", "combine"])
    assert table["CC"]["aic", "avg"] == shipped.score(
        "MCM2", "RPL5", measure="aic", combine="avg", aspect="CC"
    )
    assert table["all"]["simgic", ""] == pytest.approx(
        shipped.score("MCM2", "RPL5", measure="simgic")
    )


def test_nearest_genes_and_terms_make_sense(shipped):
    for measure in "deepsimdef", "lin":
        nearest = shipped.nearest("MCM2", measure=measure)
        assert nearest["symbol"].head(10).str.fullmatch(r"MCM[3-7]").sum() >= 4
        assert nearest["lift" if measure == "deepsimdef" else "score"].is_monotonic_decreasing
    assert shipped.nearest_terms("go_45292")["name"].head(5).str.contains("splic").all()
    assert shipped.nearest_terms("Telomere maintenance")["name"].head(3).str.contains("telom").all()


def test_an_axis_heatmap_takes_every_term_measure(human):
    axis = int(human.axes[human.axes["terms"].between(8, 20)].index[0])
    measures, positions = _measures(human)
    own = positions[human.heatmap(axis)[0]]
    by_lin = human.similarity(axis)
    np.testing.assert_allclose(measures.matrix("lin", own, own), by_lin, atol=1e-6)
    for measure, title in TERM_MEASURES.items():
        values = axis_similarity(human, axis, measure)
        assert {*values.index} == {*by_lin.index}
        assert (
            np.corrcoef(values.loc[by_lin.index, by_lin.index].stack(), by_lin.stack())[0, 1] > 0.3
        )
        chart = lin_heatmap(human, axis, Style(), measure=measure)
        assert chart.caption.startswith(title)
        assert chart.layout["coloraxis"]["cmax"] >= values.max(axis=None) - 1e-6
    with pytest.raises(SettingError, match="Choose from resnik, lin"):
        axis_similarity(human, axis, "simgic")
