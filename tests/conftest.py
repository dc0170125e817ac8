from importlib.util import find_spec

import numpy as np
import pytest

import bioaxes
from bioaxes.data.ontology import read_ontology
from bioaxes.paths import STARTER

# gensim has no wheels for the newest Python.
collect_ignore = [] if find_spec("gensim") else ["embedding/test_deepwalk.py"]

MODULES, MODULE_SIZE = 8, 20


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BIOAXES_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def go():
    return read_ontology(STARTER / "go-basic.obo.gz")


@pytest.fixture(scope="session")
def human():
    return bioaxes.load("human")


@pytest.fixture
def write(tmp_path):
    """Write a file from text, bytes or rows of cells, and return its path."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join("\t".join(map(str, row)) + "\n" for row in content)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """The options for a made-up organism: eight modules of genes, each with a function."""
    folder, rng = tmp_path_factory.mktemp("toy"), np.random.default_rng(0)
    module = np.repeat(np.arange(MODULES), MODULE_SIZE)
    linked = np.triu(
        rng.random((len(module),) * 2) < np.where(module[:, None] == module, 0.5, 0.01), 1
    )
    names = [
        "ribosome biogenesis", "telomere maintenance", "RNA splicing", "protein folding",
        "Cajal body organization", "lipid transport", "DNA repair", "cilium assembly",
    ]  # fmt: skip
    stanzas = ["[Term]\nid: GO:0000100\nname: process\nnamespace: biological_process\n"]
    annotations, panel = [], []
    for number, name in enumerate(names):
        term = "[Term]\nid: GO:{:07}\nname: {}\nnamespace: biological_process\nis_a: GO:{:07}\n"
        stanzas += [term.format(200 + number, name, 100)]
        stanzas += [term.format(300 + number, f"early {name}", 200 + number)]
        for rank, gene in enumerate(np.flatnonzero(module == number)[:14]):
            annotations.append(
                f"7955\t{9_000_000 + gene}\tGO:{(300 if rank < 6 else 200) + number:07}\tIDA\t-\n"
            )
        panel.append(f"{(511145, 7227, 9606)[number % 3]}\tGO:{300 + number:07}\n")
    texts = {
        "network": "".join(f"{a}\t{b}\n" for a, b in np.argwhere(linked) + 9_000_000),
        "annotations": "".join(annotations),
        "ontology": "format-version: 1.2\n\n" + "\n".join(stanzas),
        "panel": "tax_id\tGO_ID\n" + "".join(panel),
        "genes": "GeneID\tSymbol\tDescription\n"
        + "".join(
            f"{9_000_000 + g}\ttoy{g}\t{names[m]} factor {g}\n" for g, m in enumerate(module)
        ),
    }
    for role, text in texts.items():
        (folder / f"{role}.txt").write_text(text, "utf-8")
    return {role: folder / f"{role}.txt" for role in texts} | {"dimensions": 8, "draws": 2000}
