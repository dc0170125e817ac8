import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import bioaxes
import made_up
from axes.machines import axis_of
from bioaxes.axes.comparison import _links, _Side
from bioaxes.data.orthologs import orthologs
from bioaxes.errors import BioaxesError
from bioaxes_dashboard.main import main

PROTEASOME = " ".join(f"PSM{ring}{n}" for ring in "ABCD" for n in range(1, 7))


@pytest.fixture(scope="module")
def mouse():
    return bioaxes.load("mouse")


@pytest.mark.parametrize(
    ("run", "by"), [("human", None), ("human-paper", None), ("human-paper", "terms")]
)
def test_a_run_matches_itself_axis_for_axis(run, by):
    atlas = bioaxes.load(run)
    axes = atlas.axes.query("support == 'supported' and terms > 0") if by else atlas.axes
    pairs = bioaxes.compare(atlas, atlas, by=by).pairs.query("similarity > 0")
    assert len(pairs) == len(axes)
    assert (pairs["relation"] == "match").all()
    assert (pairs["axis"] == pairs["other_axis"]).all()


def test_human_and_mouse_match_by_orthologues_as_a_literal_count_does(human, mouse):
    found = bioaxes.compare(human, mouse)
    pairs = orthologs(human.genes["entrez"], 9606, 10090)
    pairs = pairs[pairs["ortholog"].isin(mouse.genes["entrez"])]
    assert (found.by, found.common) == ("orthologs", pairs["gene"].nunique())
    matches = found.chosen("match")
    assert len(matches) >= 150
    assert (matches["shared"] >= 2).all()
    assert (found.best >= 0.3).sum() > 100 * (found.chance >= 0.3).sum(axis=1).mean()
    for match in matches.sample(40, random_state=0).itertuples():
        is_own = pairs["gene"].isin(human.members_of(match.axis)["entrez"])
        is_theirs = pairs["ortholog"].isin(mouse.members_of(match.other_axis)["entrez"])
        both = pairs[is_own & is_theirs].nunique()
        comparable = pairs["gene"][is_own].nunique() * pairs["ortholog"][is_theirs].nunique()
        assert match.shared == both.min()
        assert match.similarity == pytest.approx(np.sqrt(both.prod() / comparable), abs=1e-4)


def test_the_proteasomes_find_each_other_and_show_their_members(human, mouse):
    own, other = axis_of(human, PROTEASOME), axis_of(mouse, PROTEASOME.title())
    found = bioaxes.compare(human, mouse)
    best = found.about(own["axis"]).iloc[0]
    assert (best["relation"], best["other_axis"]) == ("match", other["axis"])
    assert found.about(other_axis=other["axis"]).iloc[0].name == best.name
    members = found.members(own["axis"])
    assert ("shared", "PSMA3", "Psma3") in members[["status", "symbol", "other_symbol"]].itertuples(
        False
    )
    assert sorted(members.query("status != 'gained'")["symbol"]) == sorted(
        human.members_of(own["axis"])["symbol"]
    )
    theirs = members.query("status != 'missing'")["other_symbol"].str.split(", ").explode()
    assert set(theirs) == set(mouse.members_of(other["axis"])["symbol"])
    assert best["gained"] == "; ".join(members.query("status == 'gained'")["other_symbol"])
    shown = CliRunner().invoke(main, ["compare", "human", "mouse", "--axis", str(own["axis"])])
    assert "Psma3" in shown.output


def test_an_axis_that_is_like_none_has_no_nearest(human, mouse):
    found = bioaxes.compare(human, mouse)
    lone = found.chosen("only in first")
    assert (lone["nearest"].isna() == (lone["similarity"] == 0)).all()
    with pytest.raises(BioaxesError, match="No axis of the other run is like"):
        found.members(lone["axis"].iloc[-1])


def test_matches_by_terms_are_those_of_a_literal_count_and_share_their_genes(human, mouse):
    found = bioaxes.compare(human, mouse, by="terms")
    matches = found.chosen("match")[["axis", "other_axis"]].to_numpy(int)
    assert len(matches) >= 150
    assert (found.genes.similarities()[*matches.T] > 0).mean() > 0.85

    def profile(atlas, other, axis):
        named, members = atlas.dataset.naming_sets, atlas.members_of(axis).index
        shared = pd.Series(named.genes[:, members].sum(axis=1), named.sets["term"])
        fits = 2 * shared / (named.genes.sum(axis=1) + len(members))
        return fits[(shared > 1) & fits.index.isin(other.dataset.naming_sets.sets["term"])]

    own, other = axis_of(human, PROTEASOME)["axis"], axis_of(mouse, PROTEASOME.title())["axis"]
    pair = found.about(own).iloc[0]
    first, second = profile(human, mouse, own), profile(mouse, human, other)
    cosine = (first * second).sum() / np.linalg.norm(first) / np.linalg.norm(second)
    assert (pair["other_axis"], pair["similarity"]) == (other, pytest.approx(cosine, abs=1e-4))


