"""The permutation test that ties terms to axes.

A term's coordinate on an axis is the sum of its genes' weights. With gene labels shuffled it is
the sum over the first `size` genes of a random order, so one order serves all terms.

Orders come in families. A shuffle of all genes is cut into blocks, and each draw of the family
visits those blocks in an order of its own. The orders form a Latin square, so that no block counts
more often than another. Every draw is a uniformly random order of the genes, and its sums come
from running sums that the family shares.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Matrix, Sparse, row_sizes
from bioaxes.axes.geometry import inverse_gram
from bioaxes.parallel import kernel, thread_map
from bioaxes.progress import ASSOCIATION, Progress, silent
from bioaxes.statistics import benjamini_hochberg

BLOCK_COUNTS = range(192, 95, -1)
FAMILIES_AT_ONCE, AXES_AT_ONCE, TERMS_AT_ONCE = 32, 64, 512
ENOUGH_HITS, USUAL_AXES = 300, 500
"""A pair stops once this many draws reach it: its p is then known to about 6%. With more
axes than usual, it stops sooner in proportion."""


def block_count(genes: int) -> int:
    """Choose the number of blocks that leaves the fewest genes over.

    Leftover genes come last in every draw of a family, so they are shuffled less.
    """
    return min((min(count, genes) for count in BLOCK_COUNTS), key=lambda count: genes % count)


@dataclass(frozen=True)
class Families:
    """Gene orders. At step s, draw r of family f takes block (offsets[f, s] + r) % blocks."""

    genes: Array
    """families × depth × blocks. The last row holds the genes left over, which come last."""
    offsets: Array
    """families × blocks."""

    @classmethod
    def draw(cls, rng: np.random.Generator, genes: int, families: int) -> "Families":
        blocks = block_count(genes)
        depth = genes // blocks
        shuffles = np.zeros((families, (depth + 1) * blocks), np.uint32)
        for shuffle in shuffles:
            shuffle[:genes] = rng.permutation(genes)
        offsets = np.array([rng.permutation(blocks) for _ in range(families)])
        return cls(shuffles.reshape(families, depth + 1, blocks), offsets)


def gene_weights(basis: Matrix) -> Array:
    """Return pinv(Bᵀ), genes × axes: what each gene adds to a term's coordinates."""
    # Sparse bases have many axes and are well conditioned, so half the digits will do.
    digits = np.float32 if sparse.issparse(basis) else np.float64
    return np.asarray(basis.astype(digits) @ inverse_gram(basis).astype(digits))


def fixed_point(weights: Array) -> Array:
    """Return axes × genes integers, whose sums tie exactly in whatever order they are added."""
    scale = 2**30 / np.maximum(np.abs(weights).sum(axis=0), 1e-200)
    return np.ascontiguousarray(np.rint(weights * scale).T, np.int32)


def p_values(
    members: Sparse,
    weights: Array,
    *,
    draws: int,
    seed: int,
    never_stop: Array,
    sides: str = "one",
    progress: Progress = silent,
) -> Array:
    """Return (hits + 1) / (draws + 1) for terms × axes, where a hit is a sum at least as large.

    `members` is terms × genes and `weights` genes × axes. Pairs that are true in `never_stop`
    get every draw; the others stop at `ENOUGH_HITS` and divide by the draws that they had.
    With two `sides`, sums are compared by their absolute values.
    """
    by_size = np.argsort(row_sizes(members), kind="stable")
    sizes = row_sizes(members)[by_size]
    (genes, axes), two_sided = weights.shape, sides == "two"
    integers, observed = np.empty((axes, genes), np.int32), np.empty((axes, len(sizes)), np.int32)
    terms = members[by_size].astype(np.int32)

    def observe(weights: Array, first: int) -> None:
        some = slice(first, first + AXES_AT_ONCE)
        integers[some] = fixed_point(weights[:, some].astype(np.float64))
        sums = (terms @ integers[some].T).T
        observed[some] = np.abs(sums) if two_sided else sums

    list(thread_map(partial(observe, weights), range(0, axes, AXES_AT_ONCE)))
    del weights  # The largest array of a run.
    # Among more axes, only smaller p can decide a term's q, and those get every draw anyway.
    hits_needed = np.int32(ENOUGH_HITS * min(USUAL_AXES / axes, 1))
    enough = np.where(never_stop[by_size].T, np.int32(draws + 1), hits_needed).copy("C")
    hits, used = np.zeros_like(observed), np.zeros_like(observed)

    def test_axis(families: Families, remaining: int, axis: int) -> None:
        live = np.flatnonzero(hits[axis] < enough[axis])
        counts = observed[axis], enough[axis], hits[axis], used[axis]
        orders = families.genes, families.offsets
        _count_hits(integers[axis], *orders, remaining, two_sided, live, sizes, *counts)

    rng = np.random.default_rng(seed)
    for done in range(0, draws, FAMILIES_AT_ONCE * block_count(genes)):
        progress(ASSOCIATION, done / draws)
        families = Families.draw(rng, genes, FAMILIES_AT_ONCE)
        list(thread_map(partial(test_axis, families, draws - done), range(axes)))
    progress(ASSOCIATION, 1)
    p = np.empty((axes, len(sizes)))
    for axis in range(axes):
        p[axis, by_size] = (hits[axis] + 1) / (used[axis] + 1)
    return p.T


