"""How right and how stable the Directions lens is.

    cd tests; python -m benchmarks.bench_directions_quality [WORD ...]

The words are authors, null, subsamples, depth, apart and umap.
`subsamples` keeps each sample's place in the embedding; `umap` embeds each subsample again, as
the paper does, and takes some minutes. Without a word it takes all but that.
"""

import os
import sys
from functools import cache

import numpy as np
import pandas as pd
from scipy import sparse

import bioaxes
from benchmarks.timing import scratch_home
from bioaxes.directions import pie, umap
from bioaxes.directions.apart import Group, set_apart
from bioaxes.directions.contrasts import raised_sets
from bioaxes.directions.findings import angles
from bioaxes.directions.running import EXAMPLE, find_directions
from bioaxes.directions.settings import DirectionsSettings
from bioaxes.errors import SettingError
from directions import worm
from directions.simulated import deep_to_the_east
from support import REFERENCE

SHARES, REPEATS = (0.2, 0.4, 0.6, 0.8), int(os.environ.get("REPEATS", 10))


@cache
def study(name):
    if name in worm.COUNTS:
        return find_directions(**worm.options(name))
    if name == "global, filtered again":  # As many samples as the paper subsampled.
        return find_directions(**worm.options("global") | {"keep_all_genes": False})
    if name.endswith(", normalised"):
        return find_directions(**worm.options(name.partition(",")[0]) | {"normalise": "auto"})
    if name == "pbmc":
        return bioaxes.load(name)
    sets = REFERENCE / "pie/human_GO_BP_2023.gmt.gz"
    if name == "hsmm":
        folder = REFERENCE.parent / "starter/expression"
        files = {"expression": folder / "hsmm_fpkm.tsv.gz", "labels": folder / "hsmm_cells.tsv.gz"}
        return find_directions(**files, gene_sets=sets)
    table = pd.read_csv(REFERENCE / "pie/gtex_subset.tsv.gz", sep="\t")
    path = f"{os.environ['BIOAXES_HOME']}/gtex.csv"  # Its rows have only their tissue's name.
    table.drop(columns="tissue").rename(lambda row: f"sample {row}").to_csv(path)
    return find_directions(expression=path, gene_sets=sets, units="log2")


def again(run, rows=slice(None), *, sets=None, points=None, **changes):
    return pie.interpret(
        run.expression.load()[:, rows],
        run.points.to_numpy()[rows] if points is None else points,
        run.members if sets is None else sets,
        symbols=run.all_genes["symbol"].tolist(),
        settings=run.settings.model_copy(update=changes),
        factors=None if run.factors is None else run.factors[rows],
    )


def authors():
    for scale in worm.COUNTS:
        run, genes, terms = study(scale), *(worm.expected(scale, n) for n in ("genes", "terms"))
        is_theirs = run.all_sets["term"].isin(terms.index)
        found = [
            int(is_theirs[again(run, seed=seed).terms.query("p_published < 0.05").index].sum())
            for seed in range(10)
        ]
        print(
            f"{scale}: {run.genes['gene'].isin(genes.index).sum()} of {len(genes)} genes; "
            f"of {len(terms)} terms, by seed: {found}"
        )
        print(
            {
                key: run.summary[key]
                for key in ("informative_genes", "tested_sets", "p_published", "p", "q")
            }
        )


def null():
    """Random sets of informative genes, with the sizes of the real ones."""
    rng = np.random.default_rng(1)
    for name in "local", "global", "local, normalised", "pbmc":
        run = study(name)
        sets = np.zeros((5000, len(run.all_genes)), bool)
        for own in sets:
            own[rng.choice(run.genes.index, rng.choice(run.terms["size"]), replace=False)] = True
        terms = again(run, sets=sparse.csr_array(sets)).terms
        shares = (terms[["p_published", "p", "q"]] < 0.05).mean()
        print(f"{name}, random sets below 0.05:", shares.map("{:.1%}".format).to_dict())


