"""The histograms of conservation, and an axis's members in other species."""

from collections import Counter

import numpy as np
import pytest

import bioaxes
from axes.machines import axis_of
from bioaxes.axes.age import AGES
from bioaxes.axes.conservation import Conservation, with_random_terms
from bioaxes.export.saving import draw
from bioaxes.figures.style import Style

COLUMNS = {
    "ages": ["age", "ortholog_degree"],
    "conservation": ["conservation_class", "conservation_degree"],
}


@pytest.mark.parametrize("item", COLUMNS)
@pytest.mark.parametrize("show", ["supported", "all"])
def test_bars_have_true_heights_and_totals_and_lead_to_their_axes(human, item, show):
    axes = human.axes if show == "all" else human.axes.query("support == 'supported'")
    expected = Counter(axes[COLUMNS[item]].dropna().itertuples(index=False, name=None))
    chart, drawn, tops = draw(human, item, Style(), show=show), Counter(), Counter()
    stacks = [trace for trace in chart.traces if "customdata" in trace]
    for bars in stacks:
        for link, x, base, y in zip(
            *(bars[k] for k in ("customdata", "x", "base", "y")), strict=True
        ):
            degree = link["query"]["degree"]
            assert (round(x), base) == (degree, tops[degree])
            tops[degree] += y
            drawn[link["query"]["age"], degree] += y
    assert drawn == expected
    totals = chart.layout["annotations"]
    assert {round(note["x"]): int(note["text"]) for note in totals} == tops
    assert chart.layout["yaxis"]["range"][1] >= max(tops.values())
    names = [bars["name"] for bars in stacks]
    assert names == sorted(names, key=AGES.index)

    query = stacks[0]["customdata"][-1]["query"]
    way = Conservation.of(human, query["by"])
    listed = way.axes(chance=show == "all", group=query["age"], degree=query["degree"])
    assert len(listed) == expected[query["age"], query["degree"]]


@pytest.mark.parametrize("item", [*COLUMNS, "matrix"])
def test_an_exported_figure_names_its_species(item):
    chart = draw(bioaxes.load("mouse"), item, Style())
    assert chart.title.startswith("Mouse: ")
    assert "budding yeast" in f"{chart.caption} {chart.table.columns}"


def test_random_terms_give_the_degree_that_probability_does(human):
    axes = Conservation(human, by_terms=True).axes(chance=False)
    degrees, prokaryotic = with_random_terms(human, axes)
    shares = human.dataset.term_taxa.mean(axis=0)
    reached = 1 - (1 - shares) ** axes["terms"].to_numpy(int)[:, None]
    assert degrees.mean() == pytest.approx(reached.sum(axis=1).mean(), abs=0.03)
    assert np.corrcoef(degrees.mean(axis=0), reached.sum(axis=1))[0, 1] > 0.98
    coli = human.dataset.taxa["taxon_class"] == "prokaryotes"
    assert prokaryotic == pytest.approx(reached[:, coli].mean(), abs=0.01)
    assert "as many random terms" in draw(human, "conservation", Style()).caption


def test_mediator_is_an_old_core_with_younger_subunits(human):
    axis = axis_of(human, "MED1 MED4 MED6 MED7 MED10 MED12 MED14 MED17 MED21 MED23 MED26 MED31")
    chart = draw(human, "taxa", Style(), axis=axis["axis"])
    table = chart.table.set_index("symbol")
    assert list(table["age"]) == sorted(table["age"], key=AGES.index)
    assert table.loc[["MED6", "MED26"], "age"].tolist() == ["eukaryotes", "animals"]
    assert table.loc[["MED6", "MED26"], "budding yeast"].tolist() == [True, False]
    assert table["human"].all()
    texts = [note["text"] for note in chart.layout["annotations"]]
    counts = dict(zip(texts[::2], texts[1::2], strict=True))
    assert counts["Fruit fly"] == f"{table['fruit fly'].sum()} of {axis['members']}"
    filled = [shape["path"].count("Z") for shape in chart.layout["shapes"][1:-1]]
    assert sum(filled) == table.select_dtypes(bool).sum(axis=None)


def test_without_orthologues_the_figures_say_that_the_age_is_unknown(toy):
    atlas = bioaxes.run(**toy)
    assert "age is unknown" in str(draw(atlas, "ages", Style()).spec)
    assert "age is unknown" in draw(atlas, "taxa", Style(), axis=0).caption
    assert len(draw(atlas, "conservation", Style()).table)
