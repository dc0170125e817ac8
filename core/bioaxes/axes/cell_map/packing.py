"""Circles packed without overlap. A point is a complex number."""

from functools import cache

import numpy as np

from bioaxes.arrays import Array

PULL = 0.35
"""How much nearness to related circles counts, against nearness to the middle."""
_GRID = np.add.outer(np.linspace(-1, 1, 9), 1j * np.linspace(-1, 1, 9)).ravel()
_TOUCHING = 1e-6


def pack(radii: Array, ties: Array) -> Array:
    """Return the centres of a round heap, in which tied circles tend to be neighbours."""
    order = np.argsort(-radii, kind="stable")
    centres = np.zeros(len(radii), complex)
    for count, new in enumerate(order[1:], 1):
        placed = order[:count]
        spots = free_spots(centres[placed], radii[placed], radii[new])
        areas, pulls = radii[placed] ** 2, ties[new, placed]
        cost = np.abs(spots - centres[placed] @ areas / areas.sum())
        cost += PULL * np.abs(spots[:, None] - centres[placed]) @ pulls / max(pulls.sum(), 1e-9)
        centres[new] = spots[cost.round(5).argmin()]
    return centres - enclose(centres, radii)[0]


def pack_in_box(radii: Array, ties: Array, aspect: float, name: complex) -> Array:
    """Return centres that fill a box of this width ÷ height well: the best of several tries.

    Where it can, each circle leaves room on its top for a `name` of this width and height.
    """

    def cost(centres: Array, own: Array) -> Array:
        tops = centres + 1j * own
        apart = tops[:, :, None] - tops[:, None]
        clashes = (np.abs(apart.real) < name.real) & (np.abs(apart.imag) < name.imag)
        covers = (
            np.abs((tops + side * name.real)[:, :, None] - centres[:, None]) < own - name.imag / 3
            for side in (-0.35, 0, 0.35)
        )
        faults = (clashes + 0.3 * sum(covers)).sum(axis=(1, 2))
        return np.asarray(_box_height(centres, own, aspect) + name.imag * faults)

    order, tries = np.argsort(-radii, kind="stable"), []
    for turn in np.linspace(-np.pi / 2, np.pi / 2, 24):
        centres = np.zeros(len(radii), complex)
        for count, new in enumerate(order[1:], 1):
            placed = order[:count]
            spots = free_spots(centres[placed], radii[placed], radii[new])
            if count == 1:
                spots = np.abs(spots) * np.exp(1j * turn)
            pulls, options = ties[new, placed], np.tile(centres[placed], (len(spots), 1))
            costs = cost(np.column_stack([options, spots]), radii[order[: count + 1]])
            costs += 0.1 * np.abs(spots[:, None] - options) @ pulls / max(pulls.sum(), 1e-9)
            centres[new] = spots[costs.round(5).argmin()]
        tries.append(centres)
    return tries[cost(np.array(tries), radii).round(5).argmin()]


def _box_height(centres: Array, radii: Array, aspect: float) -> Array:
    """Return, for each row of centres, the height of the smallest such box that holds them."""
    width, height = (
        (along + radii).max(axis=1) - (along - radii).min(axis=1)
        for along in (centres.real, centres.imag)
    )
    return np.asarray(np.maximum(width / aspect, height))


def free_spots(centres: Array, radii: Array, radius: float) -> Array:
    """Return where a new circle would touch two of these, or the only one, and overlap none."""
    reach = radii + radius
    if len(centres) == 1:
        return np.asarray(centres + reach)
    steps = centres - centres[:, None]
    apart = np.abs(steps)
    first, second = np.nonzero((apart > 0) & (apart < reach + reach[:, None]))
    near, far, apart = reach[first], reach[second], apart[first, second]
    along = (near**2 - far**2 + apart**2) / (2 * apart)
    aside = np.sqrt(np.maximum(near**2 - along**2, 0))
    spots = centres[first] + steps[first, second] / apart * (along + 1j * aside)
    return np.asarray(spots[(np.abs(spots[:, None] - centres) > reach - _TOUCHING).all(axis=1)])


def enclose(centres: Array, radii: Array) -> tuple[complex, float]:
    """Return the centre and radius of a circle that holds these, and is nearly the smallest."""
    middle, step = centres.mean(), np.abs(centres - centres.mean()).max()
    for _ in range(4):
        tried = middle + step * _GRID
        needed = (np.abs(tried[:, None] - centres) + radii).max(axis=1)
        best = needed.round(5).argmin()
        middle, step = tried[best], step / 3
    return complex(middle), float(needed[best])


def dots_around(count: int, centres: Array, radii: Array) -> tuple[Array, complex, float]:
    """Put dots of diameter 1 beside these circles. Also return what `enclose` does for them all."""
    if not len(centres):
        return _heap(count), 0j, float(np.abs(_heap(count)).max() + 0.5)
    points = _lattice(int((np.abs(centres) + radii).max() + np.sqrt(count)) + 2)
    points = points[(np.abs(points[:, None] - centres) >= radii + 0.5).all(axis=1)]
    tries = []
    for towards in 0, -0.6j, -1.5j:  # A few dots take less room on one side than all around.
        dots = points[np.abs(points - towards).round(5).argsort(kind="stable")[:count]]
        tries.append((dots, *enclose(np.append(centres, dots), np.append(radii, [0.5] * count))))
    return min(tries, key=lambda tried: round(tried[2], 5))


@cache
def _heap(count: int) -> Array:
    if count < 10:  # A ring, from seven on with one in its middle.
        ring = count - (count > 6)
        radius = 0.5 / np.sin(np.pi / ring) if ring > 1 else 0
        return np.append(
            [0j] * (count > 6), radius * -1j * np.exp(2j * np.pi * np.arange(ring) / ring)
        )
    lattice = _lattice(int(np.sqrt(count)) + 2)
    shifts = 0, 0.5, 0.5 + 0.5j / np.sqrt(3), 0.25 + 0.25j
    heaps = [
        (lattice - s)[np.abs(lattice - s).round(5).argsort(kind="stable")][:count] for s in shifts
    ]
    return np.asarray(min(heaps, key=lambda heap: np.abs(heap).max().round(5)))


@cache
def _lattice(reach: int) -> Array:
    """Return the points of a honeycomb, the nearest first."""
    steps = np.arange(-2 * reach, 2 * reach + 1)
    points = np.add.outer(steps, steps * np.exp(1j * np.pi / 3)).ravel()
    points = points[np.abs(points) < reach + 0.01]
    return np.asarray(points[np.abs(points).round(5).argsort(kind="stable")])
