"""DeepWalk beside PecanPy, with the same walks and training.

    python -m benchmarks.bench_deepwalk [SPECIES [DIMENSIONS]]

PecanPy needs NumPy 1, so uv runs it in an environment of its own. Its `embed` cannot use
hierarchical softmax, so its walks go to gensim with our options. Imports and reading are not timed.
"""

import json
import subprocess
import sys
import time

import numpy as np

from benchmarks.timing import scratch_home
from bioaxes.axes.running import Request
from bioaxes.embedding import deepwalk
from bioaxes.progress import silent
from bioaxes.store.datasets import read_inputs
from bioaxes.store.stages import Stages
from support import species_inputs

PECANPY = """
import json, sys, time
from gensim.models import Word2Vec
from pecanpy.pecanpy import FirstOrderUnweighted

edges, (walks, length, dimensions, options) = sys.argv[1], json.loads(sys.argv[2])
graph = FirstOrderUnweighted(random_state=0)
graph.read_edg(edges, weighted=False, directed=False)

def timed(title, function, *arguments, **options):
    wall, cpu = time.perf_counter(), time.process_time()
    result = function(*arguments, **options)
    print(json.dumps([title, time.perf_counter() - wall, time.process_time() - cpu]))
    return result

# PecanPy's length counts steps, and ours genes.
sentences = timed("walks, with compiling", graph.simulate_walks, walks, length - 1)
for workers in 1, 2:
    timed(f"training, {workers} worker(s)", Word2Vec, sentences, vector_size=dimensions, epochs=1,
          workers=workers, seed=0, **options)
"""


def show(title, wall, cpu):
    print(f"{title:<40}{wall:8.2f} s wall {cpu:8.2f} s CPU", flush=True)


def timed(title, function, *arguments, **options):
    wall, cpu = time.perf_counter(), time.process_time()
    result = function(*arguments, **options)
    show(f"bioaxes: {title}", time.perf_counter() - wall, time.process_time() - cpu)
    return result


def main(species="mouse", dimensions=128):
    with scratch_home() as folder:
        adjacency = read_inputs(Request.of(species_inputs(species)), Stages(silent)).adjacency
        walks = timed("walks", deepwalk.random_walks, adjacency, 0)
        timed("training, 1 worker", deepwalk.skip_gram, walks, int(dimensions), seed=0)

        pairs, edges = np.transpose(adjacency.nonzero()), folder / "network.edg"
        np.savetxt(edges, pairs[pairs[:, 0] < pairs[:, 1]], "%d", "\t")
        how = deepwalk.WALKS_PER_GENE, deepwalk.WALK_LENGTH, int(dimensions), deepwalk.SKIP_GRAM
        python = ["uv", "run", "--isolated", "--no-project", "--with", "pecanpy,numpy<2", "python"]
        lines = subprocess.check_output([*python, "-c", PECANPY, edges, json.dumps(how)], text=True)
        for title, wall, cpu in map(json.loads, lines.splitlines()):
            show(f"PecanPy: {title}", wall, cpu)


if __name__ == "__main__":
    main(*sys.argv[1:])
