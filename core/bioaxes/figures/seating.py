"""Giving items places, related ones side by side."""

import numpy as np

from bioaxes.arrays import Array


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
