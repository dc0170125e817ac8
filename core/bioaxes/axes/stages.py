"""The costly stages of the axes lens. Each turns its inputs into files that can be cached."""

from bioaxes.arrays import Sparse
from bioaxes.axes.association import associate
from bioaxes.axes.geometry import geometry
from bioaxes.axes.overlap import chance_log_p, overlap_log_p
from bioaxes.axes.settings import AxesSettings
from bioaxes.bundle import Bundle, Files, encode
from bioaxes.data.dataset import Dataset
from bioaxes.embedding.factorise import Factors, factorise
from bioaxes.embedding.outside import fit_basis
from bioaxes.embedding.ppmi import Ppmi, ppmi
from bioaxes.progress import Progress


def fit(adjacency: Sparse, x: Ppmi, settings: AxesSettings, progress: Progress) -> Factors:
    """Embed a network, whose PPMI matrix is `x`, by one of our own methods."""
    dimensions, seed = settings.dimensions, settings.seed
    assert dimensions is not None
    if settings.method == "deepwalk":
        from bioaxes.embedding.deepwalk import deepwalk  # gensim is slow to import.

        return fit_basis(x, deepwalk(adjacency, dimensions, seed=seed, progress=progress))
    return factorise(x, dimensions, method=settings.method, seed=seed, progress=progress)


def embed(
    dataset: Dataset, settings: AxesSettings, progress: Progress, x: Ppmi | None = None
) -> Files:
    """Factorise the network's PPMI matrix, or find the basis of an embedding made without it.

    `x` is that matrix, if the caller has it already.
    """
    x = x or ppmi(dataset.adjacency, progress=progress)
    if dataset.embedding is not None:
        factors = fit_basis(x, dataset.embedding)
    else:
        factors = fit(dataset.adjacency, x, settings, progress)
    return encode(
        {
            "embedding.parquet": factors.embedding,
            "basis.parquet": factors.basis,
            "fit.json": {"rse": factors.rse, "overlap": factors.overlap, "rounds": factors.rounds},
            "geometry.npz": geometry(factors.embedding, seed=settings.seed),
        }
    )


def attach_terms(
    dataset: Dataset, embedded: Bundle, settings: AxesSettings, progress: Progress
) -> Files:
    """Test every term against the axes, and score what shuffled genes would achieve."""
    members, basis = dataset.term_genes, embedded.matrix("basis.parquet")
    gene_axis, axes = embedded.arrays("geometry.npz")["axis"], basis.shape[1]
    tested = associate(
        members,
        basis,
        draws=settings.draws,
        seed=settings.seed,
        sides=settings.sides,
        progress=progress,
    )
    tested["overlap_log_p"] = overlap_log_p(members, gene_axis, tested["axis"], axes)
    tested["chance_log_p"] = chance_log_p(
        members, gene_axis, axes, seed=settings.seed, progress=progress
    )
    return encode({"association.npz": tested})
