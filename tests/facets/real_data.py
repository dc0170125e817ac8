"""The real networks and gold standards, for tests and benchmarks."""

import tempfile
from pathlib import Path

import pandas as pd

from bioaxes.axes.running import Request
from bioaxes.bundle import Bundle
from bioaxes.data.dataset import Dataset
from bioaxes.data.ontology import read_ontology
from bioaxes.data.reading import read_dataset
from bioaxes.data.report import FileReport
from bioaxes.facets.gold import read_gold
from bioaxes.facets.scope import Scope
from support import REFERENCE, species_inputs


def scope_of(species):
    request = Request.of(species_inputs(species))
    dataset = Dataset(Bundle(read_dataset(request.inputs, request.reading)))
    return Scope.of(dataset, read_ontology(request.inputs["ontology"].path), None)


def gold_standards(genes):
    """Return CORUM's human complexes and KEGG's two kinds of pathway, as sets × genes."""
    corum = pd.read_csv(REFERENCE / "modules/CORUM_allComplexes.txt.gz", sep="\t", dtype="str")
    subunits = corum["subunits(Entrez IDs)"][corum["Organism"] == "Human"].dropna()
    complexes = sorted({tuple(sorted(set(cell.split(";")))) for cell in subunits})
    lines = ("\t".join([f"complex_{n}", "-", *ids]) + "\n" for n, ids in enumerate(complexes))
    with tempfile.TemporaryDirectory() as folder:
        files = {"CORUM": Path(folder, "corum.gmt")}
        files["CORUM"].write_text("".join(lines), "utf-8")
        for kind in "metabolic", "signalling":
            files[f"KEGG {kind}"] = REFERENCE / f"modules/kegg_human_{kind}.entrez.gmt"
        return {
            name: read_gold(path, genes, genes, 9606, FileReport(role="gold", file=path.name))
            for name, path in files.items()
        }
