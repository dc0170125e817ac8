"""How right and how stable the Directions lens is.

    cd tests; python -m benchmarks.bench_directions_quality [WORD ...]

The words are authors, null, subsamples and umap.
`subsamples` keeps each sample's place in the embedding; `umap` embeds each subsample again, as
the paper does, and takes some minutes. Without a word it takes the first three.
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
from bioaxes.directions.running import find_directions
from bioaxes.errors import SettingError
from directions import worm
from support import REFERENCE

SHARES, REPEATS = (0.2, 0.4, 0.6, 0.8), int(os.environ.get("REPEATS", 10))


@cache
def study(name):
    if name in worm.COUNTS:
        return find_directions(**worm.options(name))
    if name == "global, filtered again":  # As many samples as the paper subsampled.
        return find_directions(**worm.options("global") | {"keep_all_genes": False})
    if name == "pbmc":
        return bioaxes.load(name)
    sets = REFERENCE / "pie/human_GO_BP_2023.gmt.gz"
    if name == "hsmm":
        return find_directions(
            expression=REFERENCE.parent / "starter/expression/hsmm_fpkm.tsv.gz", gene_sets=sets
        )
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
    for name in "local", "global", "pbmc":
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


if __name__ == "__main__":
    with scratch_home():
        tasks = {"authors": authors, "null": null, "subsamples": subsamples}
        extra = {"umap": lambda: subsamples(["gtex", "hsmm"], embed=True)}
        for word in sys.argv[1:] or tasks:
            (tasks | extra)[word]()
