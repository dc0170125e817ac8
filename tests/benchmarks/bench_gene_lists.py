"""An experiment on the human atlas: speed, gseapy, calibration or candidates. By default all."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import bioaxes
from bioaxes.arrays import row_members
from bioaxes.axes.experiment.candidates import JUDGED, rank
from bioaxes.axes.experiment.library import library_of
from support import COMMAND, REFERENCE

GENES, CONDITIONS, SHUFFLES = 20_000, 20, 100


def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def tables(human, folder):
    """Write one ranking and twenty, in each of which some gene sets have moved."""
    library, rng = library_of(human), np.random.default_rng(0)
    values, sets = rng.standard_t(3, (len(library.genes), CONDITIONS)), library.sets[0].members
    for column in values.T:
        for row in rng.choice(sets.shape[0], 30):
            column[row_members(sets, row)] += rng.normal(0, 1.5)
    table = pd.DataFrame(values, library.genes["symbol"]).add_prefix("t_day")[:GENES]
    table.iloc[:, :1].to_csv(folder / "one.tsv", sep="\t")
    table.to_csv(folder / "twenty.tsv", sep="\t")
    return folder / "one.tsv", folder / "twenty.tsv"


def speed(human):
    folder = Path(tempfile.mkdtemp())
    one, twenty = tables(human, folder)
    environment = os.environ | {"BIOAXES_HOME": str(folder / "home")}
    out = "--out", folder / "out"
    for title, *arguments in (
        ("first ever", one),
        ("one", one),
        ("first with --out", one, *out),
        ("one with --out", one, *out),
        ("twenty", twenty),
        ("twenty with --out", twenty, *out),
    ):
        command, start = [*COMMAND, "genes", "human", *arguments], time.perf_counter()
        subprocess.run(command, env=environment, check=True, capture_output=True)
        print(f"command, {title}: {time.perf_counter() - start:.2f} s")
    for file in one, twenty:
        best = min(seconds(lambda file=file: bioaxes.enrich(human, file)) for _ in range(2))
        print(f"enrich, {file.stem}: {best:.2f} s")


def gseapy(human):
    """Needs GSEApy. Its prerank gets a tenth of its permutations, and skips small sets."""
    from gseapy import prerank

    one, _ = tables(human, Path(tempfile.mkdtemp()))
    found = bioaxes.enrich(human, one)
    ours = seconds(lambda: bioaxes.enrich(human, one))
    members, symbols = found.sets[0].members, found.library.symbols
    sets = {str(row): symbols[row_members(members, row)].tolist() for row in found.terms.index}
    ranking, start = pd.read_table(one, index_col=0).iloc[:, 0], time.perf_counter()
    theirs = prerank(ranking, sets, permutation_num=100, threads=os.cpu_count(), seed=0).res2d
    took = time.perf_counter() - start
    print(f"enrich, {len(sets):,} sets: {ours:.2f} s. prerank, {len(theirs):,} sets: {took:.1f} s")


def calibration(human):
    rng, genes = np.random.default_rng(0), human.genes["gene"].to_numpy()
    for title, values in {
        "heavy tails": rng.standard_cauchy(len(genes)),
        "95% zeros": rng.normal(size=len(genes)) * (rng.random(len(genes)) < 0.05),
    }.items():
        shuffled = {f"s{n}": pd.Series(rng.permutation(values), genes) for n in range(SHUFFLES)}
        found = bioaxes.enrich(human, shuffled)
        small = found.axes["p"][found.axes["size"] <= 5]
        print(
            f"{title}: of {SHUFFLES} shuffles, {found.hits['condition'].nunique()} hit an axis and "
            f"{found.term_hits['condition'].nunique()} a set. Axes of up to 5 genes: "
            f"p < 0.05 {(small < 0.05).mean():.1%}, p < 0.001 {(small < 0.001).mean():.3%}"
        )


def candidates(human):
    """Hide a third of each set. The walk gets the best of three restarts."""
    edges, rng = human.dataset.adjacency.astype(np.float32), np.random.default_rng(0)
    steps = edges.multiply(1 / edges.sum(axis=0)).tocsr()
    corum = pd.read_table(REFERENCE / "modules/CORUM_allComplexes.txt.gz")
    gold = {"CORUM": corum["subunits(Entrez IDs)"].dropna().str.split(";").tolist()}
    for name in "metabolic", "signalling":
        lines = (REFERENCE / f"modules/kegg_human_{name}.entrez.gmt").read_text("utf-8")
        gold[f"KEGG {name}"] = [line.split("\t")[2:] for line in lines.splitlines()]
    for title, sets in gold.items():
        rows = (rng.permutation(np.flatnonzero(human.genes["entrez"].isin(own))) for own in sets)
        splits = [np.split(own, [len(own) // 3]) for own in rows if len(own) >= 12]
        starts = np.array([np.bincount(seeds, minlength=edges.shape[0]) for _, seeds in splits]).T
        ours = sum(np.isin(rank(human, seeds)[0, :JUDGED], own).sum() for own, seeds in splits)
        walks = []
        for restart in 0.3, 0.5, 0.7:
            scores = starts.astype(np.float32)
            for _ in range(15):
                scores = (1 - restart) * (steps @ scores) + restart * starts.astype(np.float32)
            best = np.argsort(-scores * (starts == 0), axis=0)[:JUDGED].T
            walks.append(sum(np.isin(top, s[0]).sum() for top, s in zip(best, splits, strict=True)))
        hidden = sum(len(own) for own, _ in splits)
        print(f"{title}, {len(splits)} sets, {hidden} hidden: {ours}, walk {max(walks)}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["speed", "gseapy", "calibration", "candidates"]:
        globals()[part](bioaxes.load("human"))
