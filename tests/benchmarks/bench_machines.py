"""Count the known complexes that local axes and Leiden recover, and time both, in one run."""

import time

import numpy as np
from scipy import sparse

import bioaxes
from axes.machines import corum
from benchmarks.bench_sizes import string_yeast
from benchmarks.timing import scratch_home
from bioaxes.axes.evaluation.complexes import components, distinct_complexes, leiden, recovered
from bioaxes.embedding.local.factors import factorise_locally
from support import species_inputs


def few_triangles(adjacency, share=0.3):
    """Imitate two-hybrid data: keep a share of the edges, and least those in many triangles."""
    counts = adjacency.astype(np.float32)
    edges = sparse.triu((counts @ counts).multiply(counts) + counts, format="coo")
    chance = edges.data**-0.5
    kept = np.random.default_rng(1).random(edges.nnz) < share * chance / chance.mean()
    upper = sparse.csr_array((kept[kept], (edges.row[kept], edges.col[kept])), adjacency.shape)
    return (upper + upper.T).tocsr()


def compare(title, network, known):
    known, start = distinct_complexes(known), time.perf_counter()
    axes = factorise_locally(network).basis.T.tocsr()
    seconds = time.perf_counter() - start
    cells = [f"{axes.shape[0]:>5} axes: {recovered(axes, known):>3} in {seconds:4.1f} s"]
    for name, weighted in ("Leiden", False), ("weighted", True):
        start = time.perf_counter()
        clusterings = leiden(network.astype(bool), weighted=weighted).values()
        seconds = time.perf_counter() - start
        best = max(recovered(clusters, known) for clusters in clusterings)
        cells.append(f"{name}: {best:>3} in {seconds:4.1f} s")
    print(f"{title:<30}{known.shape[0]:>4} known", *cells, sep="   ", flush=True)


def main():
    for name in "human", "mouse":
        atlas = bioaxes.load(name)
        network, sets = atlas.dataset.network, components(atlas.dataset.naming_sets)
        if name == "human":
            compare("human, CORUM", network, corum(atlas))
            compare("few triangles, CORUM", few_triangles(network), corum(atlas))
            compare("few triangles, GO CC", few_triangles(network), sets)
            paper = bioaxes.load("human-paper")
            print("ONMTF's members:", recovered(paper.membership, distinct_complexes(corum(paper))))
        compare(f"{name}, GO CC", network, sets)
    untuned = {name: species_inputs(name) for name in ("yeast", "pombe", "rat")}
    for name, options in (
        untuned | {"STRING yeast": string_yeast(None) | {"min_score": 400}}
    ).items():
        dataset = bioaxes.run(**options).dataset
        compare(f"{name}, GO CC", dataset.network, components(dataset.naming_sets))


if __name__ == "__main__":
    with scratch_home():
        main()
