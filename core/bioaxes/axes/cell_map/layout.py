"""Where each compartment, system, axis and member lies. Neighbouring genes are 1 apart."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Arrays, Sparse, incidence, row_members, row_sizes
from bioaxes.axes.cell_map.grouping import Grouping, axis_ties, outer_axes, outermost
from bioaxes.axes.cell_map.packing import dots_around, pack, pack_in_box
from bioaxes.axes.members import ranked_members

LAYOUT_FILE = "map.npz"
ASPECT = 1.55
AXIS_RIM, AXIS_GAP = 0.14, 0.07
"""The room inside a circle's edge, and outside it."""
SYSTEM_RIM, SYSTEM_GAP = 0.3, 0.25
COMPARTMENT_RIM, COMPARTMENT_GAP, SMALLEST_ROOM = 0.008, 0.036, 0.13
NAME = 0.52 + 0.14j
"""These leave room for names, so they are shares of the radius that all systems would fill."""


def lay_out(adjacency: Sparse, membership: Sparse, axes: pd.DataFrame, groups: Grouping) -> Arrays:
    """Return x, y and radius of the `compartments`, `systems` and `axes`, by their numbers.

    `dots` has x and y of the members, and `dot_axis` and `dot_gene` say whose they are. A member
    of a nested axis is drawn there, and not again in the outer one.
    """
    inside, ties = outer_axes(axes), axis_ties(adjacency, membership)
    centres, radii = np.zeros(len(inside), complex), np.zeros(len(inside))
    by_size = np.argsort(row_sizes(membership), kind="stable")
    dots, genes = dict[int, Array](), dict[int, Array]()
    for axis in by_size:  # A nested axis is smaller than its outer one.
        inner, genes[axis] = np.flatnonzero(inside == axis), ranked_members(membership, axis)
        if len(inner):
            drawn = np.concatenate([row_members(membership, own) for own in inner.tolist()])
            genes[axis] = genes[axis][~np.isin(genes[axis], drawn)]
            centres[inner] = pack(radii[inner] + AXIS_GAP, ties[np.ix_(inner, inner)])
        dots[axis], middle, radius = dots_around(len(genes[axis]), centres[inner], radii[inner])
        dots[axis], centres[inner] = dots[axis] - middle, centres[inner] - middle
        radii[axis] = radius + AXIS_RIM

    top, branch = np.flatnonzero(inside < 0), groups.systems["branch"].to_numpy()
    centres[top], system_radii, ties = _gather(
        groups.theme[top], radii[top] + AXIS_GAP, ties[np.ix_(top, top)]
    )
    system_radii += SYSTEM_RIM
    systems, wide_radii, ties = _gather(branch, system_radii + SYSTEM_GAP, ties)
    whole = np.sqrt(np.square(wide_radii).sum())
    wide_radii += COMPARTMENT_RIM * whole
    room = np.maximum(wide_radii + COMPARTMENT_GAP * whole, SMALLEST_ROOM * whole)
    ties /= np.outer(wide_radii, wide_radii) ** 2
    compartments = pack_in_box(room, ties, ASPECT, NAME * whole)
    compartments -= 0.8j * (room - wide_radii)  # The name goes above.

    systems += compartments[branch]
    for axis in by_size[::-1]:
        centres[axis] += systems[groups.theme[axis]] if inside[axis] < 0 else centres[inside[axis]]
    numbers = range(len(inside))
    return {
        "compartments": _plain(compartments, wide_radii),
        "systems": _plain(systems, system_radii),
        "axes": _plain(centres, radii),
        "dots": _plain(np.concatenate([dots[axis] + centres[axis] for axis in numbers])),
        "dot_axis": np.repeat(numbers, [len(genes[axis]) for axis in numbers]).astype(np.int32),
        "dot_gene": np.concatenate([genes[axis] for axis in numbers]).astype(np.int32),
    }


def fits_together(layout: Arrays, groups: Grouping, axes: pd.DataFrame, genes: int) -> bool:
    """Tell whether a map that was read from files can be drawn."""
    tables = {"compartments": groups.compartments, "systems": groups.systems, "axes": axes}
    dots, inside = len(layout["dots"]), outer_axes(axes)
    numbers = [
        (groups.theme, len(groups.systems)),
        (groups.systems["branch"].to_numpy(), len(groups.compartments)),
        (layout["dot_axis"], len(axes)),
        (layout["dot_gene"], genes),
        (inside + 1, len(axes) + 1),
    ]
    return (
        all(layout[name].shape == (len(table), 3) for name, table in tables.items())
        and all(np.isfinite(layout[name]).all() and layout[name][:, 2].min() > 0 for name in tables)
        and all(((own >= 0) & (own < count)).all() for own, count in numbers)
        and layout["dots"].shape == (dots, 2)
        and layout["dot_axis"].shape == layout["dot_gene"].shape == (dots,)
        and bool((inside[outermost(inside)] < 0).all())
    )


def _gather(group: Array, radii: Array, ties: Array) -> tuple[Array, Array, Array]:
    """Pack each group. Return the circles' centres in it, and the groups' radii and ties."""
    centres, group_radii = np.zeros(len(radii), complex), np.zeros(group.max() + 1)
    for number in range(len(group_radii)):
        own = np.flatnonzero(group == number)
        centres[own] = pack(radii[own], ties[np.ix_(own, own)])
        group_radii[number] = (np.abs(centres[own]) + radii[own]).max()
    holds = incidence(group, np.arange(len(group)), (len(group_radii), len(group)))
    return centres, group_radii, holds @ ties @ holds.T


def _plain(points: Array, *radii: Array) -> Array:
    return np.column_stack([points.real, points.imag, *radii]).round(2).astype(np.float32)
