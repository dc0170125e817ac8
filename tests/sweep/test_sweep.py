import os
import subprocess
import sys

import pandas as pd
import pytest
from click.testing import CliRunner

import bioaxes
from bioaxes.axes.running import Request
from bioaxes.errors import BioaxesError
from bioaxes.sweep import points as computing
from bioaxes.sweep.commands import sweep as command
from bioaxes.sweep.results import RULE, Numbers, points_for, suggested
from bioaxes.sweep.running import run_sweep, sweep
from bioaxes.sweep.settings import SweepSettings
from support import flags


@pytest.fixture
def calls(monkeypatch):
    """The names of the costly functions, once for each call."""
    from bioaxes.axes import stages

    names = []
    for module, name in (computing, "ppmi"), (stages, "ppmi"), (computing, "embed"):

        def counted(*arguments, name=name, real=getattr(module, name), **options):  # noqa: B008
            names.append(name)
            return real(*arguments, **options)

        monkeypatch.setattr(module, name, counted)
    return names


def test_each_point_equals_a_run_and_all_share_one_ppmi(toy, calls):
    options = toy | {"seed": 3, "threshold": 0.1, "sides": "two", "information": "annotation"}
    pytest.importorskip("gensim")
    points = sweep(**options | {"methods": "onmtf,nmtf,deepwalk", "dimensions": "4,9"})
    assert calls == ["ppmi", *["embed"] * 6]
    for point in points.to_dict("records"):
        atlas = bioaxes.run(**options | {key: point[key] for key in ("method", "dimensions")})
        assert all(point[name] == atlas.summary[name] for name in Numbers.model_fields)
    pd.testing.assert_frame_equal(points_for(atlas), points)


def test_a_stopped_sweep_resumes_and_a_damaged_point_is_made_again(toy, home, calls):
    def stop_after_two(stage, done):
        if len(list(home.glob("sweeps/*/*.json"))) == 2:
            raise KeyboardInterrupt

    options = toy | {"methods": "onmtf", "dimensions": "2:8:2"}
    with pytest.raises(KeyboardInterrupt):
        sweep(**options, progress=stop_after_two)
    calls.clear()
    points = sweep(**options)
    assert calls == ["ppmi", "embed", "embed"]

    next(home.glob("sweeps/*/onmtf-4.json")).write_text('{"rse": 0.')
    for expected, fresh in (1, False), (0, False), (4, True):
        calls.clear()
        pd.testing.assert_frame_equal(sweep(**options, fresh=fresh), points)
        assert calls.count("embed") == expected


def test_points_belong_to_their_terms_and_settings(toy):
    sweep(**toy | {"dimensions": "4"})
    assert len(points_for(bioaxes.run(**toy))) == 1
    for change in {"seed": 1}, {"draws": 2001}, {"threshold": 0.1}, {"min_genes": 7}:
        assert points_for(bioaxes.run(**toy | change)).empty


def test_another_ontology_over_the_same_terms_gets_its_own_lin(toy, write):
    unused = "\n[Term]\nid: GO:0000900\nname: unused\nnamespace: biological_process\n"
    larger = write("larger.obo", toy["ontology"].read_text() + unused)
    first, second = (
        sweep(**toy | {"dimensions": "4", "ontology": file}) for file in (toy["ontology"], larger)
    )
    assert first["lin"][0] != second["lin"][0]


def test_several_datasets_each_get_their_rows_and_gene_sets_no_lin(toy, write):
    sets = write(
        "sets.gmt", [[f"set{s}", "", *range(9_000_000 + s, 9_000_020 + s)] for s in (0, 20)]
    )
    other = toy | {"network": write("other.txt", toy["network"].read_text()), "annotations": sets}
    points = run_sweep([Request.of(toy), Request.of(other)], SweepSettings(dimensions="4,8"))
    assert points["lin"].isna().tolist() == [False, False, True, True]
    assert points["dataset"].nunique() == 2


def test_every_species_is_checked_before_any_work(calls):
    with pytest.raises(BioaxesError, match="bioaxes download yeast"):
        sweep(species="Human, yeast")
    assert not calls


