import pandas as pd
import pytest
from click.testing import CliRunner

import bioaxes
from bioaxes_dashboard.main import main


@pytest.fixture(scope="module")
def found(human):
    return bioaxes.discoveries(human)


def test_rnase_p_gains_its_two_little_known_members_near_the_top(found):
    leading = found.members.head(15).set_index("symbol")
    assert leading["label"][["C18orf21", "NEPRO"]].str.contains("ribonuclease P").all()
    assert found.members["gene"].is_unique
    assert (found.members["known"] == "other").is_monotonic_increasing


def test_an_unlisted_members_evidence_is_its_edges(human, found):
    naming, symbols = human.dataset.naming_sets, human.genes["symbol"]
    for row in found.members.sample(20, random_state=0).to_dict("records"):
        (gene,) = human.genes.index[human.genes["gene"] == row["gene"]]
        members = {*human.members_of(row["axis"]).index}
        listed = {
            *naming.genes[naming.sets.index[naming.sets["term"] == row["label_term"]]].indices
        }
        partners = {*human.dataset.adjacency[[gene]].indices}
        assert gene in members - listed
        assert row["bound"].split(", ") == sorted(symbols[[*partners & members & listed]])
        counts = len(partners & members & listed), len(members & listed), len(partners)
        assert (row["binds"], row["of"], row["partners"]) == counts
        expected = counts[0] / ((counts[1] + 3) * (counts[2] + 3)) ** 0.5
        assert row["evidence"] == pytest.approx(expected, abs=1e-3)


def test_every_uncharacterised_axis_is_listed_once_or_folded_into_a_twin(human, found):
    axes = found.axes
    assert (axes["support"] == "supported").is_monotonic_increasing
    assert all(own.is_monotonic_decreasing for _, own in axes.groupby("support")["evidence"])
    everything = [*axes["axis"], *map(int, " ".join(axes["twins"]).split())]
    assert len(everything) == len({*everything})
    assert {*human.axes.query("support == 'uncharacterised'").index} <= {*everything}
    assert (human.axes["label_term"][everything] == "").all()

    rows = [human.members_of(axis).index for axis in axes["axis"]]
    assert axes["edges"].tolist() == [human.dataset.adjacency[own][:, own].nnz // 2 for own in rows]
    sets = [{*own} for own in rows]
    assert all(2 * len(a & b) < min(len(a), len(b)) for n, a in enumerate(sets) for b in sets[:n])


@pytest.mark.parametrize("run", ["human-paper", "mouse", "toy"])
def test_the_command_writes_both_tables(run, toy, tmp_path):
    run = bioaxes.run(**toy).record.id if run == "toy" else run
    words = ["discoveries", run, "--out", str(tmp_path)]
    assert CliRunner().invoke(main, words, catch_exceptions=False).exit_code == 0
    for name, table in bioaxes.discoveries(bioaxes.load(run)).tables().items():
        assert pd.read_csv(tmp_path / f"{name}.tsv", sep="\t").shape == table.shape
