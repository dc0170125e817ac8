import json
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import bioaxes
from bioaxes.directions.figures import samples
from bioaxes.directions.figures.ring import place_labels
from bioaxes.directions.figures.stage import Stage
from bioaxes.directions.labels import classes_of
from bioaxes.directions.running import find_directions
from bioaxes.errors import BioaxesError
from bioaxes.export.saving import Export, draw
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, ems

FIGURES = "map", "apart", "ring", "heatmap", "correlation", "comparison"


@pytest.mark.parametrize("seed", range(25))
def test_labels_never_overlap_or_leave_the_figure(seed, pbmc):
    rng = np.random.default_rng(seed)
    width, height, font = rng.uniform(300, 1300), rng.uniform(200, 800), rng.uniform(7, 12)
    stage = Stage(width, height, min(0.29 * width, height / 2 - 2 * font), np.zeros(2), 1)
    texts = pbmc.all_sets["name"].sample(37, random_state=seed).tolist()
    labels = place_labels(texts, rng.normal(rng.uniform(0, 360), 10 * seed, 37) % 360, stage, font)
    boxes = []
    for label in labels:
        size = np.array([max(map(ems, label.lines)), len(label.lines) * LINE_HEIGHT]) * font
        boxes.append((label.anchor + np.array([label.side * size[0] / 2, 0]), size / 2))
        assert (np.abs(boxes[-1][0]) + size / 2 <= np.array([width, height]) / 2 + 1e-6).all()
    assert len(labels) >= min(37, height // (1.7 * font))
    assert not any((np.abs(a - b) < r + s).all() for (a, r), (b, s) in combinations(boxes, 2))


@pytest.mark.parametrize("cut", ["q", "p", "p_published"])
def test_the_map_names_the_best_three_of_each_sector(cut, pbmc):
    chart = draw(pbmc, "map", Style(), cut=cut)
    passing = pbmc.whole.distinct(cut)
    sectors = np.degrees(np.arctan2(passing["y"], passing["x"])) % 360 // 30 + 1
    for sector, own in passing.groupby(sectors):
        assert chart.table.query(f"sector == {sector}")[cut].tolist() == sorted(own[cut])[:3]
    notes = chart.layout["annotations"]
    assert chart.layout["shapes"][-1]["path"].count("M") == len(chart.table)
    linked = {json.loads(note["name"])["query"].get("term") for note in notes if "name" in note}
    assert linked - {None} == set(chart.table["term"])


def test_samples_take_the_colour_of_a_gene_and_many_are_thinned(pbmc, monkeypatch):
    counts = pbmc.whole.expression(pbmc.find_gene("cd79a"))
    dots = draw(pbmc, "ring", Style(), gene="CD79A").traces[1]
    assert dots["marker"]["color"] == pytest.approx(sorted(counts), abs=0.01)
    monkeypatch.setattr(samples, "MOST_DOTS", 200)
    colours = draw(pbmc, "ring", Style(), gene="CD79A").traces[1]["marker"]["color"]
    assert 100 < len(colours) <= 200
    assert colours[-1] == pytest.approx(counts.max(), abs=0.01)


def test_the_matrices_hold_the_eigengenes_and_their_correlations(pbmc):
    eigengenes = draw(pbmc, "heatmap", Style()).table.set_index("sample")
    correlations = draw(pbmc, "correlation", Style()).table.set_index("term")
    assert np.allclose(np.linalg.norm(eigengenes, axis=0), 1)
    assert np.allclose(eigengenes.corr(), correlations)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_every_figure_is_valid_and_keeps_users_text_as_text(dimensions, files, made_up, write):
    cells = made_up.embedding.replace({"right": "<i>right"}).assign(time=np.arange(150) / 7)
    cells = cells.assign(umap3=np.cos(np.arange(150))) if dimensions == 3 else cells
    sets = [[f"<i>{name}", "", *genes] for name, genes in made_up.sets.items()]
    files |= {"embedding": write("e.csv", cells.to_csv()), "gene_sets": write("s.gmt", sets)}
    run = find_directions(**files, draws=500, normalise="none")
    views = [
        {"region": "side=<i>right", "term": "<i>east"},
        {"label": "time", "plane": "xz", "region": "side=left"},
    ]
    for view in views[: dimensions - 1]:
        for figure in FIGURES:
            chart = draw(run, figure, Style(vector=dimensions == 3), **view)
            assert chart.figure.layout.height <= chart.style.height
            shown = [
                note.get(key)
                for note in chart.spec["layout"]["annotations"]
                for key in ("text", "hovertext")
            ]
            shown += [
                {k: v for k, v in trace.items() if k != "customdata"} for trace in chart.traces
            ]
            shown += [chart.layout.get(part) for part in ("xaxis", "yaxis", "coloraxis")]
            assert "<i>" not in json.dumps(shown, allow_nan=False)
    if dimensions == 2:
        assert len(draw(run, "comparison", Style(), **views[0]).table) == 2


@pytest.mark.parametrize("figure", FIGURES)
def test_no_name_is_cut_in_one_column(figure, pbmc):
    region = "cell_type=Dendritic" * (figure == "comparison")
    for view in [{"region": region}] + [{"region": "cell_type=Dendritic"}] * (figure == "apart"):
        chart = Export(pbmc, figure, {"size": "one-column", "cut": "p"} | view).chart()
        texts = [
            note["text"]
            for note in chart.spec["layout"]["annotations"]
            if "Axis" not in note["text"]
        ]
        texts += chart.layout["yaxis"].get("ticktext", [])
        assert len(texts) > 8
        assert "…" not in "".join(texts)
        assert chart.layout["height"] <= chart.style.height


def test_35_numbered_clusters_are_classes_and_the_unlabelled_are_grey(files, made_up, write):
    cells = made_up.embedding.assign(res=np.r_[np.arange(140) % 35, [np.nan] * 10])
    run = find_directions(**files | {"embedding": write("e.csv", cells.to_csv())}, draws=100)
    traces = draw(run, "map", Style(), label="res", term="east", colour="label").traces[1:-1]
    looks = [(trace["marker"]["color"], trace["marker"]["symbol"]) for trace in traces]
    assert len(set(looks)) == len(looks) == 36
    assert (looks[0][0], len(traces[0]["x"])) == (Style().colours.faint, 10)
    assert len(run.apart(region="res=0|1|2|3|4|34").groups[0].rows) == 24
    assert classes_of(pd.Series(np.arange(35.0) * 3, name="leiden_0.8")) is not None
    for name, values in ("age", np.arange(35.0)), ("size", np.arange(35.0) * 3):
        assert classes_of(pd.Series(values, name=name)) is None


def test_a_map_with_nothing_significant_says_what_to_try(files, made_up, write):
    files["gene_sets"] = write("s.gmt", [["mixed", "", *made_up.sets["mixed"]]])
    run = find_directions(
        **files | {"embedding": write("e.csv", made_up.embedding.iloc[:, :2].to_csv())}
    )
    assert "None of 1 tested set has q < 0.05" in draw(run, "map", Style()).caption
    assert "None of 1" in draw(run, "heatmap", Style()).layout["annotations"][0]["text"]


@pytest.mark.parametrize("view", [{"term": "no"}, {"gene": "no"}, {"label": "no"}, {"plane": "xz"}])
def test_an_unknown_choice_is_refused(view, pbmc):
    with pytest.raises(BioaxesError) as error:
        draw(pbmc, "map", Style(), **view)
    assert error.value.field in view


def test_significant_sets_export_as_gmt(pbmc, tmp_path):
    lines = bioaxes.save(pbmc, "terms", tmp_path / "sets.gmt").read_text("utf-8").splitlines()
    best = pbmc.tables()["terms"].iloc[0]
    assert len(lines) == pbmc.summary["q"]
    assert lines[0].split("\t") == [best["term"], best["name"], *best["genes"].split()]
