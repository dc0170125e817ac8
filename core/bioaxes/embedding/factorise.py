"""Factorise X ≈ EBᵀ with E, B ≥ 0. The columns of B are the axes."""

from dataclasses import dataclass

import numpy as np

from bioaxes.arrays import Matrix
from bioaxes.embedding.loss import overlap, relative_squared_error
from bioaxes.embedding.panel_product import TINY, Floats
from bioaxes.embedding.ppmi import Ppmi
from bioaxes.embedding.start import initial_basis
from bioaxes.embedding.updates import normalise_axes, update_basis, update_embedding
from bioaxes.progress import EMBEDDING, Progress, silent

OVERLAP_TARGETS = {"onmtf": 0.2, "nmtf": 0.6}
# Small networks get more rounds: theirs are cheap, and their error falls for longer.
_ROUNDS_TIMES_GENES = 120_000
_MIN_ROUNDS, _MAX_ROUNDS = 12, 40
_FINAL_SWEEPS = 6
# Even orthogonal axes repel a little, which keeps tiny entries out of B.
_COSINE_OFFSET = 0.05
_BASIS_BITS = 12
_EMBEDDING_BITS = 8


@dataclass(frozen=True)
class Factors:
    """Non-negative factors with X ≈ embedding @ basis.T, their axes by falling weight."""

    embedding: Matrix
    """E = PS, genes × dimensions. An axis's weight is the length of its column."""
    basis: Matrix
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
    progress(EMBEDDING, 0.0)
    rounds = min(max(_ROUNDS_TIMES_GENES // x.genes, _MIN_ROUNDS), _MAX_ROUNDS)
    basis = initial_basis(x, dimensions, np.random.default_rng(seed))
    embedding = _alternate(x, basis, OVERLAP_TARGETS[method], rounds, progress)
    factors = _finish(x, embedding, basis, rounds)
    progress(EMBEDDING, 1.0)
    return factors


def _alternate(x: Ppmi, basis: Floats, target: float, rounds: int, progress: Progress) -> Floats:
    """Update E and B in turn, pushing the axes apart just enough to hold the target overlap.

    B changes in place, and E is returned.
    """
    embedding = np.zeros_like(basis)
    cosines = recent_cosines = normalise_axes(basis)
    # Real networks settle near this strength, so starting there saves rounds.
    strength = (OVERLAP_TARGETS["onmtf"] / target) ** 3
    for done in range(rounds):
        progress(EMBEDDING, (done + 1) / (rounds + 2))
        update_embedding(embedding, x.times(basis), cosines, sweeps=1)
        update_basis(basis, x, embedding, repulsion=strength * (recent_cosines + _COSINE_OFFSET))
        cosines = normalise_axes(basis)
        # Reacting to the last round alone makes pairs of axes swing together and apart.
        recent_cosines = (recent_cosines + cosines) / 2
        # The first round had orthogonal axes to repel, so it says nothing about the strength.
        if done > 0:
            strength *= min(max((overlap(cosines) / target) ** 2, 0.5), 2.0)
    return embedding


def _finish(x: Ppmi, embedding: Floats, basis: Floats, rounds: int) -> Factors:
    """Round B, fit E to it, round E, and put the genes and the axes in order."""
    basis = _round(basis, _BASIS_BITS)
    cosines = basis.T @ basis
    update_embedding(embedding, x.times(basis), cosines, _FINAL_SWEEPS)
    embedding = _round(embedding, _EMBEDDING_BITS)
    weights = np.square(embedding).sum(axis=0, dtype=np.float64)
    order = np.ix_(x.rows, np.argsort(-weights, kind="stable"))
    rse = relative_squared_error(x, embedding, basis)
    return Factors(embedding[order], basis[order], rse, overlap(cosines), rounds)


def _round(factor: Floats, bits: int) -> Floats:
    """Keep `bits` binary digits of each gene's largest entry, and none finer in its others.

    Stored factors then compress well, and negligible entries become exact zeros.
    """
    _, exponents = np.frexp(np.maximum(factor.max(axis=1, keepdims=True), TINY))
    steps = np.ldexp(np.float32(1), exponents - bits)
    rounded: Floats = np.rint(factor / steps) * steps
    return rounded
