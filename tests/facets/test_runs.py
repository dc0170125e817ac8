"""Whole runs: the library, the command, their inputs and their errors."""

import gzip
import io
import zipfile

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import sparse

import bioaxes
from bioaxes.arrays import incidence
from bioaxes.cli.main import commands
from bioaxes.errors import InputError, SettingError
from bioaxes.facets import gold, scope
from bioaxes.facets.candidates import find_candidates
from bioaxes.facets.iteration import Search
from bioaxes.facets.running import find_facets
from bioaxes.facets.settings import FacetsSettings
from facets import literal_facets as literal
from support import REFERENCE, flags, needs_reference, species_inputs

QUICK = {"facets": 2, "starts": 2}
TRUE_MODULES = [[f"toy{20 * m + g}" for g in range(20)] for m in range(8)]


def gene_sets(found, facet):
    return [set(found.genes_of(module)["symbol"]) for module in found.modules_of(facet).index]


def test_the_command_writes_connected_modules_of_one_term(files, tmp_path):
    words = ["facets", *flags(files | {"facets": 3, "out": tmp_path / "out"})]
    output = CliRunner().invoke(commands, words, catch_exceptions=False).output
    assert "3 ways to split the network's 160 genes" in output
    modules = pd.read_csv(tmp_path / "out/modules.tsv", sep="\t")
    assert modules.columns[:3].tolist() == ["facet", "term", "genes"]
    assert modules["facet"].unique().tolist() == [1, 2, 3]
    assert (modules.groupby("term")["facet"].nunique() == 1).all()
    graph = nx.read_edgelist(files["network"])
    for term, genes, edges in modules[["term", "genes", "edges"]].to_numpy():
        part = graph.subgraph(genes.split(" "))
        assert nx.is_connected(part)
        assert len(part.edges) == edges
        assert {(int(gene) - 9_000_000) // 20 for gene in part} == {int(term[-2:])}
    assert "Whole run (reused)" in CliRunner().invoke(commands, words).output


def test_the_gold_standard_is_scored_and_accounted_for(files, write):
    rows = [[f"complex {n}", "-", *genes] for n, genes in enumerate(TRUE_MODULES)]
    rows += [["tiny", "-", "TOY1", "toy2", "nonsense"]]
    found = find_facets(**files, **QUICK, gold=write("known.gmt", rows))
    scores = found.gold.set_index("method")
    for facet in 1, 2:
        expected = literal.jaccard(gene_sets(found, facet), TRUE_MODULES)
        assert scores["jaccard"][f"Facet {facet}"] == pytest.approx(expected)
    assert scores.loc[gold.FUSE, ["precision", "sets_matched", "sets"]].tolist() == [1, 8, 8]
    dropped = found.report.files[-1].dropped
    assert [entry.examples for entry in dropped] == [["line 9: nonsense"], ["tiny"]]
    table = [["set", "gene"], *([name, gene] for name, _, *genes in rows for gene in genes)]
    assert find_facets(**files, **QUICK, gold=write("known.tsv", table)).gold.equals(found.gold)


@pytest.mark.parametrize("steps", [0, 1])
def test_a_gene_list_restricts_the_network_to_its_neighbourhood(files, write, steps):
    listed = [gene for module in TRUE_MODULES[:3] for gene in module[:10]]
    found = find_facets(**files, **QUICK, around=[*listed, "nonsense"], steps=steps)
    graph, ids = nx.read_edgelist(files["network"]), [str(9_000_000 + int(g[3:])) for g in listed]
    near = set(ids).union(*(graph[gene] for gene in ids if steps))
    assert set(found.genes["gene"]) == near
    assert found.summary["edges"] == len(graph.subgraph(near).edges)
    assert found.summary["listed_genes"] == 30
    assert found.report.files[-1].dropped[0].examples == ["nonsense"]
    file = write("list.csv", "gene;score\n" + "".join(f"{gene};0,5\n" for gene in listed[1:]))
    both = find_facets(**files, **QUICK, gene_list=file, around=listed[0], steps=steps)
    assert both.module_table.equals(found.module_table)


def test_plain_gene_sets_need_no_ontology(files, write):
    rows = [[f"<b>set {n}</b>", "-", *genes] for n, genes in enumerate(TRUE_MODULES)]
    options = files | QUICK | {"annotations": write("sets.gmt", rows)}
    found = find_facets(**options)
    assert (len(found.modules), set(found.facets["theme"])) == (8, {""})
    with pytest.raises(SettingError, match=r"outside GO\. Leave out --branch"):
        find_facets(**options, branch="DNA repair")


def test_a_branch_is_named_by_id_or_name(go):
    human = bioaxes.load("human").dataset
    usual, everything = (scope.Scope.of(human, go, branch) for branch in (None, "ALL"))
    assert (usual.branch, everything.branch) == ("cellular process", "")
    assert len(usual.terms) < len(everything.terms) == len(human.terms)
    by_id, by_name = (scope.Scope.of(human, go, branch) for branch in ("go:6281", "dna  Repair"))
    assert by_id.terms.equals(by_name.terms)
    assert {"DNA repair", "mismatch repair"} < set(by_id.terms["name"])
    assert "regulation of DNA repair" not in set(by_id.terms["name"])
    with pytest.raises(SettingError, match=r"'nucleus', a cellular component\. Check --aspect"):
        scope.Scope.of(human, go, "nucleus")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"branch": "DNA repair", "facets": 6}, "Too few annotated modules for 6 facets.* 2 terms"),
        ({"around": "toy1", "steps": 0}, "Too few annotated modules for 2 facets: among 1 gene,"),
        ({"around": "toy19", "steps": 0}, "0 terms have three connected proteins"),
        ({"branch": "DNA repiar"}, "Did you mean 'DNA repair'"),
        ({"around": "genes.txt"}, r"genes.txt: it is a file's name"),
        ({"facets": 1}, "--facets cannot be 1"),
        ({"dimensions": 8}, "There is no setting 'dimensions'"),
        ({"gold": "absent.gmt"}, "absent.gmt"),
        ({"min_genes": 500}, "no term has 500 genes"),
    ],
)
def test_errors_name_the_cause(files, options, message):
    with pytest.raises(bioaxes.BioaxesError, match=message):
        find_facets(**files | QUICK | options)


