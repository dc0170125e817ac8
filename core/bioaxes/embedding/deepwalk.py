"""DeepWalk (Perozzi et al. 2014): skip-gram, with random walks as its sentences."""

import math

import numpy as np
from gensim.models import Word2Vec
from numpy.typing import NDArray
from scipy import sparse

from bioaxes.embedding.panel_product import Floats
from bioaxes.progress import EMBEDDING, Progress, silent

WALKS_PER_GENE = 10
WALK_LENGTH = 40
SKIP_GRAM = {"sg": 1, "hs": 1, "negative": 0, "window": 5, "sample": 0, "min_count": 0}
"""gensim's options: hierarchical softmax alone, and no gene left out for being common or rare."""
_FIRST_RATE, _LAST_RATE = 0.025, 0.0001
_WALKS_PER_REPORT = 2500


def deepwalk(
    adjacency: sparse.csr_array, dimensions: int, *, seed: int = 0, progress: Progress = silent
) -> Floats:
    """Embed the genes of a connected network. The result is signed, genes × dimensions."""
    progress(EMBEDDING, 0.0)
    return skip_gram(random_walks(adjacency, seed), dimensions, seed=seed, progress=progress)


def random_walks(adjacency: sparse.csr_array, seed: int) -> NDArray[np.int32]:
    """Return walks × genes visited. Each pass starts once from every gene, in a random order."""
    rng = np.random.default_rng(seed)
    adjacency = adjacency.sorted_indices()
    degrees = np.diff(adjacency.indptr)
    steps = np.empty((WALK_LENGTH, WALKS_PER_GENE * len(degrees)), np.int32)
    steps[0] = np.concatenate([rng.permutation(len(degrees)) for _ in range(WALKS_PER_GENE)])
    for step in range(1, WALK_LENGTH):
        here = steps[step - 1]
        steps[step] = adjacency.indices[adjacency.indptr[here] + rng.integers(degrees[here])]
    return steps.T


def skip_gram(
    walks: NDArray[np.int32], dimensions: int, *, seed: int, progress: Progress = silent
) -> Floats:
    """Pass once over the walks, at a learning rate that falls linearly."""
    visits = np.bincount(walks.ravel(order="K")).tolist()
    words = np.array([str(gene) for gene in range(len(visits))], object)
    # More workers would update the vectors in an order that no seed controls.
    model = Word2Vec(vector_size=dimensions, seed=seed, workers=1, **SKIP_GRAM)
    model.build_vocab_from_freq(dict(zip(words, visits, strict=True)))
    # In parts, so that progress is reported from this thread and few walks are held as text.
    parts = np.array_split(walks, math.ceil(len(walks) / _WALKS_PER_REPORT))
    rates = np.linspace(_FIRST_RATE, _LAST_RATE, len(parts) + 1).tolist()
    for done, part in enumerate(parts):
        rate = {"start_alpha": rates[done], "end_alpha": rates[done + 1]}
        model.train(words[part].tolist(), total_examples=len(part), epochs=1, **rate)
        progress(EMBEDDING, (done + 1) / len(parts))
    return np.asarray(model.wv[words.tolist()], np.float32)