def subsamples(names=("global, filtered again", "local", "pbmc"), *, embed=False):
    """The mean share of the whole run's genes and terms that a subsample finds again."""
    for name in names:
        run, rng = study(name), np.random.default_rng(0)
        print(name, run.headline, {cut: run.summary[cut] for cut in ("p_published", "p")})
        for share in SHARES:
            kept = []
            for seed in range(REPEATS):
                rows = np.sort(rng.permutation(len(run.samples))[: round(share * len(run.samples))])
                points = umap.embed(run.expression.load()[:, rows], seed) if embed else None
                try:
                    found = again(run, rows, points=points, seed=seed, draws=2000)
                except SettingError:
                    kept.append([0, 0, 0])
                    continue
                kept.append([run.genes.index.isin(found.genes.index).mean()])
                for cut in "p_published", "p":
                    passing = found.terms.index[found.terms[cut] < 0.05]
                    kept[-1].append(run.whole.significant(cut).index.isin(passing).mean())
            genes, published, calibrated = np.mean(kept, axis=0)
            print(
                f"  {share:.0%}: genes {genes:.0%}, "
                f"terms by p_published {published:.0%}, by p {calibrated:.0%}",
                flush=True,
            )


def depth():
    """How far depth turns a simulated programme, and how many real findings point along it."""
    errors = []
    for seed in range(10):
        counts, points, programme = deep_to_the_east(1500, 600, seed)
        values = sparse.csr_array(counts.T.to_numpy("f4"))
        sets = sparse.csr_array(counts.columns.isin(programme)[None])
        options = {"symbols": counts.columns, "settings": DirectionsSettings(draws=100)}
        errors.append(
            [
                angles(pie.interpret(values, points.to_numpy(), sets, factors=own, **options).terms)
                for own in (None, 1e4 / values.sum(axis=0))
            ]
        )
    print("Degrees off, as counted and normalised:", np.abs(np.array(errors) - 90).mean(axis=0))
    raw = find_directions(**EXAMPLE, normalise="none")
    for run in raw, study("pbmc"), study("local"), study("local, normalised"):
        passing, (direction, r) = run.whole.significant(), run.whole.depth
        along = (passing[["x", "y"]] @ direction > np.cos(np.radians(20))).sum()
        print(
            f"{run.name}, {run.settings.normalise}: depth's r {r:.2f}; {along} of {len(passing)} "
            f"within 20° of it; {len(run.whole.distinct())} after folding"
        )


def apart():
    """Each class's leading finding, and how often random samples or random sets have one."""
    rng = np.random.default_rng(0)
    for name, label in ("pbmc", ""), ("global, normalised", "cell_type"), ("hsmm", "Hours"):
        run = study(name)
        found, count = run.apart(label), len(run.samples)
        print(found.significant.groupby("group").head(1)[["group", "name", "q"]].to_string())
        groups = [Group(str(n), "", rng.permutation(count)[: n + 5]) for n in range(200)]
        wrong = set_apart(run, groups, None).significant["group"].nunique()
        annotated = np.flatnonzero(run.members.sum(axis=0))
        sizes, symbols, p, passing = run.members.sum(axis=1), run.all_genes["symbol"].values, [], 0
        is_tested = sizes <= run.settings.max_genes
        for raised in np.repeat(found.raised.T, 10, axis=0):
            raised[annotated] = rng.permutation(raised[annotated])
            table = raised_sets(run.members, is_tested, raised, np.array(symbols))
            p.append(len(table) / is_tested.sum())
            passing += (table["q"] < 0.05).any()
        print(
            f"{name}: {found.significant['group'].nunique()} of {len(found.groups)} classes have a "
            f"finding; {wrong} of 200 random groups; with genes shuffled, {passing} of {len(p)}, "
            f"and {np.mean(p):.1%} of sets have p < 0.05"
        )


if __name__ == "__main__":
    with scratch_home():
        tasks = {"authors": authors, "null": null, "subsamples": subsamples}
        tasks |= {"depth": depth, "apart": apart}
        extra = {"umap": lambda: subsamples(["gtex", "hsmm"], embed=True)}
        for word in sys.argv[1:] or tasks:
            (tasks | extra)[word]()
