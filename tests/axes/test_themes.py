import networkx as nx
import numpy as np
import pytest
from goatools.obo_parser import GODag

import bioaxes
from bioaxes.axes.themes import _group
from bioaxes.figures.seating import seat


def test_every_supported_axis_has_a_theme_and_related_ones_share_it(human):
    table = bioaxes.theme_table(human)
    assert table["theme"][table["support"] == "supported"].notna().all()
    assert human.themes["label"].is_unique
    theme = table.drop_duplicates("label").set_index("label")["theme_label"]
    assert theme["Spliceosomal snRNP assembly"] == theme["RNA splicing"] == "RNA processing"
    assert theme["Histone H2A acetylation"] == theme["Histone deacetylation"]
    assert theme["Autophagy"] != theme["RNA splicing"]


@pytest.mark.parametrize("axes", [0, 1, 2, 3, 4, 60])
def test_planted_groups_are_never_mixed(axes):
    rng = np.random.default_rng(axes)
    planted = rng.permutation(axes) % 5
    noise = rng.random((axes, axes))
    theme, branch = _group(*[2 * (planted[:, None] == planted) + noise + noise.T] * 2)
    assert sorted(set(theme)) == list(range(len(branch)))
    assert axes < 60 or all(len(set(planted[theme == number])) == 1 for number in theme)


def test_seating_gives_each_a_cell_and_puts_tied_ones_side_by_side():
    ties = np.zeros((11, 11))
    ties[0, 10] = ties[10, 0] = 1
    centres, across, down = seat(ties, 600, 400, 1.25)
    apart = np.abs(centres[:, None] - centres)
    assert ((apart >= [across - 1e-9, down - 1e-9]).any(axis=2) | np.eye(11, dtype=bool)).all()
    assert np.linalg.norm(apart[0, 10]) <= np.hypot(across / 2, down) + 1e-9


def test_other_programs_read_the_ontology_and_the_graph(tmp_path):
    bioaxes.annotate("mouse", axis=299, name='A {"new"} name ! here')
    atlas = bioaxes.load("mouse")
    terms = GODag(str(bioaxes.save(atlas, "themes", tmp_path / "cell.obo")), prt=None)
    levels = np.bincount([term.depth for term in terms.values()]).tolist()
    themes = atlas.themes
    assert levels == [1, themes["branch"].nunique(), len(themes), atlas.summary["supported_axes"]]
    assert terms["BIOAXES:3000299"].name == r'A \{"new"\} name \! here (axis 299)'

    graph = nx.read_graphml(bioaxes.save(atlas, "themes", tmp_path / "cell.graphml"))
    assert graph.has_edge("axis 299", f"theme {atlas.axis(299)['theme']}")
    assert len(graph) == levels[1] + levels[2] + len(atlas.axes)
