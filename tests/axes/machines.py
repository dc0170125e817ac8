"""Known complexes, and how many of them some modules recover. Tests and benchmarks share this."""

import numpy as np
import pandas as pd

from bioaxes.arrays import incidence
from support import REFERENCE


def corum(atlas):
    """CORUM's human complexes, as complexes × the atlas's genes."""
    return corum_among(atlas.dataset.genes["gene"])


def corum_among(entrez):
    path = REFERENCE / "modules/CORUM_allComplexes.txt.gz"
    table = pd.read_csv(path, sep="\t", dtype=str, encoding="latin1").query("Organism == 'Human'")
    genes = (
        table["subunits(Entrez IDs)"].reset_index(drop=True).str.split(";").explode().str.strip()
    )
    rows = pd.Index(entrez).get_indexer(genes)
    return incidence(genes.index[rows >= 0], rows[rows >= 0], (len(table), len(entrez)))


def axis_of(atlas, symbols):
    """The axis whose members fit some genes best."""
    wanted = atlas.genes["symbol"].isin(symbols.split()).to_numpy()
    holds = atlas.membership.astype(bool).astype(int)
    return atlas.axis(int(np.argmax(holds @ wanted / (holds.sum(axis=1) + wanted.sum()))))
