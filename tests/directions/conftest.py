from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import bioaxes
from bioaxes.data.inputs import InputFile
from bioaxes.directions.reading import read_study
from bioaxes.directions.settings import DirectionsSettings


@pytest.fixture(scope="session")
def pbmc():
    return bioaxes.load("pbmc")


@pytest.fixture(scope="session")
def made_up():
    """150 cells. Of 60 genes, 0-7 rise to the east, 8-15 to the north, the others anywhere."""
    rng = np.random.default_rng(1)
    cells = pd.Index([f"cell-{n}" for n in range(150)], name="cell")
    genes = [f"gen{n}x" for n in range(60)]
    points = rng.normal(size=(150, 2)).round(3)
    turns = np.r_[[0] * 8, [np.pi / 2] * 8, rng.uniform(0, 2 * np.pi, 44)]
    slopes = np.array([np.cos(turns), np.sin(turns)]) * np.r_[[0.9] * 16, [0.5] * 44]
    counts = pd.DataFrame(rng.poisson(np.exp(points @ slopes)), cells, genes)
    embedding = pd.DataFrame(points, cells, ["umap1", "umap2"])
    embedding["side"] = np.where(points[:, 0] > 0, "right", "left")
    sets = {"east": genes[:8], "north": genes[8:16], "mixed": genes[20:40]}
    return SimpleNamespace(counts=counts, embedding=embedding, sets=sets)


@pytest.fixture
def files(made_up, write):
    """The made-up study as clean files. Its small gene table spares reading the shipped one."""
    return {
        "expression": write("counts.tsv", made_up.counts.to_csv(sep="\t", lineterminator="\n")),
        "embedding": write("cells.tsv", made_up.embedding.to_csv(sep="\t", lineterminator="\n")),
        "gene_sets": write("sets.gmt", [[name, "", *own] for name, own in made_up.sets.items()]),
        "genes": write("ids.tsv", [["symbol", "ensembl"], ["gen0x", "ENSX0"]]),
    }


@pytest.fixture
def read(files, toy):
    """Read the study with some files or settings changed."""
    from bioaxes.directions.tenx import parts_beside

    def read(**changes):
        settings = DirectionsSettings.take(changes)
        paths = files | {k: v for k, v in changes.items() if k not in settings.model_fields_set}
        paths |= parts_beside(paths["expression"]) | {"ontology": toy["ontology"]}
        return read_study({k: InputFile.at(v) for k, v in paths.items() if v}, settings)

    return read
