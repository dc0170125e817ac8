"""The fast method against the literal one, on small random networks."""

from dataclasses import dataclass

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from bioaxes.arrays import row_members
from bioaxes.errors import SettingError
from bioaxes.facets.distances import UNRELATED, ontology_distances, overlap_distances
from bioaxes.facets.iteration import Search
from bioaxes.facets.measures import Pairs, coverage_table, match_scores
from bioaxes.facets.naming import facet_keywords
from bioaxes.facets.settings import FacetsSettings
from bioaxes.facets.starts import run_starts
from facets import literal_facets as literal

GENES, TERMS = 45, 30


def as_matrix(sets, genes=GENES):
    return sparse.csr_array(np.array([[g in own for g in range(genes)] for own in sets]))


@dataclass
class Case:
    upward: nx.DiGraph
    found: list
    search: Search

    def as_sets(self, selection):
        candidates = self.search.candidates
        return [
            [
                (candidates.term[row], set(row_members(candidates.genes, row)))
                for row in selection.modules[selection.facet == facet]
            ]
            for facet in range(self.search.settings.facets)
        ]


def random_case(seed, **settings):
    rng = np.random.default_rng(seed)
    graph = nx.gnp_random_graph(GENES, rng.uniform(0.1, 0.35), seed=seed)
    upward = nx.DiGraph(
        (t, int(p)) for t in range(1, TERMS) for p in rng.choice(t, rng.integers(1, 3))
    )
    term_genes = [set() for _ in range(TERMS)]
    for term in range(TERMS):
        genes = rng.choice(GENES, rng.integers(2, 8)).tolist()
        for above in {term} | nx.descendants(upward, term):
            term_genes[above].update(genes)
    parents = nx.to_scipy_sparse_array(upward, range(TERMS), bool)
    search = Search(
        nx.to_scipy_sparse_array(graph, dtype=bool),
        as_matrix(term_genes),
        lambda first, second: ontology_distances(parents, first, second),
        FacetsSettings(**{"facets": 3, "module_size": 10} | settings),
    )
    return Case(upward, literal.candidates(graph, term_genes), search)


def plain(facets):
    return [[(module.term, set(module.genes)) for module in facet] for facet in facets]


@pytest.mark.parametrize("seed", range(8))
def test_each_step_is_the_literal_one(seed):
    unusual = {"budget": 1.5, "module_cost": 0.5, "penalty": 2, "function_weight": 0.3}
    case = random_case(seed, **(unusual if seed % 2 else {}))
    search, found, settings = case.search, case.found, case.search.settings
    assert search.found.term.tolist() == [c.term for c in found]
    assert (search.found.genes != as_matrix([c.genes for c in found])).nnz == 0
    assert search.found.edges.tolist() == [len(c.edges) for c in found]
    assert search.found.specificity.tolist() == [c.specificity for c in found]
    fuse = literal.decompose(found, dict.fromkeys(range(TERMS), 0), 1, settings)
    assert case.as_sets(search.fuse)[0] == plain(fuse)[0] != []

    bundles = np.random.default_rng(seed).integers(0, 3, len(search.terms))
    for _ in range(3):
        selection = search.decompose(bundles)
        facets = literal.decompose(
            found, dict(zip(search.terms, bundles, strict=True)), 3, settings
        )
        assert case.as_sets(selection) == plain(facets)
        expected = literal.orthogonality(facets, case.upward, settings)
        assert search.orthogonality(selection) == pytest.approx(expected)
        bundles = search.term_distances(selection).argmin(axis=1)
        assert bundles.tolist() == [
            *literal.reassign(found, facets, case.upward, settings).values()
        ]


