from functools import partial

import numpy as np
import pytest
from goatools.obo_parser import GODag
from goatools.semantic import TermCounts, lin_sim
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from axes.literal_axes import literal_lin
from bioaxes.arrays import incidence
from bioaxes.data.ontology import read_ontology
from bioaxes.semantics.lin import jaccard, lin, mean_over_pairs


def random_ontology(folder, seed, terms, roots=2):
    rng = np.random.default_rng(seed)
    parents = [sorted(set(rng.integers(t, size=2))) if t >= roots else [] for t in range(terms)]
    text = "format-version: 1.2\n\n" + "".join(
        f"[Term]\nid: GO:{term + 8150:07}\nname: t\nnamespace: biological_process\n"
        + "".join(f"is_a: GO:{parent + 8150:07} ! t\n" for parent in own)
        + "\n"
        for term, own in enumerate(parents)
    )
    (folder / "go.obo").write_text(text, "utf-8")
    return parents, read_ontology(folder / "go.obo")


@settings(max_examples=15, deadline=None, derandomize=True)
@given(seed=st.integers(0, 999), terms=st.integers(2, 25), roots=st.integers(1, 3))
def test_lin_equals_the_literal_version(tmp_path_factory, seed, terms, roots):
    parents, ontology = random_ontology(tmp_path_factory.mktemp("go"), seed, terms, roots)
    measure = partial(lin, ontology.ancestors, ontology.structural_information())
    literal, every = literal_lin(parents), np.arange(terms)
    np.testing.assert_allclose(measure(every, every), literal, atol=1e-6)
    np.testing.assert_allclose(measure(every[::2], every[::-3]), literal[::2, ::-3], atol=1e-6)
    mean = literal[np.triu_indices(terms, 1)].mean()
    assert mean_over_pairs(measure, terms, block=7) == pytest.approx(mean, abs=1e-6)


def test_lin_from_annotations_equals_goatools(tmp_path):
    _, ontology = random_ontology(tmp_path, seed=0, terms=30, roots=1)
    terms = np.r_[np.arange(30), np.random.default_rng(0).integers(30, size=70)]
    ids, dag = ontology.terms["term"], GODag(str(tmp_path / "go.obo"), prt=None)
    counts = TermCounts(dag, {gene: {ids[term]} for gene, term in enumerate(terms)})
    information = ontology.annotation_information(incidence(range(100), terms, (100, 30)))
    theirs = [[lin_sim(a, b, dag, counts) for b in ids[1:]] for a in ids[1:]]
    ours = lin(ontology.ancestors, information, np.arange(1, 30), np.arange(1, 30))
    np.testing.assert_allclose(ours, theirs, atol=1e-6)


def test_unannotated_terms_keep_lin_between_0_and_1(tmp_path):
    _, ontology = random_ontology(tmp_path, seed=1, terms=30)
    information = ontology.annotation_information(incidence(range(3), [5, 9, 9], (3, 30)))
    matrix = lin(ontology.ancestors, information, np.arange(30), np.arange(30))
    assert (matrix.min(), matrix.max()) == (0, 1)
    assert (matrix.diagonal() == 1).all()


@pytest.fixture(scope="module")
def go_lin(go):
    def between(*digits):
        rows = np.array([go.position[f"GO:{number}"] for number in digits])
        return lin(go.ancestors, go.structural_information(), rows, rows)

    return between


def test_the_papers_values(go_lin):
    assert go_lin("0033624", "0032487")[0, 1] == pytest.approx(0.157, abs=0.001)
    assert go_lin("0044528", "0006891")[0, 1] == pytest.approx(0.045, abs=0.001)
    axis_116 = go_lin("0006361", "0036369", "1905524", "0030901")
    assert axis_116[np.triu_indices(3, 1)].mean() == pytest.approx(0.268, abs=0.001)
    assert axis_116[3, :3].mean() == pytest.approx(0.050, abs=0.001)


def test_terms_of_different_aspects_score_0(go_lin):
    assert go_lin("0006281", "0003677")[0, 1] == 0


def test_gene_overlap():
    members = sparse.csr_array(np.array([[1, 1, 1, 0], [0, 1, 1, 1]], bool))
    assert jaccard(members, np.arange(2), np.arange(2)).tolist() == [[1, 0.5], [0.5, 1]]
