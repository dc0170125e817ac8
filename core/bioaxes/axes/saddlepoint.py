"""The chance that genes drawn at random add up to a score, without drawing any.

This is Skovgaard's (1987) double saddlepoint approximation to sampling without replacement. Unlike
shuffles, it reaches p of 1e-300 at once; unlike a normal curve, it holds for skewed scores.
"""

import numpy as np
from scipy.special import expit, log_ndtr, logit

from bioaxes.arrays import Array

_STEPS, _HALVINGS = 60, 30


def log_p_of_sums(counts: Array, sums: Array, drawn: int) -> Array:
    """Return ln P(sum ≥ sums) for `drawn` genes, once for each row of `counts`.

    `counts[row, score]` is how many of the genes to draw from have that whole-number score.
    """
    genes, scores = counts[0].sum(), np.arange(counts.shape[1])
    share, means = drawn / genes, counts @ scores / genes
    variances = drawn * (1 - share) * (counts @ scores**2 / genes - means**2)
    targets = sums - 0.5  # The scores are whole numbers.
    # Sums up to the expected one are of no interest, and the formula is singular there.
    rows = np.flatnonzero((variances > 1e-9) & (targets > drawn * means + np.sqrt(variances) / 20))
    counts, targets = counts[rows].astype(float), targets[rows]

    def objective(point: Array) -> Array:
        cumulant = np.logaddexp(0, point[:, :1] * scores + point[:, 1:])
        return np.asarray(
            (counts * cumulant).sum(axis=1) - point[:, 0] * targets - point[:, 1] * drawn
        )

    def derivatives(point: Array) -> tuple[Array, Array]:
        chances = expit(point[:, :1] * scores + point[:, 1:])
        chosen, spread = counts * chances, counts * chances * (1 - chances)
        moments = [spread @ scores**power for power in (2, 1, 1, 0)]
        gradient = np.column_stack([chosen @ scores - targets, chosen.sum(axis=1) - drawn])
        return gradient, np.column_stack(moments).reshape(-1, 2, 2) + 1e-12 * np.eye(2)

    point = np.tile([0, logit(share)], (len(rows), 1))
    start = value = objective(point)
    for _ in range(_STEPS):
        gradient, hessian = derivatives(point)
        step = np.linalg.solve(hessian, gradient[..., None])[..., 0]
        if not ((step * gradient).sum(axis=1) > 1e-9).any():
            break
        # Far from the answer, a whole Newton step overshoots by far.
        step /= np.maximum(np.abs(step[:, :1]) * scores[-1] / 4, 1)
        for _ in range(_HALVINGS):
            worse = (tried := objective(point - step)) > value + 1e-9
            if not worse.any():
                break
            step[worse] /= 2
        point, value = point - step, tried

    w = np.sqrt(2 * (start - value))
    u = 2 * np.sinh(point[:, 0] / 2) * np.sqrt(np.linalg.det(hessian) / (drawn * (1 - share)))
    log_p = np.zeros(len(sums))
    log_p[rows] = log_ndtr(-(w + np.log(u / w) / w))
    return log_p
