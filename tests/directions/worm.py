"""The authors' C. elegans data and results, for tests and benchmarks."""

import pandas as pd

from support import REFERENCE

COUNTS = {"local": "counts", "global": "counts_861genes"}


def options(scale):
    return {
        "expression": REFERENCE / f"pie/celegans_{scale}_{COUNTS[scale]}.tsv.gz",
        "embedding": REFERENCE / f"pie/celegans_{scale}_cells.tsv.gz",
        "gene_sets": REFERENCE / "pie/worm_GO_BP_2018.gmt.gz",
        "normalise": "none",
        "keep_all_genes": scale == "global",
    }


def expected(scale, what):
    path = REFERENCE / f"pie/celegans_{scale}_expected_{what}.tsv.gz"
    return pd.read_csv(path, sep="\t", index_col=0)