def test_limits_and_useless_gold_standards(files, write, monkeypatch):
    with pytest.raises(InputError, match=r"other\.gmt: none of its sets has 3 genes"):
        find_facets(**files, gold=write("other.gmt", [["set", "-", "a", "b", "c"]]))
    monkeypatch.setattr(gold, "MOST_PAIRS", 100)
    with pytest.raises(InputError, match="Remove the largest, such as huge"):
        find_facets(**files, gold=write("huge.gmt", [["huge", "-", *TRUE_MODULES[0]]]))
    monkeypatch.setattr(scope, "MOST_TERMS", 10)
    with pytest.raises(SettingError, match="17 terms, and the limit is 10"):
        find_facets(**files)


def test_a_run_travels_as_a_zip_and_a_damaged_one_is_refused(files, tmp_path):
    found = find_facets(**files, facets=2, starts=1)
    assert found.summary["agreement"] is None
    archive = bioaxes.save(found, "run", tmp_path)
    assert bioaxes.import_run(archive).module_table.equals(found.module_table)
    for name, spoil in ("modules", lambda t: t[1:]), ("starts", lambda t: t.drop(columns="rounds")):
        with zipfile.ZipFile(archive) as whole, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
            for member in whole.namelist():
                content = whole.read(member)
                if member.endswith(f"{name}.parquet"):
                    content = spoil(pd.read_parquet(io.BytesIO(content))).to_parquet()
                bad.writestr(member, content)
        with pytest.raises(InputError, match="damaged"):
            bioaxes.import_run(tmp_path / "bad.zip")


def test_the_shipped_run_is_what_the_code_gives_and_its_facets_are_distinct(shipped, human, go):
    whole, kept = scope.Scope.of(human.dataset, go, None), shipped.starts["kept"].argmax()
    search = Search(whole.adjacency, whole.members, whole.distances, FacetsSettings())
    start = search.start(np.random.default_rng(0).spawn(10)[kept])
    assert start.objectives[-1] == pytest.approx(shipped.summary["objective"])
    terms = whole.terms["term"][search.candidates.term[start.selection.modules]]
    assert sorted(terms) == sorted(shipped.modules["term"])
    facets = [gene_sets(shipped, facet) for facet in (4, 5)]
    assert shipped.jaccard.loc[4, 5] == pytest.approx(literal.jaccard(*facets))
    assert shipped.facets["modules"].gt(0).tolist() == [True] * 6
    assert shipped.jaccard[shipped.jaccard < 1].max(axis=None) == shipped.summary["largest_jaccard"]
    assert shipped.summary["largest_jaccard"] <= 0.12


@needs_reference
def test_yeast_has_six_distinct_facets():
    found = find_facets(**species_inputs("yeast"), starts=1)
    assert found.facets["modules"].gt(0).tolist() == [True] * 6
    assert found.starts["largest_jaccard"].max() <= 0.12


@needs_reference
def test_the_yeast_pairs_of_deepsimdef_give_the_known_candidates(go):
    """Another implementation found 2,732 candidates of 1,313 terms, with a GO of 2022-07."""
    pairs = pd.read_csv(REFERENCE / "deepsimdef/yeast_ppi.tsv.gz", sep="\t")
    graph = nx.Graph(pairs[pairs["Interaction_label"] == 1].iloc[:, :2].to_numpy().tolist())
    text = gzip.decompress(
        (REFERENCE / "deepsimdef/yeast_annotations_with_IEA_BP.txt.gz").read_bytes()
    )
    terms_of = {symbol: terms for _, symbol, *terms in map(str.split, text.decode().splitlines())}
    cells = [
        (row, go.position[term])
        for row, gene in enumerate(graph)
        for term in terms_of.get(gene, ())
        if term in go.position
    ]
    members = go.propagate(incidence(*zip(*cells, strict=True), (len(graph), len(go.terms)))).T
    itself = sparse.eye_array(len(go.terms), dtype=bool, format="csr")
    branch, _ = go.propagate(itself)[:, [go.position[scope.CELLULAR_PROCESS]]].nonzero()
    found = find_candidates(nx.to_scipy_sparse_array(graph, dtype=bool), members.tocsr()[branch])
    assert (len(found), len(set(found.term))) == pytest.approx((2732, 1313), rel=0.1)
