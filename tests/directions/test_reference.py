import numpy as np
import pytest

from bioaxes.directions.running import find_directions
from directions import worm
from support import needs_reference


@needs_reference
@pytest.mark.parametrize(
    ("scale", "tested", "recovered"), [("local", 160, 62), ("global", 153, 53)]
)
def test_the_authors_genes_and_terms_are_found(scale, tested, recovered):
    run = find_directions(**worm.options(scale))
    genes, terms = worm.expected(scale, "genes"), worm.expected(scale, "terms")
    assert set(run.genes["gene"]) == set(genes.index)
    ours = run.genes.set_index("gene").loc[genes.index]
    cosines = ours["x"] * genes["b1"] + ours["y"] * genes["b2"]
    assert np.median(cosines) > 0.9999
    assert cosines.min() > 0.97
    assert len(run.terms) == tested
    assert run.whole.significant("p_published")["term"].isin(terms.index).sum() >= recovered
    assert 30 <= run.summary["p"] <= 42
    assert 11 <= run.summary["q"] <= 20
    if scale == "local":
        assert list(run.summary["steps"].values()) == [8692, 2796, 2796, 2782, 940, 705]
