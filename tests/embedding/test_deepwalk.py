import numpy as np
import pytest
from scipy import stats

import bioaxes
from bioaxes.embedding.deepwalk import deepwalk, random_walks
from bioaxes.embedding.ppmi import ppmi
from embedding.graphs import AWKWARD, modular


def test_ten_walks_of_forty_start_from_each_gene_and_follow_edges():
    adjacency = modular()
    walks = random_walks(adjacency, seed=0)
    assert walks.shape == (10 * adjacency.shape[0], 40)
    assert (np.bincount(walks[:, 0]) == 10).all()
    assert adjacency.toarray()[walks[:, :-1], walks[:, 1:]].all()


def test_each_partner_is_as_likely_a_step_as_any_other():
    walks = random_walks(AWKWARD["star"], seed=0)
    from_hub = walks[:, 1:][walks[:, :-1] == 0]
    assert stats.chisquare(np.bincount(from_hub, minlength=33)[1:]).pvalue > 0.001


def test_the_seed_alone_decides_the_result():
    first, again, other = (deepwalk(AWKWARD["hubs"], 8, seed=seed) for seed in (1, 1, 2**32 - 1))
    np.testing.assert_array_equal(first, again)
    assert not np.allclose(first, other)


@pytest.mark.parametrize("name", ["pair", "star", "path"])
def test_awkward_networks_get_finite_vectors(name):
    vectors = deepwalk(AWKWARD[name], 2)
    assert vectors.shape == (AWKWARD[name].shape[0], 2)
    assert np.isfinite(vectors).all()


def test_progress_rises_to_the_end_and_can_stop_the_training():
    shares = []
    deepwalk(AWKWARD["pair"], 2, progress=lambda _, done: shares.append(done))
    assert shares == [0, 1]

    def stop(stage, done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        deepwalk(AWKWARD["pair"], 2, progress=stop)


def test_a_run_finds_the_modules_and_has_the_pseudoinverse_basis(toy):
    atlas = bioaxes.run(**toy, method="deepwalk", sides="two")
    vectors = atlas.embedding.astype(float)
    x = ppmi(atlas.dataset.adjacency).toarray()
    np.testing.assert_allclose(atlas.basis, x.T @ np.linalg.pinv(vectors.T), atol=1e-3)

    module = (atlas.genes["gene"].astype(int).to_numpy() - 9_000_000) // 20
    cosines = np.corrcoef(vectors) - 2 * np.eye(len(vectors))
    assert np.mean(module[cosines.argmax(axis=1)] == module) > 0.95
    assert (atlas.terms.dropna(subset="axis")["coordinate"] < 0).any()
