"""Score the human facets against CORUM and KEGG: baselines, design choices and noise.

python -m benchmarks.bench_facets_gold [facets] [clustering] [size] [noise]
"""

import sys
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from bioaxes.arrays import incidence, row_sizes
from bioaxes.facets.gold import FUSE, RANDOM_SPLIT, TERM_SETS, baselines, score
from bioaxes.facets.iteration import Search
from bioaxes.facets.measures import Pairs, jaccard_table, largest_between
from bioaxes.facets.settings import FacetsSettings
from facets.real_data import gold_standards, scope_of

SEEDS = 10
HUMAN = scope_of("human")
GOLD = gold_standards(HUMAN.genes)
PAIRS = {name: Pairs(sets) for name, sets in GOLD.items()}


def search_in(scope, **settings):
    return Search(scope.adjacency, scope.members, scope.distances, FacetsSettings(**settings))


def starts_of(search, seed, count=10):
    """The very starts of `bioaxes facets --seed`."""
    return [search.start(rng) for rng in np.random.default_rng(seed).spawn(count)]


def scored(decompositions):
    """Score the decomposition that is nearest to each gold standard."""
    pairs = [Pairs(modules) for modules in decompositions]
    table = jaccard_table(pairs, list(PAIRS.values()))
    row = {}
    for name, best in zip(GOLD, table.argmax(axis=0), strict=True):
        result = score(decompositions[best], GOLD[name], PAIRS[name])
        row |= {(name, measure): result[measure] for measure in ("jaccard", "precision")}
        row[name, "matched"] = result["sets_matched"]
    if len(pairs) > 1:
        row["facets", "three different"] = len(set(table.argmax(axis=0))) == len(GOLD)
        row["facets", "largest jaccard"] = largest_between(jaccard_table(pairs, pairs))
        row["facets", "smallest"] = min(modules.shape[0] for modules in decompositions)
    return row


def show(title, results):
    means = {name: pd.DataFrame(rows).astype(float).mean() for name, rows in results.items()}
    print(f"\n{title}\n{pd.DataFrame(means).T.to_string(float_format='{:.4g}'.format)}", flush=True)


def facets():
    search, results = search_in(HUMAN), {}

    def objective(start):
        return start.filled, start.objectives[-1]

    def pairwise_objective(start):
        distances = search.facet_distances(start.selection)
        between = np.mean([distances[pair] for pair in combinations(range(6), 2)])
        return start.filled, between + search.quality(start.selection)

    for seed in range(SEEDS):
        starts = starts_of(search, seed)
        chosen = {
            "Facets": max(starts, key=objective),
            "Facets, kept by the mean over pairs": max(starts, key=pairwise_objective),
            "Facets, one start": starts[0],
        }
        found = {name: search.facets_of(start.selection) for name, start in chosen.items()}
        others = baselines(search, HUMAN.members, np.random.default_rng([seed, 1]))
        found[RANDOM_SPLIT] = others[RANDOM_SPLIT]
        if seed == 0:
            found |= {"Facets, seed 0": found["Facets"]}
            found |= {name: others[name] for name in (FUSE, TERM_SETS)}
            ranked = sorted(found["Facets"], key=lambda modules: -len(set(modules.indices)))
            table = jaccard_table([Pairs(modules) for modules in ranked], list(PAIRS.values()))
            print(pd.DataFrame(table, range(1, 7), list(GOLD)).round(4))
        for name, decompositions in found.items():
            results.setdefault(name, []).append(scored(decompositions))
    show(f"Means over {SEEDS} seeds", results)


def as_modules(labels):
    modules = incidence(labels, np.arange(len(labels)), (labels.max() + 1, len(labels)))
    return modules[np.flatnonzero(row_sizes(modules) >= 3)]


def louvain(graph, resolution):
    labels = np.zeros(len(graph), int)
    for label, nodes in enumerate(
        nx.community.louvain_communities(graph, None, resolution, seed=0)
    ):
        labels[list(nodes)] = label
    return as_modules(labels)


def mcl(adjacency, inflation, kept=200):
    """Markov clustering (van Dongen 2000), which keeps each row's largest flows."""
    flow = (adjacency + sparse.eye_array(adjacency.shape[0])).astype(np.float32).tocsr()
    flow = sparse.diags_array(1 / flow.sum(axis=1)) @ flow
    for _ in range(60):
        blocks = []
        for first in range(0, flow.shape[0], 500):
            block = (flow[first : first + 500] @ flow).tocsr()
            for row in np.split(block.data, block.indptr[1:-1]):
                least = np.partition(row, -kept)[-kept] if len(row) > kept else 0
                row[row < max(least, 1e-3 * row.max())] = 0
                row **= inflation
                row /= row.sum()
            block.eliminate_zeros()
            blocks.append(block.copy())
        earlier, flow = flow, sparse.vstack(blocks, format="csr")
        if abs(flow - earlier).max() < 1e-3:
            break
    return as_modules(connected_components(flow, directed=False)[1])


def clustering():
    graph = nx.from_scipy_sparse_array(HUMAN.adjacency)
    found = {f"MCL, inflation {n}": mcl(HUMAN.adjacency, n) for n in (2, 3)}
    found |= {f"Louvain, resolution {n}": louvain(graph, n) for n in (1, 20)}
    show("Graph clustering", {name: [scored([modules])] for name, modules in found.items()})
    for name, modules in found.items():
        print(f"{name}: {modules.shape[0]} clusters, the largest of {row_sizes(modules).max()}")


def mean_start(search, seed=0, count=5):
    return [scored(search.facets_of(start.selection)) for start in starts_of(search, seed, count)]


def size():
    sizes = 10, 30, 50, 100
    show("Module size, 5 starts", {n: mean_start(search_in(HUMAN, module_size=n)) for n in sizes})


def without_edges(share, rng):
    upper = sparse.triu(HUMAN.adjacency, format="coo")
    kept = rng.random(upper.nnz) >= share
    upper = incidence(upper.row[kept], upper.col[kept], upper.shape)
    return replace(HUMAN, adjacency=upper + upper.T)


def with_swapped_annotations(share, rng):
    order = np.arange(len(HUMAN.genes))
    swapped = np.flatnonzero(rng.random(len(order)) < share)
    order[swapped] = rng.permutation(swapped)
    return replace(HUMAN, members=HUMAN.members[:, order])


def noise():
    results = {"none": mean_start(search_in(HUMAN))}
    for spoil in without_edges, with_swapped_annotations:
        for share in 0.1, 0.25, 0.5, 0.75:
            scopes = (spoil(share, np.random.default_rng(seed)) for seed in range(5))
            rows = [mean_start(search_in(scope), seed, 1)[0] for seed, scope in enumerate(scopes)]
            results[f"{spoil.__name__} {share:.0%}"] = rows
    show("Noise, 5 draws of one start", results)


print({name: (sets.shape[0], PAIRS[name].count) for name, sets in GOLD.items()}, "(sets, pairs)")
for part in sys.argv[1:] or ["facets", "clustering", "size", "noise"]:
    globals()[part]()
