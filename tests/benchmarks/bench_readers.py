"""Time the readers. With --large, also on made-up files at the stated limits (several minutes)."""

import gzip
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from goatools.anno.gaf_reader import GafReader

import bioaxes
from benchmarks.timing import beside, seconds, time_command
from bioaxes.data.annotations import AnnotationFile
from bioaxes.data.report import FileReport
from bioaxes.data.settings import EXPERIMENTAL
from bioaxes.paths import STARTER
from support import REFERENCE


def usual(scratch):
    os.environ["BIOAXES_HOME"] = str(scratch / "home")
    # Under another name, so that the shipped atlas cannot answer for it.
    network = scratch / "edges.tsv.gz"
    network.write_bytes((STARTER / "human.edges.tsv.gz").read_bytes())
    for title in "cold", "cached":
        took = seconds(bioaxes.inspect, network=network, annotations=STARTER / "gene2go.gz")
        print(f"human inputs, {title:<30}{took:7.2f} s")
    if REFERENCE.is_dir():
        gaf = scratch / "sgd.gaf"
        gaf.write_bytes(gzip.decompress((REFERENCE / "formats/sgd_2022-01-03.gaf.gz").read_bytes()))
        report = FileReport(role="annotations", file=gaf.name)
        ours = seconds(lambda: AnnotationFile(gaf, report).read(559292, EXPERIMENTAL, bool))
        beside(
            f"GAF, {report.rows:,} rows",
            ours,
            "goatools GafReader",
            seconds(GafReader, str(gaf), prt=None),
        )


def large(scratch):
    rng = np.random.default_rng(0)
    own = (STARTER / "gene2go.gz").read_bytes()
    others = pd.DataFrame({"taxon": np.sort(rng.integers(20_000, 20_050, 10**6))})
    others["gene"] = 10**8 + np.arange(10**6) // 8
    others["term"] = [f"GO:{term:07}" for term in rng.integers(20_000, size=10**6)]
    others = others.assign(
        code="IEA", how="involved_in", name="a process of some kind", ref=30032202, aspect="Process"
    )
    part = gzip.compress(others.to_csv(sep="\t", header=False, index=False).encode(), 6)
    parts = 10**9 // len(part) + 1
    (scratch / "gene2go.gz").write_bytes(own + part * parts)
    inspect = "inspect", "--species", "human", "--annotations", scratch / "gene2go.gz"
    time_command(f"gene2go of 1 GB, {parts} million rows", scratch / "a", *inspect)

    edges = pd.DataFrame(rng.integers(1, 60_001, (20_000_000, 2)))
    edges.to_csv(scratch / "dense.tsv", sep="\t", header=False, index=False)
    inspect = "inspect", "--species", "human", "--network", scratch / "dense.tsv"
    time_command("60,000 genes, 20 million edges", scratch / "b", *inspect)

    (scratch / "bomb.gz").write_bytes(gzip.compress(b"A\tB\n" * 25_000_000) * 100)
    inspect = "inspect", "--species", "human", "--network", scratch / "bomb.gz"
    time_command("an archive that inflates to 10 GB", scratch / "c", *inspect)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        usual(Path(folder))
        if "--large" in sys.argv:
            large(Path(folder))
