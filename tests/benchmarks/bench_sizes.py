"""Time networks from 1,000 to 58,000 genes through the command, the library and the browser."""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import bioaxes
from benchmarks.bench_pages import time_pages
from benchmarks.timing import seconds, time_command
from bioaxes.store import runs
from support import REFERENCE, flags, species_inputs

COPIES, CROSSING = 10, 0.2


def ten_yeasts(folder):
    """Join ten copies of yeast, with a fifth of the edges leading into another copy."""
    rng, inputs = np.random.default_rng(0), species_inputs("yeast")
    edges = pd.read_csv(inputs["network"], sep="\t", dtype=str).to_numpy()[:, :2].astype(str)
    terms = pd.read_csv(inputs["annotations"], sep="\t", dtype=str).iloc[:, :3]
    terms = terms[terms.iloc[:, 0] == "559292"].to_numpy()
    with (folder / "edges.tsv").open("w") as network, (folder / "terms.tsv").open("w") as table:
        for copy in range(COPIES):
            others = np.where(
                rng.random(len(edges)) < CROSSING, rng.integers(COPIES, size=len(edges)), copy
            )
            network.writelines(
                f"g{a}x{copy}\tg{b}x{to}\n" for (a, b), to in zip(edges, others, strict=True)
            )
            table.writelines(f"g{gene}x{copy}\t{term}\n" for _, gene, term in terms)
    return {"network": folder / "edges.tsv", "annotations": folder / "terms.tsv"}


def string_yeast(folder):
    formats = REFERENCE / "formats"
    network, annotations = (
        formats / "4932.protein.physical.links.v12.0.txt.gz",
        formats / "sgd_2022-01-03.gaf.gz",
    )
    return {"network": network, "annotations": annotations, "min_score": 0}


NETWORKS = {
    "rat": lambda folder: species_inputs("rat"),
    "yeast": lambda folder: species_inputs("yeast"),
    "string": string_yeast,
    "human": lambda folder: species_inputs("human"),
    "ten-yeasts": ten_yeasts,
}


def main(name, home):
    os.environ["BIOAXES_HOME"] = str(home)
    options = flags(NETWORKS[name](home))
    time_command(f"{name}: run", home, "run", *options, "--fresh")
    atlas = runs.listed("axes")[0]
    print(f"  {atlas!r}, {atlas.summary['edges']:,} edges")
    time_command("  facets, one start", home, "facets", *options, "--starts", 1)
    genes, run = atlas.genes["gene"].sample(500, random_state=0).tolist(), atlas.record.id
    for title, ask in {
        "gene list of 500": lambda fresh: bioaxes.enrich(fresh, genes),
        "gene profile": lambda fresh: bioaxes.gene_profile(fresh, genes[0]),
        "compared with itself": lambda fresh: bioaxes.compare(fresh, fresh),
    }.items():
        print(f"  {title + ', in Python':<42}{seconds(ask, bioaxes.load(run)):7.2f} s")
    asked = f"gene-list?genes={'+'.join(genes[:100])}&", f"gene?gene={genes[0]}&"
    pages = "?", "axes?", "evolution?", "interactions?", *asked
    time_pages(home, [f"/{page}run={run}" for page in pages])


if __name__ == "__main__":
    for network in sys.argv[1:] or NETWORKS:
        with tempfile.TemporaryDirectory() as scratch:
            main(network, Path(scratch))
