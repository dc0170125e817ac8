"""Each axis's place on a map on which near axes hold similar genes."""

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from bioaxes.arrays import Array
from bioaxes.parallel import kernel

MAP_ASPECT = 1.7


def place_axes(neighbours: Array, cosines: Array, seed: int, rounds: int = 300) -> Array:
    """Lay the axes out by t-SNE's forces, each axis drawn to its nearest neighbours."""
    axes, weights = len(neighbours), np.maximum(cosines, 1e-3) ** 2
    weights = (weights / weights.sum(axis=1, keepdims=True)).ravel()
    pull = sparse.coo_array(
        (weights, (np.arange(axes).repeat(cosines.shape[1]), neighbours.ravel())), (axes, axes)
    )
    pull = ((pull + pull.T) / (2 * axes)).tocoo()
    position = np.random.default_rng(seed).normal(0, 1e-2, (2, axes)).astype(np.float32)
    velocity, push = np.zeros((2, 2, axes), np.float32)
    for done in range(rounds):
        apart = position[:, pull.row] - position[:, pull.col]
        forces = apart * pull.data / (1 + np.square(apart).sum(axis=0))
        drawn = np.array([np.bincount(pull.row, force, axes) for force in forces])
        nearness = _repel(position[0], position[1], push[0], push[1])
        # Pulling harder at first lets groups find each other before they spread out.
        gradient = (6 if done < rounds // 3 else 1.5) * drawn - push / nearness
        velocity = 0.8 * velocity - axes / 4 * gradient
        position += velocity
    return _spread(position.T)


@kernel
def _repel(x: Array, y: Array, push_x: Array, push_y: Array) -> float:
    """Fill in the push on each point from all others. Return the sum of all pairs' nearness."""
    total, one = 0.0, np.float32(1)
    for point in range(len(x)):
        along_x = along_y = nearness = np.float32(0)
        for other in range(len(x)):
            apart_x, apart_y = x[point] - x[other], y[point] - y[other]
            near = one / (one + apart_x * apart_x + apart_y * apart_y)
            along_x += near * near * apart_x
            along_y += near * near * apart_y
            nearness += near
        push_x[point], push_y[point] = along_x, along_y
        total += float(nearness) - 1
    return total


def _spread(position: Array, rounds: int = 60) -> Array:
    """Draw far outliers in and push coinciding axes apart, so that each can be clicked."""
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
