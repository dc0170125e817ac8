"""The deepSimDEF network. The same functions run on NumPy to score and on JAX to train."""

from collections.abc import Callable
from typing import Any

import numpy as np

from bioaxes.arrays import Array, Arrays
from bioaxes.semantics.definitions import DIMENSIONS, Definitions
from bioaxes.similarity.genes import GeneTerms

WIDTH = 128
"""Of a gene's embedding."""
TERM_SCALE = 0.5
FEATURE_DROPOUT, DROPOUT = 0.15, 0.3
OVERLAP_INPUTS = "simgic", "containment", "best_shared", "jaccard"

Dropout = Callable[[Any, float], Any]


def _keep_all(values: Any, rate: float) -> Any:
    return values


def embed_genes(xp: Any, layers: Arrays, pooled: Any, dropout: Dropout = _keep_all) -> Any:
    """Turn genes' term vectors, pooled by their maximum in each channel, into their embeddings."""
    return xp.maximum(_dense(layers, "gene", dropout(pooled - TERM_SCALE, FEATURE_DROPOUT)), 0)


def compare_genes(
    xp: Any, layers: Arrays, first: Any, second: Any, overlaps: Any, dropout: Dropout = _keep_all
) -> Any:
    """Return each pair's log-odds, or its standardised value."""
    # The paper joins the two embeddings in their order. Sorting each feature makes it symmetric.
    both = xp.concatenate([xp.minimum(first, second), xp.maximum(first, second)], axis=1)
    merged = xp.concatenate([dropout(both, DROPOUT), overlaps], axis=1)
    gate = sigmoid(xp, _dense(layers, "gate", merged))
    highway = gate * xp.maximum(_dense(layers, "transform", merged), 0) + (1 - gate) * merged
    pair = xp.maximum(_dense(layers, "pair", dropout(highway, DROPOUT)), 0)
    return _dense(layers, "output", dropout(pair, DROPOUT))[:, 0]


def sigmoid(xp: Any, values: Any) -> Any:
    return (1 + xp.tanh(values / 2)) / 2


def _dense(layers: Arrays, name: str, values: Any) -> Any:
    return values @ layers[f"{name}_weights"] + layers[f"{name}_bias"]


def new_layers(channels: int, overlaps: int, rng: np.random.Generator) -> Arrays:
    """Draw Glorot-uniform weights. The highway's gate starts mostly closed."""
    merged = 2 * WIDTH + overlaps
    sizes = {"gene": (channels * DIMENSIONS, WIDTH), "gate": (merged, merged)}
    sizes |= {"transform": (merged, merged), "pair": (merged, WIDTH), "output": (WIDTH, 1)}
    layers = {}
    for name, size in sizes.items():
        layers[f"{name}_weights"] = rng.uniform(-1, 1, size) * np.sqrt(6 / sum(size))
        layers[f"{name}_bias"] = np.full(size[1], -1 if name == "gate" else 0)
    return {name: values.astype(np.float32) for name, values in layers.items()}


def starting_table(vectors: Array, definitions: Definitions) -> Array:
    """Centre and rescale pretrained vectors, so that no term or dimension wins every maximum."""
    spread = np.maximum(definitions.spread, definitions.spread.max() / 100 + 1e-9)
    table = (vectors - definitions.mean) / np.sqrt(spread)
    sizes = np.sqrt(np.square(table).mean(axis=1, keepdims=True))
    return np.asarray(TERM_SCALE * table / np.maximum(sizes, 1e-9), np.float32)


def overlap_inputs(genes: GeneTerms, aspects: list[str], first: Array, second: Array) -> Array:
    """Return pairs × the overlaps of their terms in these aspects, spread over about −1 to 4."""
    found = [genes.overlaps(aspect, first, second) for aspect in aspects]
    columns = [own[name] for own in found for name in OVERLAP_INPUTS]
    inputs = np.array(columns, np.float32).reshape(len(columns), len(first)).T
    return np.asarray(5 * np.nan_to_num(inputs) - 1)
