"""What the embedding says before any term is attached: genes' axes, and which axes are alike."""

import numpy as np

from bioaxes.arrays import Array, Arrays

NEIGHBOURS = 6
MAP_ASPECT = 1.7
FAR_OUT = 1 / 3
"""A gene lies far out on the axes where it has this share of its largest coordinate."""


def gene_axes(embedding: Array) -> Array:
    return np.where(embedding.any(axis=1), embedding.argmax(axis=1), -1).astype(np.int32)


def directions(embedding: Array) -> Array:
    """Return each gene's cosine with each axis, or 0 where that is negative."""
    lengths = np.sqrt(np.einsum("ij,ij->i", embedding, embedding))
    return np.asarray(np.maximum(embedding / np.maximum(lengths, 1e-30)[:, None], 0, order="C"))


def geometry(embedding: Array, *, seed: int) -> Arrays:
    """Return each gene's `axis` (-1 if at the origin) and `loading`; each axis's `neighbours`,
    their `cosines`, and its `position` on a map."""
    loading = embedding.max(axis=1)
    products = embedding.T @ embedding
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-30))
    cosines = products / np.outer(lengths, lengths)
    np.fill_diagonal(cosines, -np.inf)
    neighbours = np.argsort(-cosines, axis=1, kind="stable")[:, : min(NEIGHBOURS, len(cosines) - 1)]
    closest = np.take_along_axis(cosines, neighbours, axis=1)
    return {
        "axis": gene_axes(embedding),
        "loading": loading,
        "neighbours": neighbours.astype(np.int32),
        "cosines": closest,
        "position": _spread(_map(neighbours, closest, seed)),
    }


def _map(neighbours: Array, cosines: Array, seed: int, rounds: int = 300) -> Array:
    """Lay the axes out by t-SNE's forces, each axis drawn to its nearest neighbours."""
    axes = len(neighbours)
    pull = np.zeros((axes, axes), np.float32)
    weights = np.maximum(cosines, 1e-3) ** 2
    np.put_along_axis(pull, neighbours, weights / weights.sum(axis=1, keepdims=True), axis=1)
    pull = (pull + pull.T) / (2 * axes)
    position = np.random.default_rng(seed).normal(0, 1e-2, (axes, 2)).astype(np.float32)
    velocity = np.zeros_like(position)
    for done in range(rounds):
        squares = np.square(position).sum(axis=1)
        near = 1 / (1 + squares[:, None] + squares - 2 * position @ position.T)
        np.fill_diagonal(near, 0)
        # Pulling harder at first lets groups find each other before they spread out.
        force = ((6 if done < rounds // 3 else 1.5) * pull - near / near.sum()) * near
        gradient = force.sum(axis=1, keepdims=True) * position - force @ position
        velocity = 0.8 * velocity - axes / 4 * gradient
        position += velocity
    return position


def _spread(position: Array, rounds: int = 60) -> Array:
    """Draw far outliers in and push coinciding axes apart, so that each can be clicked."""
    from scipy.spatial import KDTree  # It would slow the dashboard's start.

    axes = len(position)
    ranks = position.argsort(axis=0, kind="stable").argsort(axis=0, kind="stable") / axes
    scaled = (position - position.min(axis=0)) / np.maximum(np.ptp(position, axis=0), 1e-9)
    position = (ranks + scaled) / 2 * [MAP_ASPECT, 1]
    closest = 0.62 * np.sqrt(MAP_ASPECT / axes)
    for _ in range(rounds):
        first, second = KDTree(position).query_pairs(closest, output_type="ndarray").T
        apart = position[first] - position[second]
        distance = np.linalg.norm(apart, axis=1, keepdims=True)
        push = 0.3 * apart * (closest / distance - 1)
        np.add.at(position, first, push)
        np.add.at(position, second, -push)
    return np.asarray(position, np.float32)