@kernel
def _count_hits(
    weights: Array,
    genes: Array,
    offsets: Array,
    remaining: int,
    two_sided: bool,
    live: Array,
    sizes: Array,
    observed: Array,
    enough: Array,
    hits: Array,
    used: Array,
) -> None:
    """Add one batch of families to one axis's counts. `live` lists terms by rising size."""
    depth, blocks = genes.shape[1] - 1, genes.shape[2]
    # Each row is stored twice in a row, so that rotating it by any offset is a plain slice.
    running = np.zeros((depth + 1, 2 * blocks), np.int32)
    whole_blocks, spare = np.zeros(blocks, np.int32), np.zeros(blocks, np.int32)
    alive = len(live)
    for family in range(len(genes)):
        draws = min(blocks, remaining - family * blocks)
        if draws <= 0 or alive == 0:
            return
        for row in range(min(depth, sizes[live[alive - 1]])):
            before, after, own = running[row], running[row + 1], genes[family, row]
            for block in range(blocks):
                after[block] = before[block] + weights[own[block]]
            again = after[blocks:]
            for block in range(blocks):
                again[block] = after[block]
        for draw in range(blocks):
            whole_blocks[draw] = 0
        visited, kept = 0, 0
        for position in range(alive):
            term = live[position]
            while visited < blocks and sizes[term] >= (visited + 1) * depth:
                sums = running[depth, offsets[family, visited] :]
                for draw in range(blocks):
                    whole_blocks[draw] += sums[draw]
                visited += 1
            rest = sizes[term] - visited * depth
            if visited < blocks:
                sums = running[rest, offsets[family, visited] :]
            else:
                sums, left_over = spare, 0
                for block in range(rest):
                    left_over += weights[genes[family, depth, block]]
                for draw in range(blocks):
                    sums[draw] = left_over
            count, target = np.int32(0), observed[term]
            for draw in range(draws):
                count = np.int32(count + (np.int32(whole_blocks[draw] + sums[draw]) >= target))
            if two_sided:
                # A sum of 0 that ties with a target of 0 has been counted already.
                low = np.int32(-max(target, 1))
                for draw in range(draws):
                    count = np.int32(count + (np.int32(whole_blocks[draw] + sums[draw]) <= low))
            hits[term] += count
            used[term] += draws
            if hits[term] < enough[term]:
                live[kept] = term
                kept += 1
        alive = kept


def associate(
    members: Sparse,
    basis: Matrix,
    *,
    draws: int,
    seed: int,
    progress: Progress = silent,
    sides: str = "one",
) -> dict[str, Array]:
    """Return each term's largest `coordinate`, its `axis`, and the `p` and `q` found there.

    With two `sides`, largest is by absolute value, and the coordinate keeps its sign.
    """
    axis, coordinate = _largest_coordinates(members, basis, sides)
    best = np.arange(len(axis)), axis
    is_best = np.zeros((len(axis), basis.shape[1]), bool)
    is_best[best] = True
    p = p_values(
        members,
        gene_weights(basis),
        draws=draws,
        seed=seed,
        never_stop=is_best,
        sides=sides,
        progress=progress,
    )

    def corrected(first: int) -> Array:
        some = slice(first, first + TERMS_AT_ONCE)
        return np.asarray(benjamini_hochberg(p[some].copy())[is_best[some]])

    q = np.concatenate(list(thread_map(corrected, range(0, len(p), TERMS_AT_ONCE))))
    return {"axis": axis, "coordinate": coordinate, "p": p[best], "q": q}


def _largest_coordinates(members: Sparse, basis: Matrix, sides: str) -> tuple[Array, Array]:
    coordinates = (members.astype(np.float64) @ basis) @ inverse_gram(basis)
    # Rounded, so that axes which tie are chosen alike on every processor.
    coordinates.round(10, out=coordinates)
    axis = (np.abs(coordinates) if sides == "two" else coordinates).argmax(axis=1)
    return axis, coordinates[np.arange(len(axis)), axis]
