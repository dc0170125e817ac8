import numpy as np
import pytest
from scipy import sparse

import bioaxes
from bioaxes.axes import suggestions
from bioaxes.axes.profiles import precision_table
from bioaxes.errors import BioaxesError


def test_the_methods_score_as_their_definitions_say():
    rng = np.random.default_rng(0)
    upper = np.triu(rng.random((40, 40)) < 0.2, 1)
    edges, members, embedding = upper | upper.T, rng.random((6, 40)) < 0.15, rng.random((40, 5))
    voters = suggestions.Voters(*map(sparse.csr_array, (members, edges, embedding)))
    scores, known = voters.scores(np.arange(40)), members.any(axis=0)
    step = edges / np.sqrt(np.outer(edges.sum(axis=0), edges.sum(axis=0)))
    walks = sum(0.7**n * np.linalg.matrix_power(step, n) for n in (1, 2, 3)) * (1 - np.eye(40))
    along = embedding**2 / (embedding**2).sum(axis=1, keepdims=True)
    for gene, (term, has) in ((g, t) for g in range(40) for t in enumerate(members)):
        on_axes = along[has].sum(axis=0) / (along[known].sum(axis=0) + 1)
        literal = {
            "axes": along[gene] @ on_axes,
            "neighbours": edges[gene, has].sum() / (edges[gene, known].sum() + 1),
            "propagation": walks[gene, has].sum() / walks[gene, known].sum(),
        }
        assert {name: scores[name][term, gene] for name in scores} == pytest.approx(literal, 1e-4)


def test_hidden_terms_do_not_leak_into_the_measurement(human):
    """With terms dealt at random, nothing can beat suggesting the commonest ones by much."""
    genes = np.random.default_rng(0).permutation(len(human.genes))[:3000]
    members = human.dataset.term_genes[:, genes[::-1]]
    adjacency = human.dataset.adjacency[genes][:, genes]
    found = suggestions.measure_precision(members, adjacency, human.coordinates[genes], seed=0)
    assert max(m["precision"] for m in found["methods"].values()) < 0.06


def test_an_unannotated_splicing_factor_gets_splicing_from_the_best_method(human):
    found, measured = bioaxes.gene_profile(human, "kiaa1143"), precision_table(human)
    assert found.terms.empty
    assert found.axes.index[0] == found.gene["axis"]
    assert found.method == measured["method"][measured["precision"].idxmax()]
    assert measured["precision"].min() > 2 * human.suggestion_test["commonest_terms_precision"]
    assert "RNA splicing" in found.suggestions["name"].head(3).tolist()
    assert found.suggestions["precision"].is_monotonic_decreasing


@pytest.mark.parametrize("method", suggestions.METHODS)
def test_known_terms_are_not_suggested(human, method):
    found = bioaxes.gene_profile(human, "7157", method=method)
    assert len(found.suggestions) == 10
    assert not found.suggestions["term"].isin(found.terms["term"]).any()


def test_a_terms_profile_peaks_where_the_association_test_put_it(human):
    for term in human.terms.sample(10, random_state=0).to_dict("records"):
        found = bioaxes.term_profile(human, term["name"].upper())
        best = found.axes.iloc[0]
        assert (best["axis"], best["genes"]) == (term["best_axis"], term["genes_on_axis"])
        assert best["coordinate"] == pytest.approx(term["coordinate"], 1e-4)
        assert len(found.genes) == term["genes"]
        own = human.members[human.members["gene"].isin(found.genes["gene"])]
        ranked = own.set_index("axis").loc[found.axes.query("members > 0").index]
        first = ranked.reset_index(names="axis").drop_duplicates("gene")
        leading = found.genes.head(len(first))
        assert leading["member_of"].tolist() == first["axis"].tolist()
        assert {*leading["gene"]} == {*first["gene"]}
        assert found.genes["member_of"].count() == len(first)


def test_a_genes_profile_lists_all_its_memberships_before_the_axes_near_it(human):
    own = human.members.query("symbol == 'RPL4'").set_index("axis")["weight"]
    axes = bioaxes.gene_profile(human, "RPL4").axes
    assert axes["member"].tolist() == [True] * len(own) + [False] * (len(axes) - len(own))
    assert 1 < len(own) < len(axes)
    assert axes["weight"].dropna().to_dict() == own.to_dict()


@pytest.mark.parametrize("ask", [bioaxes.gene_profile, bioaxes.term_profile])
def test_an_unknown_name_is_refused(human, ask):
    with pytest.raises(BioaxesError, match="'nonesuch'"):
        ask(human, "nonesuch")
