"""Keywords, labels, conservation and search."""

import math

import pytest

from bioaxes.axes.conservation import conservation_class
from bioaxes.axes.search import lit_terms, search
from bioaxes.semantics.keywords import keywords, mentions, words

AXIS_51_TERMS = """0032204 0032206 0032210 0032212 1904356 1904358 0051972 0051973 1904816 1904851
2001252 0070203 1904814 0033044 0090666 0090670 1904872 1904874 0031647 0050821 0070202 1903829
1904951 0006403 2000573 0090685 2000278"""
AXIS_51_KEYWORDS = """maintenance activity telomere scaRNA RNA telomeric biosynthetic Cajal
regulation protein stability nucleus localization process lengthening establishment body DNA
positive via stabilization telomerase chromosome organization"""
AXIS_51 = [f"GO:{digits}" for digits in AXIS_51_TERMS.split()]


def test_the_papers_axis_51_gives_its_keywords(go, paper):
    documents = paper.terms.groupby("axis")["name"].agg(list).to_dict()
    documents[-1] = [go.terms["name"][go.position[term]] for term in AXIS_51]
    found = keywords(documents, form=str.lower).query("axis == -1")["keyword"]
    assert set(found) == {*AXIS_51_KEYWORDS.split(), "region"}


def test_the_papers_telomere_terms_share_an_axis(paper):
    assert paper.terms.query("term in @AXIS_51")["axis"].value_counts().iloc[0] >= 23


def test_scores_are_tf_idf_and_words_of_every_axis_are_left_out():
    found = keywords({0: ["repair of DNA", "DNA process"], 1: ["Repair process"], 2: ["process"]})
    assert found["keyword"].tolist() == ["DNA", "repair", "repair"]
    assert found["score"][0] == pytest.approx((1 + math.log(2)) * math.log(3))


def test_the_forms_of_a_word_are_one_keyword():
    texts = ["telomere capping", "telomeres", "telomeric RAS organ", "telomere organization"]
    found = keywords({0: texts, 1: ["RA capped"]}).query("axis == 0")
    assert dict(found[["keyword", "count"]].to_numpy()) == {
        "telomere": 4,
        "organ": 1,
        "organization": 1,
        "RAS": 1,
    }
    assert mentions("Repair of telomeric DNA", "dna telomeres")
    assert not mentions("chromosome organization", "organs")


def test_capitals_that_name_things_are_no_stop_words():
    assert words("The T cell and complex I in 2 parts") == ["T", "cell", "complex", "I", "parts"]


def test_nearly_every_axis_has_keywords_from_its_genes(human, paper):
    assert ((paper.axes["gene_keywords"] != "") == (paper.axes["genes"] > 0)).all()
    assert (paper.axes["gene_keywords"] != "").mean() >= 0.97
    assert (human.axes["gene_keywords"] != "").all()


@pytest.mark.parametrize(
    ("present", "expected"),
    [
        (["vertebrates", "eukaryotes", "prokaryotes"], "prokaryotes"),
        (["vertebrates", "eukaryotes"], "eukaryotes"),
        (["vertebrates"], "vertebrates"),
        (["eukaryotes", "unknown"], "unknown"),
        (["prokaryotes", "unknown"], "prokaryotes"),
        ([], None),
    ],
)
def test_the_class_is_the_oldest_and_never_a_guess(present, expected):
    assert conservation_class(present) == expected


def test_the_degree_counts_the_union_of_the_terms_taxa(human):
    for axis, row in human.axes[human.axes["terms"] > 0].iloc[::20].iterrows():
        taxa = human.taxa_of(axis).query("terms > 0")
        assert row["taxa"].split() == taxa["taxon"].astype(str).tolist()
        assert (
            row["conservation_degree"]
            == len(taxa)
            >= human.terms_of(axis)["conservation_degree"].max()
        )


def test_telomere_leads_to_shelterin_and_also_to_the_axis_with_most_telomere_terms(human):
    best = human.terms[human.terms["name"].str.contains("telomere")]["axis"].mode()[0]
    hits = search(human, " Telomere ")
    assert hits[0].title == "Shelterin complex"
    hit = next(hit for hit in hits if (hit.kind, hit.axis) == ("axis", best))
    assert len(lit_terms(human, hit.axis, hit.highlight)) >= 6


@pytest.mark.parametrize("query", ["TERT", "tert", "7015", "hEST2", "ENSG00000164362"])
def test_any_name_of_a_gene_leads_to_its_axis(human, query):
    hit = search(human, query)[0]
    heaviest = human.members.query("symbol == 'TERT'").nlargest(1, "weight")
    assert (hit.title, hit.axis) == ("TERT", heaviest["axis"].item())


def test_numbers_and_term_ids_are_found(human):
    assert [search(human, query)[0].axis for query in ("12", "axis 12")] == [12, 12]
    assert search(human, "go:0032210")[0].title.startswith("regulation of telomere maintenance")


@pytest.mark.parametrize("query", ["", " ", "(?P<", "\\", "zzzzzz", "٣", "a\x00b", "é" * 5000])
def test_odd_queries_find_nothing(human, query):
    assert search(human, query) == []
