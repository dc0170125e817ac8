import gzip
import os
import time
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import stats

import bioaxes
from bioaxes.axes.experiment import candidates, items
from bioaxes.axes.experiment.library import HALLMARK
from bioaxes.axes.experiment.report import report_html
from bioaxes.axes.settings import AxesView
from bioaxes.cli.main import commands
from bioaxes.errors import BioaxesError
from bioaxes.paths import STARTER
from bioaxes.store import analyses, gene_lists
from support import REFERENCE, ROOT, needs_reference

GENES = ["TP53", "MDM2", "SEPTIN2", "EGFR", "BRCA1"]
PROTEASOME = [*(f"PSMA{n}" for n in range(1, 8)), "PSMB1"]


def named(atlas, pattern):
    symbols = atlas.genes["symbol"]
    return symbols[symbols.str.fullmatch(pattern)].tolist()


def sets_in(name):
    with gzip.open(STARTER / name, "rt", encoding="utf-8") as file:
        return {cells[0]: cells[2:] for cells in (line.rstrip().split("\t") for line in file)}


@pytest.fixture(scope="module")
def ranking(human):
    """Heavy-tailed noise, in which the proteasome rises and the ribosome falls."""
    noise = np.random.default_rng(0).standard_t(2, len(human.genes))
    values = pd.Series(noise, human.genes["symbol"], name="t")
    values[named(human, r"PSM[ABCD]\d+")] += 3
    values[named(human, r"RP[LS]\d+")] -= 3
    return values


@pytest.mark.parametrize("run", ["human", "paper"])
@pytest.mark.parametrize("pattern", [r"RP[LS]\d+[AX]?", r"PSM[ABCD]\d+"])
def test_a_complex_finds_its_axis_with_the_exact_p(request, run, pattern):
    atlas = request.getfixturevalue(run)
    genes = named(atlas, pattern)
    found = bioaxes.enrich(atlas, genes)
    first = found.hits.iloc[0]
    members = set(atlas.members_of(first["axis"])["symbol"])
    assert set(first["symbols"].split()) == members & set(genes)
    assert first["genes"] > len(members) / 2
    p = stats.hypergeom.sf(first["genes"] - 1, len(atlas.genes), len(members), len(genes))
    assert (first["p"], first["direction"]) == (pytest.approx(p, rel=1e-8, abs=0), "")
    assert sorted(found.axes.index) == sorted(atlas.axes.index)
    assert len(found.hits) == (found.axes["q"] <= 0.05).sum()


def test_a_function_on_no_axis_is_found_as_scipy_finds_it(human):
    hallmark = sets_in(HALLMARK)
    measured = sorted({gene for genes in hallmark.values() for gene in genes})
    genes = hallmark["HALLMARK_ANDROGEN_RESPONSE"][::2]
    found = bioaxes.enrich(human, genes, background=measured)
    known = set(measured) & set(found.library.genes["entrez"])
    assert len(known - set(human.genes["entrez"])) > 10
    assert found.terms["name"].iloc[0] == "androgen response"
    assert {"GO BP", "GO MF", "GO CC", "Reactome", "Hallmark"} == set(found.terms["source"])
    for term, p in found.terms[found.terms["source"] == "Hallmark"][["term", "p"]].to_numpy():
        own, drawn = known & set(hallmark[term]), known & set(genes)
        expected = stats.hypergeom.sf(len(own & drawn) - 1, len(known), len(own), len(drawn))
        assert p == pytest.approx(expected, rel=1e-8, abs=0)


def test_a_list_agrees_with_gseapy(human):
    gseapy, symbols = pytest.importorskip("gseapy"), human.genes.set_index("entrez")["symbol"]
    sets = {name: [*symbols[symbols.index.isin(own)]] for name, own in sets_in(HALLMARK).items()}
    genes = sets["HALLMARK_HYPOXIA"][:60]
    theirs = gseapy.enrich(genes, sets, background=[*symbols]).res2d.set_index("Term")["P-value"]
    ours = bioaxes.enrich(human, genes, background=symbols).terms.set_index("term")["p"]
    np.testing.assert_allclose(ours[theirs.index], theirs, rtol=1e-6)


