"""The embedding exactly as published, dense and in float64, to check the fast one against."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix = NDArray[np.float64]

WALK_STEPS = 10
START_FLOOR = 1e-5
# Keeps 0 / 0 out of the updates where a row of X is all zeros.
EPSILON = 1e-30


def literal_ppmi(adjacency: sparse.csr_array) -> Matrix:
    """X = max(0, ln(vol · (1/10) Σ (D⁻¹N)ʳ · D⁻¹))."""
    network = adjacency.toarray().astype(np.float64)
    degrees = network.sum(axis=1)
    transition = network / degrees[:, None]
    power, total = transition, transition.copy()
    for _ in range(WALK_STEPS - 1):
        power = power @ transition
        total += power
    return np.log(np.maximum(degrees.sum() * total / WALK_STEPS / degrees, 1))


def literal_start(x: Matrix, dimensions: int) -> tuple[Matrix, Matrix, Matrix]:
    """P, S and B from the leading singular vectors and values."""
    left, values, right = np.linalg.svd(x)
    s = np.diag(values[:dimensions])
    return _positive_side(left[:, :dimensions]), s, _positive_side(right[:dimensions].T)


def _positive_side(vectors: Matrix) -> Matrix:
    positive = np.linalg.norm(np.maximum(vectors, 0), axis=0)
    negative = np.linalg.norm(np.minimum(vectors, 0), axis=0)
    return np.maximum(vectors * np.where(positive >= negative, 1, -1), START_FLOOR)


def literal_round(
    x: Matrix, p: Matrix, s: Matrix, b: Matrix, method: str = "onmtf"
) -> tuple[Matrix, Matrix, Matrix]:
    """One multiplicative update of P, S and B, all from the old values."""
    xb, xps = x @ b, x.T @ (p @ s)
    btb, ptp = b.T @ b, p.T @ p
    b_denominator = b @ (b.T @ xps) if method == "onmtf" else b @ (s.T @ ptp @ s)
    return (
        p * np.sqrt(xb @ s.T / (p @ (s @ btb @ s.T) + EPSILON)),
        s * np.sqrt(p.T @ xb / (ptp @ s @ btb + EPSILON)),
        b * np.sqrt(xps / (b_denominator + EPSILON)),
    )


def literal_factorise(
    x: Matrix, dimensions: int, *, method: str = "onmtf", rounds: int = 500
) -> tuple[Matrix, Matrix]:
    """The embedding E = PS and the basis B, scaled so that the axes have unit length."""
    p, s, b = literal_start(x, dimensions)
    for _ in range(rounds):
        p, s, b = literal_round(x, p, s, b, method)
    lengths = np.linalg.norm(b, axis=0)
    return p @ s * lengths, b / lengths


def literal_rse(x: Matrix, embedding: Matrix, basis: Matrix) -> float:
    """‖X − EBᵀ‖² / ‖X‖²."""
    return float(np.square(x - embedding @ basis.T).sum() / np.square(x).sum())


def literal_overlap(basis: Matrix) -> float:
    """‖BᵀB − I‖ / √d."""
    dimensions = basis.shape[1]
    return float(np.linalg.norm(basis.T @ basis - np.eye(dimensions)) / np.sqrt(dimensions))
