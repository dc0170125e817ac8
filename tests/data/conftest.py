import gzip
import re
from pathlib import Path

import pytest

from bioaxes.axes.running import Request
from bioaxes.data.networks import read_interactions
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ReadSettings
from bioaxes.paths import STARTER
from bioaxes.store.datasets import read_inputs
from bioaxes.store.stages import Stages

OBO = """format-version: 1.2
data-version: releases/2020-01-01

[Term]
id: GO:0000001
name: root
namespace: biological_process

[Term]
id: GO:0000002
name: whole
namespace: biological_process
alt_id: GO:0000092
is_a: GO:0000001 ! root
relationship: has_part GO:0000003 ! part

[Term]
id: GO:0000003
name: part
namespace: biological_process
relationship: part_of GO:0000002 ! whole

[Term]
id: GO:0000004
name: regulation of whole
namespace: biological_process
is_a: GO:0000001 ! root
relationship: regulates GO:0000002 ! whole

[Term]
id: GO:0000005
name: obsolete, and replaced
is_obsolete: true
replaced_by: GO:0000003

[Term]
id: GO:0000006
name: obsolete for good
is_obsolete: true

[Term]
id: GO:0000007
name: binding
namespace: molecular_function

[Typedef]
id: part_of
name: part of
"""


@pytest.fixture
def pairs(write):
    """Read a network file, and return its pairs, taxon and what was dropped."""

    def pairs(name, content, **settings):
        report = FileReport(role="network", file=name)
        found = read_interactions(write(name, content), ReadSettings(**settings), report)
        assert (
            len(found.pairs) + sum(d.count for d in report.dropped if d.unit == "rows")
            == report.rows
        )
        dropped = {entry.reason.split(" (")[0]: entry.count for entry in report.dropped}
        return found.pairs[["a", "b"]].to_numpy().tolist(), found.taxon, dropped

    return pairs


@pytest.fixture(scope="session")
def some_genes(tmp_path_factory):
    """Part of the shipped gene table, whose whole takes a second to read."""
    named = re.compile(r"(?i)\b(TP53|MDM2|TERT|BRCA1|SEPT(IN)?\d|MARCH?F?\d|OCT4|TIF[12]|DL)\b")
    with gzip.open(STARTER / "gene_info.gz", "rt", encoding="utf-8") as file:
        rows = [row for number, row in enumerate(file) if number % 50 == 0 or named.search(row)]
    path = tmp_path_factory.mktemp("genes") / "gene_info"
    path.write_text("".join(rows), "utf-8")
    return path


@pytest.fixture
def dataset(write, some_genes):
    """Read inputs, each given as its content, as (file name, content) or as a path."""

    def dataset(**options):
        options = {
            "ontology": OBO,
            "min_genes": 1,
            "panel": "tax_id\tGO_ID\n9606\tGO:0000001\n",
        } | options
        for role in options.keys() & {
            "network",
            "annotations",
            "ontology",
            "genes",
            "descriptions",
            "panel",
            "orthologs",
            "embedding",
        }:
            given = options[role]
            if not isinstance(given, Path):
                options[role] = write(
                    *given if isinstance(given, tuple) else (f"{role}.txt", given)
                )
        return read_inputs(
            Request.of({"genes": some_genes} | options), Stages(lambda stage, done: None)
        )

    return dataset