def test_own_sets_are_corrected_apart_and_alike_sets_fold(human, write):
    rows = [["core", "", *PROTEASOME], ["again", "", *PROTEASOME[1:]], ["other", "", *GENES]]
    terms = bioaxes.enrich(human, PROTEASOME, sets=write("mine.gmt", rows)).terms
    own = terms[terms["source"] == "mine.gmt"].set_index("term")
    assert own.index.tolist() == ["core", "again"]
    assert own["q"]["core"] == pytest.approx(3 * own["p"]["core"], rel=1e-8, abs=0)
    assert own["group"].nunique() == 1
    core = terms[terms["name"] == "proteasome core complex"].iloc[0]
    assert core["group"] == own["group"]["core"]
    assert "PSMA2" in human.members_of(int(core["axes"].split()[0]))["symbol"].tolist()


def test_a_ranking_is_tested_up_and_down_and_its_shuffles_give_next_to_nothing(human, ranking):
    found = bioaxes.enrich(human, ranking)
    assert found.understood == f"{len(ranking):,} measured genes, ranked by t."
    best = found.hits.groupby("direction")["symbols"].first()
    assert (best["up"][:3], best["down"][:2]) == ("PSM", "RP")
    rng = np.random.default_rng(1)
    shuffles = {f"s{n}": ranking.set_axis(rng.permutation(ranking.index)) for n in range(20)}
    found = bioaxes.enrich(human, shuffles)
    assert found.hits["condition"].nunique() + found.term_hits["condition"].nunique() <= 2
    assert 0.02 < (found.axes["p"] < 0.05).mean() < 0.05


@pytest.mark.parametrize(
    "case", ["unfiltered-de-table/results.csv", "maxquant-contaminants/proteinGroups.txt"]
)
def test_rows_that_a_table_disowns_are_no_hits(human, case):
    found = bioaxes.enrich(human, ROOT / "tests/data/cases" / case)
    assert found.understood.startswith("8 genes")
    assert sorted(found.hits["symbols"].iloc[0].split()) == PROTEASOME
    assert not found.terms["symbols"].str.contains("RPL|KRT").any()
    flagged = found.entries[found.entries["entry"].str.startswith("KRT")]
    assert set(flagged["reason"]) <= {"marked “Potential contaminant”"}


def test_every_entry_is_accounted_for_and_the_user_chooses(human):
    text = "TP53 p53 Rad54 p21 nonesuch NA 4193 OR2T1"
    entries = bioaxes.enrich(human, text).entries.set_index("entry")
    assert entries.index.tolist() == text.split()
    assert entries["used"].tolist() == [True, False, True, False, False, False, True, True]
    assert entries.loc["Rad54", ["symbol", "how"]].tolist() == ["ATRX", "by a synonym"]
    assert entries["how"]["p21"].startswith("several genes fit: CDKN1A, TCEAL1")
    chosen = bioaxes.enrich(human, text, choose="p21=CDKN1A; Rad54=RAD54L").entries
    assert chosen["symbol"][chosen["how"] == "by your choice"].tolist() == ["RAD54L", "CDKN1A"]


def test_probes_of_one_gene_are_averaged(human):
    found = bioaxes.enrich(human, pd.Series([1.0, 3, 9, 0], ["TP53", "TP53", "p53", "MDM2"]))
    assert found.condition().values[found.library.index.find("TP53")[0]] == 2


@pytest.mark.parametrize(
    ("genes", "species"),
    [
        ("Trp53 Psma1 Mdm2", "mouse"),
        ("22059 26440 17246", "mouse"),
        ("PRE1 PRE4 RPN11 RPT1", "budding yeast"),
        ("rad51 atg5 cdc20", ""),
    ],
)
def test_genes_of_another_species_go_through_orthologues(human, genes, species):
    found = bioaxes.enrich(human, genes)
    assert found.entries["used"].all()
    assert (f"They are {species} genes" in found.understood) == bool(species)
    if species == "mouse":
        assert found.entries["symbol"].tolist() == ["TP53", "PSMA1", "MDM2"]


def test_candidates_have_reasons_and_beat_a_random_walk(human):
    found = bioaxes.enrich(human, PROTEASOME)
    first = found.candidates[:5]
    assert first["symbol"].str.startswith("PSM").all()
    assert first["partners"].str.contains("PSMA1").all()
    assert found.candidates["score"].is_monotonic_decreasing
    assert not found.candidates["symbol"].isin(PROTEASOME).any()
    assert found.recovery()[:2] == (8, 8)

    edges, counts = human.dataset.adjacency.astype(float), np.zeros(2)
    for genes in list(sets_in(HALLMARK).values())[::3]:
        rows = np.flatnonzero(human.genes["entrez"].isin(genes))
        hidden, seeds = rows[::3], np.setdiff1d(rows, rows[::3])
        walk = start = np.bincount(seeds, minlength=len(human.genes))
        for _ in range(8):
            walk = 0.3 * edges @ (walk / edges.sum(axis=1)) + 0.7 * start
        rankings = candidates.rank(human, seeds)[0], np.argsort(-walk * (start == 0))
        counts += [np.isin(own[:100], hidden).sum() for own in rankings]
    assert counts[0] >= 1.25 * counts[1]


