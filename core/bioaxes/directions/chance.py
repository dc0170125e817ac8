"""p-values from random gene sets. All sets of one size share their draws."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from bioaxes.arrays import Array
from bioaxes.directions.settings import LEVEL
from bioaxes.parallel import kernel, thread_map
from bioaxes.progress import Progress, silent

PUBLISHED, CALIBRATING = "Published test", "Calibrated test"
BATCH = 250
ENOUGH_HITS = {PUBLISHED: 500, CALIBRATING: 100}
"""A size needs no more draws once each of its sets has been matched this often."""

Null = Callable[[Array, Array], list[Array]]
"""Takes rows of distinct genes and ascending sizes. For each size, it scores the random sets made
of that many first genes of each row."""


@dataclass(frozen=True)
class Comparison:
    """Each set's score against those of random sets of its size."""

    p: Array
    mean: Array
    deviation: Array


def compare(
    scores: Array,
    sizes: Array,
    null: Null,
    stage: str,
    *,
    genes: int,
    draws: int,
    seed: int,
    progress: Progress = silent,
) -> Comparison:
    """Draw random sets until each p is well enough known."""
    hits, drawn, sums, squares = np.zeros((4, len(scores)))
    done = 0
    while (unsure := _unsure(hits, drawn, done, draws, stage)).any():
        progress(stage, min(done / draws, 0.99))
        wanted = np.unique(sizes[unsure])
        end = done + max(2 * BATCH, done // BATCH // 4 * 2 * BATCH)
        end = min(end, draws) if done < draws else end
        batches = [range(start, min(start + BATCH, end)) for start in range(done, end, BATCH)]
        found = thread_map(partial(_draw, null, wanted, genes, seed), batches)
        for size, chance in zip(wanted, np.sort(np.hstack(list(found))), strict=True):
            own = sizes == size
            hits[own] += len(chance) - np.searchsorted(chance, scores[own] - 1e-12)
            drawn[own] += len(chance)
            sums[own] += chance.sum()
            squares[own] += np.square(chance).sum()
        done = end
    progress(stage, 1)
    mean = sums / drawn
    deviation = np.sqrt(np.maximum(squares / drawn - mean**2, 1e-12))
    return Comparison((1 + hits) / (1 + drawn), mean, deviation)


def _unsure(hits: Array, drawn: Array, done: int, draws: int, stage: str) -> Array:
    if done < draws:
        return np.asarray(hits < ENOUGH_HITS[stage])
    # The published test's draws are cheap, so a p close to the level gets up to ten times more.
    if stage == PUBLISHED:
        is_close = np.abs(hits - LEVEL * drawn) < 2.5 * np.sqrt(LEVEL * drawn)
        return np.asarray(is_close & (done < 10 * draws))
    # A set that no draw has matched gets more, until its p could pass the FDR correction.
    unmatched = hits == 0
    return np.asarray(unmatched & (len(hits) / (1 + done) >= LEVEL * unmatched.sum()))


def _draw(null: Null, sizes: Array, genes: int, seed: int, batch: range) -> Array:
    shares = np.random.default_rng([seed, batch.start]).random((len(batch), sizes[-1]))
    members = np.empty(shares.shape, np.int32)
    _shuffle(np.arange(genes, dtype=np.int32), shares, members)
    return np.array(null(members, sizes))


@kernel
def _shuffle(pool: Array, shares: Array, members: Array) -> None:
    """Fill each row with distinct genes, by the first steps of a Fisher–Yates shuffle."""
    for row in range(len(members)):
        for place in range(members.shape[1]):
            pick = place + int(shares[row, place] * (len(pool) - place))
            members[row, place] = pool[pick]
            pool[pick], pool[place] = pool[place], pool[pick]
