import numpy as np
import pytest

import bioaxes
from bioaxes.axes.comparison import _links
from bioaxes.errors import BioaxesError


@pytest.mark.parametrize(("by", "axes"), [(None, "dimensions"), ("terms", "supported_axes")])
def test_a_run_matches_itself_axis_for_axis(human, by, axes):
    pairs = bioaxes.compare(human, human, by=by).pairs
    assert len(pairs) == human.summary[axes]
    assert (pairs["relation"] == "match").all()
    assert (pairs["axis"] == pairs["other_axis"]).all()


def test_the_spliceosomes_of_human_and_mouse_find_each_other(human):
    runs = human, bioaxes.load("mouse")
    axes = [
        run.terms.query("name == 'mRNA splicing, via spliceosome'")["axis"].item() for run in runs
    ]
    for step in 1, -1:
        found, (own, other) = bioaxes.compare(*runs[::step]), axes[::step]
        pair = found.pairs[found.pairs["axis"] == own].iloc[0]
        assert (found.by, pair["other_axis"]) == ("terms", other)
        assert np.median(found.best) > 3 * np.median(found.chance)
        first, second = (
            {*run.terms_of(axis)["term"]} for run, axis in zip(runs, axes, strict=True)
        )
        first, second = first & {*runs[1].terms["term"]}, second & {*human.terms["term"]}
        assert pair["shared"] == len(first & second)
        cosine = len(first & second) / np.sqrt(len(first) * len(second))
        assert pair["similarity"] == pytest.approx(cosine, abs=1e-4)


def test_the_links_do_not_depend_on_the_order(human):
    runs = human, bioaxes.load("mouse")
    there, back = (bioaxes.compare(*runs[::step]).pairs.dropna(subset="shared") for step in (1, -1))
    assert sorted(there[["axis", "other_axis"]].to_numpy().tolist()) == sorted(
        back[["other_axis", "axis"]].to_numpy().tolist()
    )
    assert bioaxes.compare(*runs).chosen("merge")["other_axis"].value_counts().min() > 1


def test_links_are_told_apart():
    cosines = np.zeros((6, 6))
    cosines[[0, 1, 1, 2, 3, 4, 5], [0, 1, 2, 3, 3, 4, 5]] = 0.9, 0.7, 0.6, 0.8, 0.5, 0.3, 0.45
    pairs = _links(cosines, np.diag([0, 0, 0, 0, 0, 0.5]), 0.4, np.arange(6), np.arange(6))
    found = pairs.fillna(-1).groupby("relation")[["axis", "other_axis"]]
    assert {name: sorted(rows.to_numpy().tolist()) for name, rows in found} == {
        "match": [[0, 0]],
        "split": [[1, 1], [1, 2]],
        "merge": [[2, 3], [3, 3]],
        "only in first": [[4, -1], [5, -1]],
        "only in second": [[-1, 4], [-1, 5]],
    }


def test_fewer_axes_merge_and_other_species_refuse_genes(toy, human):
    more, fewer = bioaxes.run(**toy), bioaxes.run(**toy | {"dimensions": 5})
    there, back = bioaxes.compare(more, fewer).counts, bioaxes.compare(fewer, more).counts
    assert there["merge"] == back["split"] > 0 == there["split"]
    with pytest.raises(BioaxesError, match="two species share no genes"):
        bioaxes.compare(more, human, by="genes")
