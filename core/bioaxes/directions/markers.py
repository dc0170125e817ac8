"""SCMarker (Wang et al. 2019): genes with several modes, and a partner or an opposite."""

import math
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numba.extending import intrinsic
from scipy import sparse

from bioaxes.arrays import Array, Sparse, incidence
from bioaxes.parallel import kernel, thread_map
from bioaxes.progress import Progress, silent

FILTERING = "Marker genes (SCMarker)"
ON = 2
"""A gene is on in a sample from this value up."""
FEW = 10
"""Genes in a sample, samples of a gene, and samples of a pair must all be more than this."""
COMMON_SHARE = 0.8
NEIGHBOURS = 300
GRID = 512
GENES_AT_ONCE = 64

_HUMAN = r"RP[LS]\d+[AXY]?\d?(L\d?)?(P\d+)?|RPLP\d(P\d+)?|RPSA(P\d+)?|MRP[LS]\d+[A-C]?|MT-\w+"
_MOUSE = r"(Rp[ls]\d+[axy]?\d?(l\d?)?|Rplp\d|Rpsa)(-ps\d*)?|Mrp[ls]\d+[a-c]?|mt-\w+"
HOUSEKEEPING = re.compile(f"{_HUMAN}|{_MOUSE}")
"""Ribosomal and mitochondrial symbols, in place of SCMarker's fixed list."""
_UNDERFLOW = 39
"""A Gaussian is exactly zero this many widths from its centre."""


def find_markers(
    expression: Sparse, symbols: Sequence[str], bandwidth: float, progress: Progress = silent
) -> tuple[Array, dict[str, int]]:
    """Return the markers' rows in genes × samples, and how many genes passed each step."""
    progress(FILTERING, 0)
    detected = np.zeros(expression.shape[1], int)
    for start in range(0, expression.nnz, 2**22):  # bincount would copy all indices at once.
        detected += np.bincount(expression.indices[start : start + 2**22], minlength=len(detected))
    is_retained = detected > FEW
    common = COMMON_SHARE * np.count_nonzero(is_retained)
    passed = dict.fromkeys(("expressed", "multimodal", "specific"), 0)
    candidates, patterns = [], []
    for gene, symbol in enumerate(symbols):
        entries = slice(*expression.indptr[gene : gene + 2])
        samples, values = expression.indices[entries], expression.data[entries]
        counted = is_retained[samples]
        on = samples[counted & (values >= ON)]
        if len(on) <= FEW:
            continue
        passed["expressed"] += 1
        if not is_multimodal(values[counted], bandwidth):
            continue
        passed["multimodal"] += 1
        if len(on) < common and not HOUSEKEEPING.fullmatch(symbol):
            passed["specific"] += 1
            candidates.append(gene)
            patterns.append(_bits(on, len(detected)))
    markers = np.array(candidates, int)
    if candidates:
        markers = markers[_have_mutual_neighbours(np.array(patterns), progress)]
    progress(FILTERING, 1)
    return markers, passed | {"markers": len(markers)}


def is_multimodal(values: Array, bandwidth: float) -> bool:
    """Tell whether the kernel density of a gene's non-zero values has two peaks or more."""
    levels, counts = np.unique(values, return_counts=True)
    return bool(_two_peaks(levels.astype(float), counts, float(bandwidth)))


@kernel
def _two_peaks(levels: Array, counts: Array, width: float) -> bool:
    """Tell whether a kernel density has two peaks, stopping as soon as it finds the second.

    The search starts at the highest values, which are few and so quick to sum.
    """
    start = levels[0] - 3 * width
    step = (levels[-1] + 3 * width - start) / (GRID - 1)
    peaks, top = 0, len(levels) - 1
    right = middle = math.inf
    for point in range(GRID - 1, -1, -1):
        at = start + point * step
        while top > 0 and levels[top] > at + _UNDERFLOW * width:
            top -= 1
        left, near = 0.0, top
        while near >= 0 and levels[near] > at - _UNDERFLOW * width:
            distance = (levels[near] - at) / width
            left += counts[near] * math.exp(-0.5 * distance * distance)
            near -= 1
        peaks += middle >= left and middle > right
        if peaks == 2:
            return True
        right, middle = middle, left
    return False


def _bits(samples: Array, count: int) -> Array:
    flags = np.zeros(-(-count // 64) * 64, bool)
    flags[samples] = True
    return np.packbits(flags).view(np.uint64)


def _have_mutual_neighbours(patterns: Array, progress: Progress) -> Array:
    """Tell which genes are among the neighbours of one of their own neighbours.

    Only each gene's neighbours are kept: all pairs of 20,000 genes would take gigabytes.
    """
    totals = np.bitwise_count(patterns).sum(axis=1, dtype=np.int32)
    order = np.argsort(-totals, kind="stable")
    starts, found = range(0, len(patterns), GENES_AT_ONCE), []
    for neighbours in thread_map(partial(_neighbours, patterns[order], totals[order]), starts):
        found.append(neighbours)
        progress(FILTERING, (len(found) / len(starts)) ** 2)
    mutual = np.zeros(len(patterns), bool)
    for blocks in zip(*found, strict=True):
        links = sparse.vstack(blocks, format="csr")
        mutual[order[links.multiply(links.T).nonzero()[0]]] = True
    return mutual


def _neighbours(patterns: Array, totals: Array, start: int) -> list[Sparse]:
    """Return some genes' neighbours by co-expression, and by exclusion.

    Genes are sorted by their total of samples, and a pair's count cannot exceed the partner's
    total. So the first genes give a count to beat, and partners with a lower total are skipped.
    """
    own = patterns[start : start + GENES_AT_ONCE]

    def counts(others: int) -> tuple[Array, Array]:
        together = np.empty((len(own), min(others, len(patterns))), np.int32)
        _count_together(own, patterns[:others], together)
        apart = totals[:others] - together
        np.fill_diagonal(together[:, start:], 0)
        return together, apart

    bar = min(_least(first).min() for first in counts(NEIGHBOURS + GENES_AT_ONCE)) - 1
    enough = int(np.count_nonzero(totals >= bar))
    links = (np.nonzero(found >= _least(found)) for found in counts(enough))
    return [incidence(rows, columns, (len(own), len(patterns))) for rows, columns in links]


def _least(counts: Array) -> Array:
    """Return each row's least count for a neighbour: above FEW, and ranked within NEIGHBOURS."""
    least = np.zeros((len(counts), 1), counts.dtype)
    if counts.shape[1] > NEIGHBOURS:
        last = np.partition(counts, -NEIGHBOURS, axis=1)[:, [-NEIGHBOURS]]
        above, tied = (counts > last).sum(axis=1), (counts == last).sum(axis=1)
        least = last + (above + (tied + 1) / 2 > NEIGHBOURS)[:, None]
    return np.asarray(np.maximum(least, FEW + 1))


@intrinsic  # type: ignore[untyped-decorator]
def _popcount(typing_context: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, values: builder.ctpop(values[0])


@kernel
def _count_together(own: Array, patterns: Array, counts: Array) -> None:
    for other in range(len(patterns)):
        for gene in range(len(own)):
            both = np.uint64(0)
            for word in range(own.shape[1]):
                both += _popcount(own[gene, word] & patterns[other, word])
            counts[gene, other] = both
