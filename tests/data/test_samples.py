"""Files as their sources publish them, with counts made a second time in plain Python."""

import gzip
import re

import pytest

from bioaxes.data.annotations import AnnotationFile
from bioaxes.data.gene_tables import GeneTable
from bioaxes.data.networks import read_interactions
from bioaxes.data.report import FileReport
from bioaxes.data.settings import EXPERIMENTAL, ReadSettings
from support import REFERENCE, needs_reference

pytestmark = needs_reference
FORMATS = REFERENCE / "formats"


def text(name):
    content = (FORMATS / name).read_bytes()
    return (gzip.decompress(content) if name.endswith(".gz") else content).decode()


def rows(name, separator="\t"):
    return [
        line.split(separator) for line in text(name).splitlines() if line and line[0] not in "#!"
    ]


def in_mitab(taxon):
    return lambda row: (
        "genetic" not in row[11] and all(re.match(rf"taxid:{taxon}\b", t) for t in row[9:11])
    )


def in_biogrid(row):
    return row[12] == "physical" and "RNA" not in row[11] and row[15] == row[16] == "9606"


@pytest.mark.parametrize(
    ("name", "separator", "taxon", "is_kept"),
    [
        ("biogrid_human_sample.tab2.txt", "\t", 9606, in_biogrid),
        ("biogrid_sample.tab3.txt", "\t", 9606, in_biogrid),
        ("BIOGRID-ORGANISM-Rattus_norvegicus-3.1.92.mitab.gz", "\t", 10116, in_mitab(10116)),
        ("intact_10075675.mitab27.txt", "\t", 9606, in_mitab(9606)),
        ("intact_brca2.mitab25.txt", "\t", 9606, in_mitab(9606)),
        (
            "4932.protein.physical.links.v12.0.txt.gz",
            " ",
            559292,
            lambda r: r[2].isdigit() and int(r[2]) >= 400,
        ),
        ("galFiltered.sif", None, None, lambda row: row[1] == "pp"),
    ],
)
def test_networks(name, separator, taxon, is_kept):
    report = FileReport(role="network", file=name)
    found = read_interactions(FORMATS / name, ReadSettings(taxon=taxon), report)
    assert len(found.pairs) == sum(map(is_kept, rows(name, separator))) > 0
    assert len(found.pairs) + sum(entry.count for entry in report.dropped) == report.rows
    assert found.taxon == taxon


def test_graphml_gives_the_same_edges_as_its_sif():
    report = FileReport(role="network", file="")
    found = read_interactions(FORMATS / "galFiltered.graphml.gz", ReadSettings(), report)
    expected = sorted([a, b] for a, kind, b in rows("galFiltered.sif", None) if kind == "pp")
    assert sorted(found.pairs.to_numpy().tolist()) == expected


@pytest.mark.parametrize(
    ("name", "taxon"),
    [
        ("sgd_2022-01-03.gaf.gz", 559292),
        ("goa_fly_2.1.gaf", 7227),
        ("truncated-pombase.gaf", 4896),
        ("test-qualifiers-2.2.gaf", 4896),
        ("gene2go.gz", 9606),
    ],
)
def test_go_annotations(name, taxon):
    columns = (0, 1, 2, 3, 4) if name == "gene2go.gz" else (12, 1, 4, 6, 3)
    expected = [
        [gene, term]
        for own, gene, term, code, qualifier in ([row[n] for n in columns] for row in rows(name))
        if re.search(r"\d+", own)[0] == str(taxon)
        and code in EXPERIMENTAL.split(",")
        and "NOT" not in qualifier
    ]
    report = FileReport(role="annotations", file=name)
    found = AnnotationFile(FORMATS / name, report).read(taxon, EXPERIMENTAL, bool)
    assert found.rows.to_numpy().tolist() == expected != []
    assert report.rows == len(rows(name))


def test_gmt():
    name = "ReactomePathways_2022.gmt.gz"
    file = AnnotationFile(FORMATS / name, FileReport(role="", file=""))
    found = file.read(None, "all", str.isalnum)
    expected = [
        [gene, row[1], row[0].strip()]
        for row in rows(name)
        for gene in row[2:]
        if gene not in ("", "NA") and not gene.isdigit()  # Viral genes, which are no Entrez IDs.
    ]
    assert found.rows.to_numpy().tolist() == expected


def test_old_gene_info():
    name = "gene_info.sample.gz"
    genes = GeneTable(FORMATS / name, FileReport(role="", file="")).read(9)
    assert [[gene.entrez, gene.symbol] for gene in genes] == [
        row[1:3] for row in rows(name) if row[0] == "9"
    ]