def test_a_run_of_format_1_without_its_files_is_tested_on_its_own_sets():
    atlas = bioaxes.import_run(ROOT / "tests/saved_runs/format-1/axes.zip")
    term = atlas.terms[atlas.terms["genes"].between(8, 40)]["term"].iloc[0]
    found = bioaxes.enrich(atlas, atlas.genes_with(term)["gene"].tolist())
    assert term in found.term_hits["term"].tolist()
    by_chance = found.axes[found.axes["support"] == "chance level"]
    assert by_chance["label"].str.endswith(", …").all()
    assert found.plot("hit-map").data


def test_a_saved_analysis_outlasts_the_week_and_opens_the_same(human, ranking, home):
    found = bioaxes.enrich(human, {"drug": ranking, "screen": PROTEASOME})
    view = AxesView.take(dict(parse_qsl(urlsplit(found.save("Mine")).query)))
    gene_lists.reference("TP53 " * 400)
    for folder in (home / "uploads").iterdir():
        os.utime(folder, (time.time() - 8 * 86400,) * 2)
    gene_lists.reference("MDM2 " * 400)
    assert len(list((home / "uploads").iterdir())) == 3
    pd.testing.assert_frame_equal(items.enrichment(human, view).hits, found.hits)
    assert analyses.find("human", items.question(view)).name == "Mine"


def test_the_command_writes_the_tables_and_export_the_report(human, ranking, write, tmp_path):
    file = write("drug.rnk", ranking.to_csv(sep="\t", header=False))
    run = CliRunner().invoke(
        commands, ["genes", "human", str(file), "--out", str(tmp_path / "out")]
    )
    assert "measured genes, ranked by" in run.output
    for name, columns in {
        "hits": "axis condition direction",
        "terms": "condition source term name direction p q",
        "entries": "entry gene symbol how used",
        "candidates": "gene symbol score",
    }.items():
        assert {*columns.split()} <= {*pd.read_table(tmp_path / f"out/{name}.tsv", nrows=5)}
    report = bioaxes.save(human, "hit-report", tmp_path, genes=file).read_text("utf-8")
    assert "cameraPR" in report
    assert report.count("<figure>") >= 5


@pytest.mark.parametrize("item", items.FIGURES)
def test_each_figure_draws_a_ranking_a_list_and_no_hit(human, ranking, item):
    found = bioaxes.enrich(human, {"drug": ranking, "<b>": PROTEASOME, "none": ["TP53"]})
    for condition in found.conditions:
        figure = found.plot(item, condition=condition)
        assert figure.data or (figure.layout.annotations and condition != "drug")


def test_a_list_with_no_gene_yet_has_a_report(human):
    found = bioaxes.enrich(human, "p21")
    assert found.candidates.empty
    assert "several genes fit" in report_html(found)


@needs_reference
@pytest.mark.parametrize(
    ("file", "understood", "finding"),
    [
        ("limma_foxl2_knockout.csv.gz", "11,093 measured genes, ranked by t.", "E2F targets"),
        ("deseq2_mov10.csv.gz", "19,748 measured genes, ranked by stat.", "mRNA Splicing"),
        ("mageck_gene_summary.txt.gz", "16,647 measured genes", "rRNA processing"),
        ("seurat_all_markers.csv.gz", "5 conditions", "blood vessel development"),
    ],
)
def test_real_tables(human, file, understood, finding):
    found = bioaxes.enrich(human, REFERENCE / "results" / file)
    assert found.understood.startswith(understood)
    assert finding in found.term_hits["name"][:10].tolist()


@pytest.mark.parametrize(
    ("genes", "background", "message"),
    [
        ("YAL001C YBR002W", None, r"No gene of the list is in this network \(YAL001C"),
        ("", None, "it is empty"),
        ("results/up/genes.txt", None, "a file's name"),
        (GENES, GENES, "the whole background"),
    ],
)
def test_lists_that_cannot_be_tested_say_why(human, genes, background, message):
    with pytest.raises(BioaxesError, match=message):
        bioaxes.enrich(human, genes, background=background)