def test_the_papers_axes_match_by_their_attached_terms(toy):
    runs = [bioaxes.run(**toy | {"method": "onmtf", "dimensions": count}) for count in (8, 5)]
    links = bioaxes.compare(*runs, by="terms").pairs.dropna(subset="shared")
    assert len(links) >= 3
    for link in links.itertuples():
        first, second = (
            {*runs[0].terms_of(link.axis).index},
            {*runs[1].terms_of(link.other_axis).index},
        )
        assert link.shared == len(first & second)
        cosine = len(first & second) / np.sqrt(len(first) * len(second))
        assert link.similarity == pytest.approx(cosine, abs=1e-4)


@pytest.mark.parametrize("by", [None, "terms"])
def test_the_links_do_not_depend_on_the_order(human, mouse, by):
    runs = human, mouse
    there, back = (
        bioaxes.compare(*runs[::step], by=by).pairs.dropna(subset="shared") for step in (1, -1)
    )
    assert sorted(there[["axis", "other_axis"]].to_numpy().tolist()) == sorted(
        back[["other_axis", "axis"]].to_numpy().tolist()
    )
    assert bioaxes.compare(*runs, by=by).chosen("merge")["other_axis"].value_counts().min() > 1


def test_links_are_told_apart():
    alike, overlaps = np.zeros((8, 8)), np.eye(8, dtype=bool)
    alike[[0, 1, 1, 2, 3, 4, 5], [0, 1, 2, 3, 3, 4, 5]] = 0.9, 0.7, 0.6, 0.8, 0.5, 0.3, 0.45
    # Axis 6 is a part of 0. Of the two, equally like the other run's 0, the closer in size matches.
    alike[6, 0], overlaps[[0, 6], [6, 0]], sizes = 0.9, True, np.array([9, *[3] * 7])
    sides = _Side(np.arange(8), sizes, overlaps), _Side(np.arange(8), sizes, np.eye(8, dtype=bool))
    pairs = _links(alike, np.diag([0, 0, 0, 0, 0, 0.5, 0, 0]), 0.4, sides)
    found = pairs.fillna(-1).groupby("relation")[["axis", "other_axis", "nearest"]]
    assert {name: sorted(rows.to_numpy().tolist()) for name, rows in found} == {
        "match": [[0, 0, -1]],
        "nested": [[6, 0, -1]],
        "split": [[1, 1, -1], [1, 2, -1]],
        "merge": [[2, 3, -1], [3, 3, -1]],
        "only in first": [[4, -1, 4], [5, -1, 5], [7, -1, -1]],
        "only in second": [[-1, 4, 4], [-1, 5, 5], [-1, 6, -1], [-1, 7, -1]],
    }


def test_fewer_axes_merge_and_other_species_refuse_genes(toy, human):
    toy = toy | {"method": "onmtf"}
    more, fewer = bioaxes.run(**toy), bioaxes.run(**toy | {"dimensions": 5})
    there, back = bioaxes.compare(more, fewer).counts, bioaxes.compare(fewer, more).counts
    assert there["merge"] == back["split"] > 0 == there["split"]
    with pytest.raises(BioaxesError, match="two species share no genes"):
        bioaxes.compare(more, human, by="genes")


def test_a_users_own_orthologues_lead_to_the_counterpart(toy, human, write):
    proteasome = axis_of(human, PROTEASOME)["axis"]
    genes = enumerate(human.members_of(proteasome)["symbol"][: made_up.MODULE_SIZE])
    rows = [("gene", "tax_id", "ortholog"), *((f"toy{n}", 9606, gene) for n, gene in genes)]
    atlas = bioaxes.run(**toy, orthologs=write("own.tsv", rows))
    for runs in (atlas, human), (human, atlas):
        found = bioaxes.compare(*runs)
        (match,) = found.chosen("match").itertuples()
        assert found.by == "orthologs"
        assert match.shared >= 10
        assert "roteasom" in match.label + match.other_label
