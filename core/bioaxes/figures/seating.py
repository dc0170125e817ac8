"""Giving labelled items a grid cell each, related ones side by side, so that no labels collide."""

import math

import numpy as np

from bioaxes.arrays import Array


def seat(ties: Array, width: float, height: float, aspect: float) -> tuple[Array, float, float]:
    """Return each item's centre, and the cells' width and height, near the given `aspect`."""
    count = len(ties)
    rows = max(
        range(1, count + 1),
        key=lambda rows: min(width / math.ceil(count / rows) / aspect, height / rows),
    )
    lengths = [len(row) for row in np.array_split(range(count), rows)]
    lengths[::2], lengths[1::2] = lengths[: (rows + 1) // 2], lengths[(rows + 1) // 2 :]
    across, down = width / max(lengths), height / rows
    cells = np.array(
        [
            (
                width / 2 + (-1) ** row * (cell - (length - 1) / 2) * across,
                height - (row + 0.5) * down,
            )
            for row, length in enumerate(lengths)
            for cell in range(length)
        ]
    )
    return shorten_ties(cells, ties), across, down


def shorten_ties(places: Array, ties: Array, *, power: int = 1) -> Array:
    """Swap places until no swap shortens the ties.

    `ties` holds how strongly each two items are related. Each step makes the swap that most lowers
    the sum of strength × distance ** `power`.
    """
    places = places.copy()
    while True:
        lengths = np.linalg.norm(places[:, None] - places, axis=2) ** power
        costs = ties @ lengths
        change = costs - costs.diagonal()[:, None]
        change = change + change.T + 2 * ties * lengths
        first, second = np.unravel_index(change.argmin(), change.shape)
        if not change[first, second] < -1e-3:
            return places
        places[[first, second]] = places[[second, first]]
