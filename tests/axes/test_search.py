"""An exact name comes first, and the forms of a word find each other."""

import pytest

import bioaxes
from bioaxes.axes.search import lit_terms, search


@pytest.mark.parametrize("run", ["human", "human-paper"])
def test_a_large_terms_exact_name_comes_first(run):
    atlas = bioaxes.load(run)
    for term in atlas.terms.nlargest(400, "genes")[::20].to_dict("records"):
        first = search(atlas, term["name"].upper())[0]
        assert first.title.lower() == term["name"].lower()
        assert term["axis"] is None or first.axis == term["axis"]


def test_the_forms_of_a_word_find_and_light_the_same_axes():
    atlas = bioaxes.load("human-paper")
    axes = [hit for hit in search(atlas, "telomeres") if hit.kind == "axis"]
    assert lit_terms(atlas, axes[0].axis, axes[0].highlight)
    assert search(atlas, "Cajal bodies")
    assert search(atlas, "dna repairs")[0].title == "DNA repair"


def test_a_genes_full_name_and_synonym_lead_to_it(human):
    assert [search(human, name)[0].title for name in ("tumor protein p53", "LFS1")] == ["TP53"] * 2
