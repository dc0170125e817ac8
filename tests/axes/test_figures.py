import json

import numpy as np
import pytest

import bioaxes
from bioaxes.axes.support import VERDICTS
from bioaxes.export.saving import draw
from bioaxes.figures.style import Style
from bioaxes.figures.text import ems, wrap

FIGURES = "heatmap", "network", "taxa", "map", "themes", "ages", "conservation", "matrix"


def chart(atlas, figure, style=None, **choice):
    return draw(atlas, figure, style or Style(), **choice)


def telling_axes(atlas):
    """One axis of each size and verdict that needs its own look."""
    axes = atlas.axes
    kinds = "terms == 0", "terms == 1", "terms == 4", "genes == 0", "support_q > 0.5"
    kinds += "support == 'uncharacterised'", "terms == terms.max()", "members == members.max()"
    return [int(axis) for kind in kinds for axis in axes.query(kind).index[:1]]


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize(
    "style",
    [Style(), Style(width=321, height=800, font=9, smallest_font=6.7, vector=True, theme="dark")],
)
@pytest.mark.parametrize("run", ["human", "paper"])
def test_figures_are_valid_plotly_fit_their_room_and_state_the_support(request, run, figure, style):
    atlas = request.getfixturevalue(run)
    for axis in telling_axes(atlas) if figure in FIGURES[:3] else [None]:
        drawn = chart(atlas, figure, style, axis=axis, show="all")
        layout = drawn.figure.layout
        assert layout.width == style.width
        assert layout.height <= style.height
        assert "support_q" in drawn.table
        words = " ".join(f"{drawn.title} {drawn.caption}".split())
        assert any(verdict in words for verdict in VERDICTS)


@pytest.mark.parametrize(
    "figure", ["pair", "comparison", "degrees", "sweep", "stability", "refits"]
)
@pytest.mark.parametrize("run", ["human", "human-reactome"])
def test_the_other_figures_are_valid_plotly(human, figure, run):
    pair = bioaxes.interactions(human).iloc[0]
    atlas = human if figure == "pair" else bioaxes.load(run)
    drawn = chart(atlas, figure, axis=pair["axis"], highlight=f"{pair['term_a']},{pair['term_b']}")
    assert drawn.figure.layout.height <= 520
    assert len(drawn.table) or run != "human"


def test_every_heatmap_holds_its_axis_similarities(human):
    for axis, row in human.axes.query("terms > 2").iterrows():
        values = np.array(chart(human, "heatmap", axis=axis).traces[0]["z"])
        assert values.shape == (row["terms"], row["terms"])
        assert values[np.triu_indices(len(values), 1)].mean() == pytest.approx(row["lin"], abs=1e-3)


def test_a_tall_heatmap_names_every_term(human):
    axis = int(human.axes["terms"].idxmax())
    drawn = chart(human, "heatmap", Style(width=620, height=16_000), axis=axis)
    assert len(drawn.layout["yaxis"]["ticktext"]) == human.axis(axis)["terms"]


def test_gene_sets_outside_go_use_overlap_and_their_names_stay_text(toy, write):
    sets = [
        [
            f"<a href='x'>set</a> {number}{half}",
            "",
            *range(9_000_000 + 20 * number, 9_000_000 + 20 * number + size),
        ]
        for number in range(8)
        for half, size in (("a", 8), ("b", 16), ("c", 16))
    ]
    atlas = bioaxes.run(**toy | {"annotations": write("sets.gmt", sets)})
    assert atlas.axes["gene_overlap"].tolist() == pytest.approx([2 / 3] * 8)
    assert atlas.axes[["lin", "conservation_class"]].isna().all(axis=None)
    specs = {figure: json.dumps(chart(atlas, figure, axis=0).spec) for figure in FIGURES}
    assert "Gene overlap" in specs["heatmap"]
    assert "needs GO terms" in specs["conservation"]
    assert not any("<a " in spec for spec in specs.values())


def test_wrapping_loses_nothing_and_fits():
    text = "positive regulation of " + "x" * 60 + " via CD4-positive T cell"
    lines = wrap(text, 10)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(ems, lines)) <= 10
