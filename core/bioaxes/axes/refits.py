"""Fitting a network again with fewer edges, and finding a run's axes in the fit."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from bioaxes.arrays import Array, Arrays, Matrix, Sparse, dense
from bioaxes.axes.association import associate
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.geometry import factor_file, gene_axes, stored_factor
from bioaxes.axes.settings import REFITS, REMOVED, AxesSettings
from bioaxes.axes.stability_result import REFITS_FILE
from bioaxes.axes.stages import fit
from bioaxes.bundle import Bundle, Files, encode
from bioaxes.embedding.local.affinity import affinity
from bioaxes.embedding.local.factors import factorise_locally, local_basis
from bioaxes.parallel import thread_map
from bioaxes.progress import REFITTING, Progress


def refit_seed(seed: int, number: int, removed: float) -> int:
    return int(np.random.SeedSequence([seed, number, round(100 * removed)]).generate_state(1)[0])


def thinned(network: Sparse, removed: float, seed: int) -> Sparse:
    """Remove a share of the edges."""
    edges = sparse.triu(network, format="coo")
    kept = np.random.default_rng(seed).permutation(edges.nnz)[round(removed * edges.nnz) :]
    upper = sparse.csr_array((edges.data[kept], (edges.row[kept], edges.col[kept])), network.shape)
    return (upper + upper.T).tocsr()


def local_refits(network: Sparse, basis: Sparse, seed: int, progress: Progress) -> Files:
    """Measure the axes' stability alone, which needs neither E nor an association test."""

    def cosines_in(number: int) -> Array:
        fewer = thinned(network, REMOVED, refit_seed(seed, number, REMOVED))
        return _nearest(basis, local_basis(affinity(fewer), fewer))[1]

    rows = []
    progress(REFITTING, 0)
    for row in thread_map(cosines_in, range(REFITS)):
        rows.append(row)
        progress(REFITTING, len(rows) / REFITS)
    return encode({REFITS_FILE: {"cosines": np.array(rows)}})


def refit(network: Sparse, removed: float, settings: AxesSettings, progress: Progress) -> Files:
    """Fit from nothing, by the settings' seed."""
    fewer = thinned(network, removed, settings.seed)
    if settings.method == "local":
        # With all its axes: one that only falls in rank has not gone.
        factors = factorise_locally(fewer, progress=progress)
        basis = factors.basis
        gene_axis = gene_axes(factors.embedding, basis)[0] if basis.shape[1] else None
    else:
        basis, gene_axis = _on_largest_part(fewer, settings, progress)
    if gene_axis is None:  # Nothing is left to fit, so no axis finds a match.
        basis, gene_axis = np.zeros((fewer.shape[0], 1), np.float32), np.full(fewer.shape[0], -1)
    return encode(factor_file("basis", basis) | {"genes.npz": {"axis": gene_axis}})


def _on_largest_part(
    network: Sparse, settings: AxesSettings, progress: Progress
) -> tuple[Array, Array]:
    """Return the basis and each gene's axis. Genes that are cut off get no coordinates."""
    assert settings.dimensions is not None
    _, part = connected_components(network, directed=False)
    genes = np.flatnonzero(part == np.bincount(part).argmax())
    basis, gene_axis = (
        np.zeros((len(part), settings.dimensions), np.float32),
        np.full(len(part), -1),
    )
    if (dimensions := min(settings.dimensions, len(genes))) >= 2:
        fitted = settings.model_copy(update={"dimensions": dimensions})
        factors = fit(network[genes][:, genes], fitted, progress)
        basis[genes, :dimensions] = factors.basis
        gene_axis[genes] = gene_axes(factors.embedding, factors.basis)[0]
    return basis, gene_axis


def trace(atlas: Atlas, fitted: Bundle, settings: AxesSettings, progress: Progress) -> Arrays:
    """Return one fit's row of each array of `Stability`."""
    basis, gene_axis = stored_factor(fitted, "basis"), fitted.arrays("genes.npz")["axis"]
    nearest, cosines = _nearest(atlas.stored_basis, basis)
    # Genes and terms without an axis (-1) get a match that nothing is on.
    match = np.append(nearest, -2)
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
        "cosines": cosines,
        "gene_stays": gene_axis == match[own_genes],
        "term_stays": captured & (tested["axis"] == match[own_terms]),
        "captured": captured,
    }


def _nearest(basis: Matrix, other: Matrix) -> tuple[Array, Array]:
    """Return each axis's nearest in the other basis (-2 for none), and their cosine."""
    own, others = (np.sqrt((factor * factor).sum(axis=0)) for factor in (basis, other))
    cosines = np.abs(dense(basis.T @ other)) / np.maximum(np.outer(own, others), 1e-30)
    cosines = np.column_stack([np.zeros((len(own), 2)), cosines])
    nearest = cosines.argmax(axis=1)
    return nearest - 2, np.minimum(cosines.max(axis=1), 1).round(4)