@pytest.mark.parametrize(
    ("change", "remedy"),
    [
        ({"dimensions": "4,161", "draws": 9999}, "only 160 connected genes"),
        ({"dimensions": "4,110,120"}, "Raise --draws to at least 2400"),
        ({"dimensions": "8:4:2"}, "must rise"),
        ({"dimensions": "4:8:0"}, "must rise"),
        ({"dimensions": "4:8"}, "such as 50:1000:50"),
        ({"dimensions": "1,4"}, "from 2 to 2000"),
        ({"dimensions": "2:999999999:1"}, "from 2 to 2000"),
        ({"methods": "onmtf,outside"}, "onmtf, nmtf, deepwalk"),
        ({"methods": ","}, "onmtf, nmtf, deepwalk"),
        ({"method": "nmtf"}, "--methods"),
        ({"species": "human,mouse"}, "one at a time"),
        ({"embedding": __file__}, "Leave out --embedding"),
        ({"out": f"{__file__}/out"}, "choose another folder"),
    ],
)
def test_what_cannot_finish_is_refused_before_any_work(toy, calls, change, remedy):
    with pytest.raises(BioaxesError, match=remedy):
        sweep(**toy | {"dimensions": "4"} | change)
    assert not calls


def test_local_points_keep_the_strongest_axes_beside_another_method(toy, calls):
    points = sweep(**toy | {"methods": "onmtf,local", "dimensions": "4,8"})
    assert points["method"].tolist() == ["local", "local", "onmtf", "onmtf"]
    assert points["supported_axes"][:2].tolist() == [4, 8]
    assert points["rse"][1] == bioaxes.run(**toy).summary["rse"]
    assert calls.count("ppmi") == 1


def test_a_grid_is_in_order_and_without_repeats():
    plan = SweepSettings(methods="NMTF, onmtf,nmtf", dimensions="30, 10:35:10")
    assert plan.grid == [(method, size) for method in ("nmtf", "onmtf") for size in (10, 20, 30)]


def test_the_command_shows_progress_suggests_and_writes_the_table(toy, tmp_path):
    options = toy | {"methods": "onmtf,nmtf", "dimensions": "8:16:4", "out": tmp_path / "out"}
    result = CliRunner().invoke(command, flags(options), catch_exceptions=False)
    assert "Sweep" in result.stderr
    assert "Suggested dimensions for ONMTF: 8" in result.stdout
    assert RULE in result.stdout
    table = pd.read_csv(tmp_path / "out" / "sweep.tsv", sep="\t")
    assert list(table)[:8] == [
        "dataset", "method", "dimensions", "rse", "terms_pct", "axes_pct", "lin", "supported_axes"
    ]  # fmt: skip
    assert len(table) == 6


@pytest.mark.parametrize(
    ("captured", "size"),
    [
        ([30, 49, 50, 50, 60], 20),
        ([50, 40, 30], 10),
        ([10, 20, 30], None),
        ([50, 50], None),
        ([0] * 3, None),
    ],
)
def test_the_suggestion_is_where_captured_terms_level_off(captured, size):
    sizes = [10, 20, 30, 40, 50][: len(captured)]
    points = pd.DataFrame({"method": "nmtf", "dimensions": sizes, "terms_pct": captured})
    assert suggested(points).get("nmtf") == size


def test_the_shipped_sweep_is_whole_and_agrees_with_the_shipped_atlases(human, paper):
    points = points_for(human).set_index(["method", "dimensions"])
    assert list(points.index) == [
        *SweepSettings(methods="local", dimensions="100:1500:200").grid,
        *SweepSettings(methods="onmtf,nmtf", dimensions="50:1000:50").grid,
        *SweepSettings(methods="deepwalk", dimensions="50,100,200,300,500").grid,
    ]
    for name in Numbers.model_fields:
        assert points.loc[("onmtf", 500), name] == pytest.approx(paper.summary[name], rel=0.05)
        assert points.loc[("local", 1500), name] == pytest.approx(human.summary[name], rel=0.01)


def test_the_command_and_saved_points_load_nothing_heavy():
    script = (
        "import sys, bioaxes.sweep.commands\n"
        "assert 'numpy' not in sys.modules\n"
        "import bioaxes.sweep.figure, bioaxes.sweep.running\n"
        "bioaxes.sweep.results.points_for(bioaxes.load('human'))\n"
        "assert not {'numba', 'gensim', 'distributed'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ)