@pytest.mark.parametrize("seed", range(4))
def test_the_best_start_is_kept_and_its_modules_come_from_its_bundles(seed):
    search = random_case(seed, starts=4, tolerance=1).search
    starts = run_starts(search)
    table, best = starts.table, starts.best
    kept = table[table["kept"]].iloc[0]
    assert kept["objective"] == table["objective"][table["facets"] == 3].max()
    assert (kept["agreement"], kept["same_terms"], best.filled) == (1, 1, 3)
    assert (best.bundles[search.term_of[best.selection.modules]] == best.selection.facet).all()
    assert (best.selection.profit > 0).all()
    assert best.converged == (best.moved[-1] == 0)
    assert starts.rounds.groupby("start").size().tolist() == table["rounds"].tolist()
    assert table.equals(run_starts(search).table)


def test_a_start_stops_at_the_round_limit():
    start = random_case(0, max_rounds=1).search.start(np.random.default_rng(0))
    assert (len(start.objectives), start.moved, start.converged) == (1, [], False)


def test_an_empty_facet_takes_the_module_that_fits_worst():
    search = random_case(1).search
    refilled = search.refilled(search.fuse)
    assert np.bincount(refilled.facet).tolist() == [len(search.fuse.modules) - 2, 1, 1]
    misfit = search.term_distances(search.fuse)[search.term_of[search.fuse.modules], 0]
    assert refilled.facet[misfit.argmax()] == 1


def test_modules_that_cannot_pay_give_a_clear_error():
    with pytest.raises(SettingError, match=r"Too few annotated modules for 3 facets.*0 modules"):
        run_starts(random_case(0, module_cost=1000).search)


def test_distances_in_go(go):
    rows = np.random.default_rng(0).choice(
        np.flatnonzero(go.terms["namespace"] == "biological_process"), 40
    )
    reached = go.propagate(sparse.eye_array(len(go.terms), dtype=bool, format="csr")[rows])
    upward = nx.DiGraph(
        (term, parent)
        for term in set(reached.indices)
        for parent in row_members(go.inherits_from, term)
    )
    expected = [[literal.functional_distance(upward, a, b) for b in rows[20:]] for a in rows]
    assert ontology_distances(go.inherits_from, rows, rows[20:]).tolist() == expected


def test_separate_trees_meet_above_their_roots():
    parents, rows = as_matrix([set(), {0}, set()], 3), np.arange(3)
    assert ontology_distances(parents, rows, rows).tolist() == [[0, 1, 2], [1, 0, 3], [2, 3, 0]]


def test_gene_sets_are_as_far_apart_as_their_genes():
    sets, rows = as_matrix([{0, 1, 2, 3}, {2, 3, 4, 5}, {9}]), np.arange(3)
    assert overlap_distances(sets, rows[:1], rows).tolist() == [[0, UNRELATED / 2, UNRELATED]]


@pytest.mark.parametrize("seed", range(5))
def test_the_jaccard_index_counts_pairs(seed):
    rng = np.random.default_rng(seed)
    first, second = ([set(rng.choice(GENES, rng.integers(1, 15))) for _ in range(6)] for _ in "ab")
    pairs = Pairs(as_matrix(first)), Pairs(as_matrix(second))
    assert pairs[0].jaccard(pairs[1]) == pytest.approx(literal.jaccard(first, second))
    assert pairs[0].jaccard(pairs[0]) == 1
    assert Pairs(as_matrix([{1}])).jaccard(Pairs(as_matrix([{1}]))) == 0


def test_coverage_overlap_is_a_share_of_the_row_as_in_the_papers_table():
    facets = [Pairs(as_matrix([set(range(*ends))], 1300)) for ends in ((0, 294), (201, 1280))]
    assert coverage_table(facets).round(3).tolist() == [[1, 0.316], [0.086, 1]]
    assert match_scores(as_matrix([{0, 1, 2, 3}]), as_matrix([{2, 3}])).toarray() == 0.5


def test_a_passing_mention_does_not_cost_a_facet_its_keyword():
    names = [["regulation of ion transport"] * 9 + ["DNA transport"], ["DNA repair"] * 9]
    names[1].append("ion transport")
    ranked = facet_keywords(names).groupby("facet")["keyword"].agg(list)
    assert ranked.tolist() == [["transport", "ion"], ["DNA", "repair"]]
