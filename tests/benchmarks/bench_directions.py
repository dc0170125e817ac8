"""Times of the Directions lens.

    cd tests; python -m benchmarks.bench_directions [WORD ...]

The words are worm, gseapy, large, page and 10x; without any it takes the first three.
CELLS in the environment makes the large data smaller, and KEEP names a folder to keep it in.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from scipy import io, sparse

import bioaxes
from bioaxes.directions import chance, pie
from bioaxes.paths import STARTER
from bioaxes.store import runs
from directions import worm
from directions.anndata_files import write_h5ad
from support import CHROMIUM, COMMAND, dashboard, flags

CELLS, GENES, TYPES, DETECTED = int(os.environ.get("CELLS", 100_000)), 20_000, 20, 2000


@contextmanager
def timed(title):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{title:<58}{wall:7.2f} s, CPU {cpu:6.2f} s", flush=True)


def command(title, options):
    """Run the whole command, and return its run."""
    words = flags({name: value for name, value in options.items() if name != "keep_all_genes"})
    words += ["--keep-all-genes"] * options.get("keep_all_genes", False)
    start, peak, cpu = time.perf_counter(), 0, 0
    process = psutil.Popen([*COMMAND, "directions", "--fresh", *words], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak, cpu = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
        time.sleep(0.02)
    assert process.returncode == 0
    wall, run = time.perf_counter() - start, runs.listed("directions")[0]
    print(
        f"{title:<58}{wall:7.2f} s, CPU {cpu:6.2f} s, {peak / 1e9:.2f} GB: {run.headline}",
        flush=True,
    )
    return run


def box(points, low, high):
    (x0, y0), (x1, y1) = points.quantile(low), points.quantile(high)
    return f"{x0},{y0};{x1},{y0};{x1},{y1};{x0},{y1}"


def time_worm():
    local = command("Local worm data, whole command", worm.options("local"))
    whole = command("Global worm data, whole command", worm.options("global"))
    with timed("Compiling, once in a process"):
        pie.warm_up()
    for title, run in ("local worm", local), ("global worm", whole), ("pbmc", bioaxes.load("pbmc")):
        for low, high in (0, 1), (0, 0.7):
            text = box(run.points, low, high)
            with timed(f"Lasso on {title}, up to quantile {high} of x and y"):
                run.region(text)


def time_gseapy():
    """Both score the same 160 sets, each on its own ranking, against 10,000 random ones."""
    import gseapy

    from bioaxes.directions.running import find_directions

    run, draws = find_directions(**worm.options("local")), 10_000
    pie.warm_up()
    symbols, points = run.all_genes["symbol"].tolist(), run.points.to_numpy()
    genes, _, test = pie.informative_genes(run.expression.load(), points, symbols, run.settings)
    sets = run.members[run.terms.index][:, genes.index].sorted_indices()
    enough, chance.ENOUGH_HITS[chance.PUBLISHED] = chance.ENOUGH_HITS[chance.PUBLISHED], draws + 1
    with timed("Published test: eigengenes, ranks, scores and all draws"):
        aims, scores, _ = test.observe(sets)
        options = {"genes": len(genes), "draws": draws, "seed": 0}
        ours = chance.compare(
            scores, sets.sum(axis=1), test.published_null, chance.PUBLISHED, **options
        )
    chance.ENOUGH_HITS[chance.PUBLISHED] = enough
    names, theirs = np.array([f"G{n}" for n in range(len(genes))]), []
    rankings = [pd.Series(test.directions @ aim, names).rank(method="first") for aim in aims]
    with timed("GSEApy's prerank on the same rankings, 2 threads"):
        for ranking, members in zip(rankings, sets.toarray(), strict=True):
            own = {"set": names[members].tolist()}
            options = {"min_size": 4, "permutation_num": draws, "threads": 2, "seed": 0}
            theirs.append(gseapy.prerank(ranking, own, **options).res2d.iloc[0])
    theirs = pd.DataFrame(theirs)
    is_positive = theirs["ES"].to_numpy() > 0
    difference = np.abs(theirs["ES"].to_numpy(float) - scores)[is_positive].max()
    agreement = np.corrcoef(theirs["NOM p-val"].to_numpy(float)[is_positive], ours.p[is_positive])
    print(f"  {is_positive.sum()} positive scores differ by at most {difference:.1g}")
    print(f"  their p-values correlate with r = {agreement[0, 1]:.3f}")


def large_file(folder):
    """Counts of human genes in cell types that each raise some Reactome pathways."""
    path = folder / f"cells-{CELLS}.h5ad"
    if path.exists():
        return path
    rng = np.random.default_rng(0)
    known = pd.read_csv(STARTER / "gene_info.gz", sep="\t", usecols=[0, 1, 2], dtype=str)
    known = known[known.iloc[:, 0] == "9606"].drop_duplicates("Symbol")[:GENES]
    lines = pd.read_csv(STARTER / "reactome_human.gmt.gz", sep="\0", header=None)[0]
    rises = rng.normal(0, 1, (GENES, TYPES))
    for kind, line in zip(
        np.arange(5 * TYPES) % TYPES, lines.sample(5 * TYPES, random_state=0), strict=True
    ):
        rises[known["GeneID"].isin(line.split("\t")), kind] += 1.5
    means = np.exp(rises + rng.normal(0, 1.7, (GENES, 1)))
    scales = np.geomspace(1e-3, 1, 200)
    detected = [(1 - 1 / (1 + scale * means)).sum() / TYPES for scale in scales]
    means *= np.interp(DETECTED, detected, scales)
    steps, kinds = (1 / np.log(means / (1 + means))).astype("f4"), rng.integers(TYPES, size=CELLS)
    blocks = []
    for block in np.array_split(kinds, CELLS // 500):  # Geometric counts.
        shares = 1 - rng.random((len(block), GENES), "f4")
        blocks.append(sparse.csr_matrix(np.floor(np.log(shares) * steps.T[block])))
    write_h5ad(
        path,
        [f"c{n}" for n in range(CELLS)],
        known["Symbol"],
        {"cell_type": [f"type {kind + 1}" for kind in kinds]},
        X=sparse.vstack(blocks, format="csr"),
        obsm={"X_umap": rng.uniform(-9, 9, (TYPES, 2))[kinds] + rng.normal(0, 0.7, (CELLS, 2))},
    )
    return path


def time_large(folder):
    options = {"expression": large_file(folder), "species": "human"}
    run = command(f"{CELLS:,} cells × {GENES:,} genes from .h5ad", options)
    size = sum(file.stat().st_size for file in run.bundle.files.values())
    print(f"  {run.all_genes['detected'].sum():,} values; a run of {size / 1e6:.0f} MB")
    print(f"  {run.summary['steps']}")
    pie.warm_up()
    for title, text in ("First", "cell_type=type 1"), ("Second", "cell_type=type 2|type 3"):
        with timed(f"{title} region of it, {text}"):
            run.region(text)
    for title, text in ("each class", ""), ("one region", "cell_type=type 1"):
        with timed(f"What sets {title} apart"):
            run.apart(region=text)


def time_10x(folder):
    import anndata

    data, tenx = anndata.read_h5ad(large_file(folder)), folder / "tenx"
    tenx.mkdir(exist_ok=True)
    io.mmwrite(tenx / "matrix.mtx", data.X.T.astype(np.int32))
    (tenx / "barcodes.tsv").write_text("\n".join(data.obs_names), "utf-8")
    (tenx / "features.tsv").write_text("\n".join(data.var_names), "utf-8")
    pd.DataFrame(data.obsm["X_umap"], data.obs_names, ["x", "y"]).to_csv(folder / "umap.csv")
    del data
    command(
        "The same from Matrix Market",
        {"expression": tenx, "embedding": folder / "umap.csv", "species": "human"},
    )


def time_page(folder):
    """From a change of view until its figure is drawn."""
    from playwright.sync_api import sync_playwright

    from bioaxes.directions.running import find_directions

    large = find_directions(expression=large_file(folder), species="human")
    change = """query => new Promise(done => {
        const start = performance.now();
        const plot = document.querySelector('.js-plotly-plot');
        plot.once('plotly_afterplot', () => done(performance.now() - start));
        bioaxes.setQuery(query); })"""
    with dashboard(os.environ["BIOAXES_HOME"]) as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        for run in bioaxes.load("pbmc"), large:
            page.goto(f"{url}/directions?result={run.record.id}")
            page.wait_for_selector(".annotation")
            page.wait_for_timeout(20_000)  # The server gets ready for a lasso.
            views = [{"term": term} for term in run.terms["term"][:2]]
            views += [{"figure": name} for name in ("heatmap", "correlation", "ring")]
            views += [
                {"gene": run.genes["gene"].iloc[0]},
                {"region": box(run.points, 0, 0.3 if run is large else 0.7)},
            ]
            for view in views:
                before = children_cpu()
                wall = page.evaluate(change, view) / 1000
                server, browser = children_cpu() - before
                title = f"{run.name}: {' '.join(*view.items())}"[:56]
                print(
                    f"{title:<58}{wall:7.2f} s, CPU {server:6.2f} s + {browser:.2f} s in Chromium"
                )
                page.wait_for_timeout(1500)


def children_cpu():
    used = np.zeros(2)
    for child in psutil.Process().children(recursive=True):
        used[int("python" not in child.name())] += sum(child.cpu_times()[:2])
    return used


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(os.environ.get("KEEP", scratch))
        os.environ["BIOAXES_HOME"] = str(kept / "home")
        for word in sys.argv[1:] or ["worm", "gseapy", "large"]:
            function = globals()[f"time_{word}"]
            function() if word in ("worm", "gseapy") else function(kept)
