"""Factorise X ≈ EBᵀ with E, B ≥ 0. The columns of B are the axes."""

from dataclasses import dataclass

import numpy as np

from bioaxes.embedding.loss import overlap, relative_squared_error
from bioaxes.embedding.panels import Floats
from bioaxes.embedding.ppmi import Ppmi
from bioaxes.embedding.start import initial_basis
from bioaxes.embedding.updates import normalise_axes, update_basis, update_embedding
from bioaxes.progress import Progress, silent

STAGE = "Embedding"
OVERLAP_TARGETS = {"onmtf": 0.2, "nmtf": 0.6}
ROUNDS = 12
_SWEEPS = 2
_FINAL_SWEEPS = 8
_COSINE_OFFSET = 0.01
_BASIS_BITS = 11
_EMBEDDING_BITS = 8


@dataclass(frozen=True)
class Factors:
    """Non-negative factors with X ≈ embedding @ basis.T, their axes by falling weight."""

    embedding: Floats
    """E = PS, genes × dimensions. An axis's weight is the length of its column."""
    basis: Floats
    """B, genes × dimensions, with independent columns of unit length."""
    rse: float
    """The relative squared error ‖X − EBᵀ‖² / ‖X‖²."""
    overlap: float
    """‖BᵀB − I‖ / √dimensions, which is 0 for orthogonal axes."""
    rounds: int
    """How many times E and B were updated."""


def factorise(
    x: Ppmi, dimensions: int, *, method: str = "onmtf", seed: int = 0, progress: Progress = silent
) -> Factors:
    """Embed the genes of a PPMI matrix on nearly orthogonal ("onmtf") or looser ("nmtf") axes."""
    if method not in OVERLAP_TARGETS:
        raise ValueError(f"method must be one of {list(OVERLAP_TARGETS)}, not {method!r}")
    if not 2 <= dimensions <= x.genes:
        raise ValueError(f"dimensions must be from 2 to the {x.genes} genes, not {dimensions}")
    progress(STAGE, 0.0)
    basis = initial_basis(x, dimensions, np.random.default_rng(seed))
    embedding = _alternate(x, basis, OVERLAP_TARGETS[method], progress)
    factors = _finish(x, embedding, basis)
    progress(STAGE, 1.0)
    return factors


def _alternate(x: Ppmi, basis: Floats, target: float, progress: Progress) -> Floats:
    """Update E and B in turn, pushing axes apart just enough to hold the target overlap."""
    embedding = np.zeros_like(basis)
    cosines = recent_cosines = normalise_axes(basis)
    strength = (0.2 / target) ** 3
    for done in range(ROUNDS):
        progress(STAGE, (done + 1) / (ROUNDS + 2))
        update_embedding(embedding, x.times(basis), cosines, _SWEEPS)
        repulsion = strength * (recent_cosines + _COSINE_OFFSET)
        np.fill_diagonal(repulsion, 0)
        update_basis(basis, x, embedding, repulsion)
        cosines = normalise_axes(basis)
        recent_cosines = (recent_cosines + cosines) / 2
        if done:
            strength *= min(max(overlap(cosines) / target, 0.7), 1.4) ** 2
    return embedding


def _finish(x: Ppmi, embedding: Floats, basis: Floats) -> Factors:
    """Round B, fit E to it, round E, and put the genes and the axes in order."""
    basis = _round(basis, _BASIS_BITS)
    cosines = basis.T @ basis
    update_embedding(embedding, x.times(basis), cosines, _FINAL_SWEEPS)
    embedding = _round(embedding, _EMBEDDING_BITS)
    weights = np.square(embedding).sum(axis=0, dtype=np.float64)
    order = np.ix_(x.rows, np.argsort(-weights, kind="stable"))
    rse = relative_squared_error(x, embedding, basis)
    return Factors(embedding[order], basis[order], rse, overlap(cosines), ROUNDS)


def _round(values: Floats, bits: int) -> Floats:
    """Keep only the leading significant bits, so that stored factors compress well."""
    mantissas, exponents = np.frexp(values)
    return np.ldexp(np.rint(mantissas * 2**bits), exponents - bits)
