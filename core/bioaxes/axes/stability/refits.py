"""Fitting a network again with fewer edges, and finding a run's axes in the fit."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from bioaxes.arrays import Array, Arrays, Sparse, incidence
from bioaxes.axes.association import associate
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.geometry import gene_axes
from bioaxes.axes.settings import AxesSettings
from bioaxes.axes.stages import fit
from bioaxes.bundle import Bundle, Files, encode
from bioaxes.embedding.ppmi import ppmi
from bioaxes.progress import Progress


def thinned(adjacency: Sparse, removed: float, rng: np.random.Generator) -> tuple[Sparse, Array]:
    """Remove a share of the edges. Return the largest part that is left, and its genes."""
    edges = sparse.triu(adjacency, format="coo")
    kept = rng.permutation(edges.nnz)[round(removed * edges.nnz) :]
    upper = incidence(edges.row[kept], edges.col[kept], adjacency.shape)
    _, part = connected_components(upper, directed=False)
    genes = np.flatnonzero(part == np.bincount(part).argmax())
    return (upper + upper.T).tocsr()[genes][:, genes], genes


def refit(adjacency: Sparse, removed: float, settings: AxesSettings, progress: Progress) -> Files:
    """Fit from nothing, by the settings' seed. Genes that are cut off get no coordinates."""
    assert settings.dimensions is not None
    network, genes = thinned(adjacency, removed, np.random.default_rng(settings.seed))
    basis = np.zeros((adjacency.shape[0], settings.dimensions), np.float32)
    gene_axis = np.full(len(basis), -1, np.int32)
    if (dimensions := min(settings.dimensions, len(genes))) >= 2:
        fitted = settings.model_copy(update={"dimensions": dimensions})
        factors = fit(network, ppmi(network, progress=progress), fitted, progress)
        basis[genes, :dimensions], gene_axis[genes] = factors.basis, gene_axes(factors.embedding)
    return encode({"basis.parquet": basis, "genes.npz": {"axis": gene_axis}})


def trace(atlas: Atlas, fitted: Bundle, settings: AxesSettings, progress: Progress) -> Arrays:
    """Return one fit's row of each array of `Stability`."""
    basis, gene_axis = fitted.matrix("basis.parquet"), fitted.arrays("genes.npz")["axis"]
    cosines = np.abs(_unit(atlas.basis).T @ _unit(basis))
    # Genes and terms without an axis (-1) get a match that nothing is on.
    match = np.append(cosines.argmax(axis=1), -2)
    tested = associate(
        atlas.dataset.term_genes,
        basis,
        draws=settings.draws,
        seed=settings.seed,
        sides=settings.sides,
        progress=progress,
    )
    captured = tested["q"] <= settings.threshold
    own_genes, own_terms = (t["axis"].fillna(-1).to_numpy(int) for t in (atlas.genes, atlas.terms))
    return {
        "cosines": np.minimum(cosines.max(axis=1), 1).round(4),
        "gene_stays": gene_axis == match[own_genes],
        "term_stays": captured & (tested["axis"] == match[own_terms]),
        "captured": captured,
    }


def _unit(basis: Array) -> Array:
    return np.asarray(basis / np.maximum(np.linalg.norm(basis, axis=0), 1e-30))
